/* Ways of moving a box as games write them, in doubles and pixels, for the move laws to judge. Some
 * are sound, and each of the others has one fault. They share nothing with the library. */
#include <beltbench/plugin.h>
#include <beltbench/tunnel.h>

#include <math.h>
#include <stdlib.h>

#define EPSILON 1e-7

typedef struct box {
    double at[2], size[2];
} box;

typedef struct mover {
    const bb_world *world;
    box body;
    double wanted[2];
    double skin;                                       /* it stops this far from a wall */
    bool (*overlooks)(const struct mover *, box wall); /* may be NULL */
} mover;

static box wall_at(const mover *self, size_t index) {
    const double side = self->world->tile_pixels;
    const bb_tile *tile = &self->world->tiles[index];
    return (box){{tile->x * side, tile->y * side}, {side, side}};
}

static bool share_span(box a, box b, int axis, double margin) {
    return a.at[axis] < b.at[axis] + b.size[axis] + margin &&
           b.at[axis] < a.at[axis] + a.size[axis] + margin;
}

static bool meets_a_wall(const mover *self, box area, double margin) {
    for (size_t i = 0; i < self->world->tile_count; i++) {
        if (share_span(area, wall_at(self, i), 0, margin) &&
            share_span(area, wall_at(self, i), 1, margin)) {
            return true;
        }
    }
    return false;
}

static double gap_to(box body, box wall, int axis, double direction) {
    return direction > 0 ? wall.at[axis] - body.at[axis] - body.size[axis]
                         : body.at[axis] - wall.at[axis] - wall.size[axis];
}

/* Returns how much of `distance` is free. A positive margin makes touching count as overlap. */
static double free_part(const mover *self, int axis, double distance, double margin) {
    double room = fabs(distance);
    for (size_t i = 0; i < self->world->tile_count; i++) {
        const box wall = wall_at(self, i);
        const double gap = gap_to(self->body, wall, axis, distance);
        if (gap > -EPSILON && gap < fabs(distance) &&
            share_span(self->body, wall, 1 - axis, margin) &&
            (self->overlooks == NULL || !self->overlooks(self, wall))) {
            room = fmin(room, fmax(gap - self->skin, 0));
        }
    }
    return copysign(room, distance);
}

static void slide(mover *self, int axis, double distance) {
    self->body.at[axis] += free_part(self, axis, distance, -EPSILON);
}

/* Goes straight up to the first contact, and returns the share of the move that this took. */
static double sweep(mover *self) {
    double first = 1;
    for (size_t i = 0; i < self->world->tile_count; i++) {
        const box wall = wall_at(self, i);
        double enter = -INFINITY;
        double leave = INFINITY;
        for (int axis = 0; axis < 2; axis++) {
            const double speed = fabs(self->wanted[axis]);
            const double gap = gap_to(self->body, wall, axis, self->wanted[axis]);
            if (speed > 0) {
                enter = fmax(enter, gap / speed);
                leave = fmin(leave, (gap + wall.size[axis] + self->body.size[axis]) / speed);
            } else if (!share_span(self->body, wall, axis, 0)) {
                leave = -INFINITY;
            }
        }
        first = enter >= 0 && enter < leave ? fmin(first, enter) : first;
    }
    self->body.at[0] += first * self->wanted[0];
    self->body.at[1] += first * self->wanted[1];
    return first;
}

/* The sound designs. */

static void x_then_y(mover *self) {
    slide(self, 0, self->wanted[0]);
    slide(self, 1, self->wanted[1]);
}

static void y_then_x(mover *self) {
    slide(self, 1, self->wanted[1]);
    slide(self, 0, self->wanted[0]);
}

static void float_sweep(mover *self) {
    const double left = 1 - sweep(self);
    slide(self, 0, left * self->wanted[0]);
    slide(self, 1, left * self->wanted[1]);
}

/* This one needs a tolerance of its skin. */
static void thin_skin(mover *self) {
    self->skin = 0.01;
    x_then_y(self);
}

/* The faulty designs. */

static void does_nothing(mover *self) {
    (void)self;
}

static void freezes_near_walls(mover *self) {
    if (!meets_a_wall(self, self->body, 1)) {
        x_then_y(self);
    }
}

static void snags_on_floors(mover *self) {
    self->body.at[0] += free_part(self, 0, self->wanted[0], self->wanted[1] > 0 ? EPSILON : 0);
    slide(self, 1, self->wanted[1]);
}

static void never_slides(mover *self) {
    sweep(self);
}

static void leaves_a_gap(mover *self) {
    self->skin = 1;
    x_then_y(self);
}

static void tests_only_the_end(mover *self) {
    box target = self->body;
    target.at[0] += self->wanted[0];
    target.at[1] += self->wanted[1];
    if (meets_a_wall(self, target, 0)) {
        x_then_y(self);
    } else {
        self->body = target;
    }
}

static void sinks_in(mover *self) {
    self->skin = -1.0 / BB_UNITS_PER_PIXEL;
    x_then_y(self);
}

static void tests_axes_apart(mover *self) {
    const double across = free_part(self, 0, self->wanted[0], 0);
    slide(self, 1, self->wanted[1]);
    self->body.at[0] += across;
}

static bool lies_between_corners(const mover *self, box wall) {
    const box body = self->body;
    return (wall.at[0] > body.at[0] && wall.at[0] + wall.size[0] < body.at[0] + body.size[0]) ||
           (wall.at[1] > body.at[1] && wall.at[1] + wall.size[1] < body.at[1] + body.size[1]);
}

static void probes_corners(mover *self) {
    self->overlooks = lies_between_corners;
    x_then_y(self);
}

static bool is_left_of_zero(const mover *self, box wall) {
    (void)self;
    return wall.at[0] < 0;
}

static void loses_negative_cells(mover *self) {
    self->overlooks = is_left_of_zero;
    x_then_y(self);
}

static void overshoots(mover *self) {
    slide(self, 0, 1.25 * self->wanted[0]);
    slide(self, 1, 1.25 * self->wanted[1]);
}

static void recoils(mover *self) {
    if (free_part(self, 0, self->wanted[0], 0) == 0) {
        self->wanted[0] = -self->wanted[0] / 4;
    }
    x_then_y(self);
}

/* What follows makes an algorithm of each design. */

typedef struct state {
    bb_world world;
    void (*design)(mover *);
} state;

static bb_status create(const bb_world *world, void (*design)(mover *), void **made) {
    state *self = malloc(sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    *self = (state){*world, design};
    *made = self;
    return BB_OK;
}

static bb_status step(void *self, uint32_t ticks) {
    (void)self;
    (void)ticks;
    return BB_OK;
}

static bb_status read_ends(const void *context, const bb_area *area, bb_answers *answers) {
    (void)area;
    const state *self = context;
    const double unit = BB_UNITS_PER_PIXEL;
    for (uint32_t i = 0; i < self->world.body_count; i++) {
        const bb_body *body = &self->world.bodies[i];
        mover moved = {&self->world,
                       {{body->x / unit, body->y / unit}, {body->w / unit, body->h / unit}},
                       .wanted = {body->dx / unit, body->dy / unit}};
        self->design(&moved);
        const bb_tunnel_answer end = {llround(moved.body.at[0] * unit),
                                      llround(moved.body.at[1] * unit), .body = i};
        bb_answers_add(answers, &end, sizeof end);
    }
    return BB_OK;
}

#define MOVER(design, label)                                                                       \
    static bb_status create_##design(const bb_world *world, const bb_options *options,             \
                                     void **made) {                                                \
        (void)options;                                                                             \
        return create(world, design, made);                                                        \
    }                                                                                              \
    static const bb_algorithm design##_mover = {.struct_size = sizeof(bb_algorithm),               \
                                                .problem = BB_TUNNEL,                              \
                                                .promise = BB_EXACT,                               \
                                                .features = BB_FEATURE_NEGATIVE_COORDINATES |      \
                                                            BB_FEATURE_ANY_BODY_SIZE,              \
                                                .name = (label),                                   \
                                                .summary = (label),                                \
                                                .create = create_##design,                         \
                                                .step = step,                                      \
                                                .read = read_ends,                                 \
                                                .destroy = free}

MOVER(x_then_y, "x-then-y");
MOVER(y_then_x, "y-then-x");
MOVER(float_sweep, "float-sweep");
MOVER(thin_skin, "thin-skin");
MOVER(does_nothing, "does-nothing");
MOVER(freezes_near_walls, "freezes-near-walls");
MOVER(snags_on_floors, "snags-on-floors");
MOVER(never_slides, "never-slides");
MOVER(leaves_a_gap, "leaves-a-gap");
MOVER(tests_only_the_end, "tests-only-the-end");
MOVER(sinks_in, "sinks-in");
MOVER(tests_axes_apart, "tests-axes-apart");
MOVER(probes_corners, "probes-corners");
MOVER(loses_negative_cells, "loses-negative-cells");
MOVER(overshoots, "overshoots");
MOVER(recoils, "recoils");

BB_PLUGIN(&x_then_y_mover, &y_then_x_mover, &float_sweep_mover, &thin_skin_mover,
          &does_nothing_mover, &freezes_near_walls_mover, &snags_on_floors_mover,
          &never_slides_mover, &leaves_a_gap_mover, &tests_only_the_end_mover, &sinks_in_mover,
          &tests_axes_apart_mover, &probes_corners_mover, &loses_negative_cells_mover,
          &overshoots_mover, &recoils_mover)
