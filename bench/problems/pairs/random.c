/* Small worlds for `validate --random`. Lengths lie on a coarse lattice, so that edges often touch
 * exactly, and some are then nudged by one unit or made enormous. */
#include "problems/pairs/pairs.h"

#include "internal/geometry.h"
#include "random/random_changes.h"
#include "util/number.h"

enum {
    TILE = 8 * BB_UNITS_PER_PIXEL
};

typedef struct lattice {
    int32_t step;  /* in units */
    int32_t field; /* in steps */
    int32_t speed; /* the most, in steps */
    bool bounded, layered;
} lattice;

typedef struct stretch {
    int64_t start, size, move;
} stretch;

static int64_t draw_length(bb_random *random, int32_t step, int32_t low, int32_t high) {
    int64_t length = (int64_t)bb_random_between(random, low, high) * step;
    if (bb_random_percent(random, 15)) {
        length += bb_random_between(random, -1, 1);
    } else if (bb_random_percent(random, 4)) {
        length *= INT64_C(1) << bb_random_below(random, 28);
    }
    return bb_max(bb_min(length, (int64_t)BB_MAX_UNITS), -(int64_t)BB_MAX_UNITS);
}

static stretch draw_stretch(bb_random *random, const lattice *grid) {
    stretch drawn = {0};
    drawn.size =
        bb_max(draw_length(random, grid->step, 1, bb_random_percent(random, 25) ? 12 : 3), 1);
    drawn.move = draw_length(random, grid->step, -grid->speed, grid->speed);
    drawn.start = draw_length(random, grid->step, grid->bounded ? 0 : -grid->field, grid->field);
    if (grid->bounded) {
        const int64_t side = (int64_t)grid->field * grid->step;
        drawn.size = bb_min(drawn.size, side);
        drawn.start = bb_max(bb_min(drawn.start, side - drawn.size), 0);
    }
    return drawn;
}

/* These bodies need no optional feature, so that an algorithm without any is tried too. */
static void draw_plain_body(const void *context, bb_random *random, bb_body_change *values) {
    (void)context;
    bb_body *body = &values->body;
    *body = (bb_body){.w = TILE, .h = TILE, .layer = BB_DEFAULT_LAYER, .mask = BB_DEFAULT_MASK};
    body->x = (int32_t)bb_abs(draw_length(random, 1024, 0, 12));
    body->y = (int32_t)bb_abs(draw_length(random, 1024, 0, 12));
    body->dx = (int32_t)draw_length(random, 256, -2, 2);
    body->dy = (int32_t)draw_length(random, 256, -2, 2);
}

static void draw_varied_body(const void *context, bb_random *random, bb_body_change *values) {
    const lattice *grid = context;
    const stretch x = draw_stretch(random, grid);
    const stretch y = draw_stretch(random, grid);
    values->body = (bb_body){(int32_t)x.start, (int32_t)y.start, (int32_t)x.size,  (int32_t)y.size,
                             (int32_t)x.move,  (int32_t)y.move,  BB_DEFAULT_LAYER, BB_DEFAULT_MASK};
    if (grid->layered) {
        values->body.layer = (uint32_t)bb_random_between(random, 0, 4);
        values->body.mask = (uint32_t)bb_random_between(random, 0, 7);
    }
}

static lattice draw_lattice(bb_random *random) {
    static const int32_t steps[] = {1, 64, 256, 768, 1024, 1 << 23};
    static const int32_t speeds[] = {0, 1, 1, 2, 30};
    lattice grid = {.step = steps[bb_random_below(random, COUNT_OF(steps))]};
    grid.field = bb_random_between(random, 4, 24);
    grid.speed = speeds[bb_random_below(random, COUNT_OF(speeds))];
    grid.bounded = bb_random_percent(random, 50);
    grid.layered = bb_random_percent(random, 40);
    return grid;
}

void pairs_random_world(bb_random *random, uint32_t features, text *yaml) {
    random_changes world = {.ticks = bb_random_between(random, 1, 40)};
    text_format(yaml, "problem: pairs\nticks: %d\n", world.ticks);
    const bool plain = bb_random_percent(random, 25);
    const lattice grid = plain ? (lattice){0} : draw_lattice(random);
    world.draw_body = plain ? draw_plain_body : draw_varied_body;
    world.context = &grid;
    if (grid.bounded) {
        world.edges = (bb_edges){grid.field * grid.step, grid.field * grid.step};
        const numeral side = format_pixels(world.edges.w);
        text_format(yaml, "world: [%s, %s]\n", side.text, side.text);
    }
    world.fields = BB_POSITION_FIELDS | BB_MOVE_FIELDS | (plain ? 0 : BB_SIZE_FIELDS) |
                   (grid.layered ? BB_FIELD_LAYER | BB_FIELD_MASK : 0);
    world.body_count = (size_t)bb_random_between(random, 2, 40);
    text_add(yaml, "bodies:\n");
    for (size_t i = 0; i < world.body_count; i++) {
        bb_body_change values = {.fields = world.fields};
        world.draw_body(&grid, random, &values);
        world.bodies[i] = values.body;
        text_add(yaml, "  - {");
        write_body_keys(&values, yaml);
    }
    write_random_changes(&world, features, random, yaml);
    if ((features & BB_FEATURE_SWEPT) != 0 && bb_random_percent(random, 35)) {
        text_add(yaml, "swept: true\n");
    }
}
