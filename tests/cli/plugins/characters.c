/* Platform characters as games write them, in doubles and pixels, for the laws of play to judge.
 * They share nothing with the library. Each design is the plain one, apart from the lines that name
 * it. */
#include <beltbench/play.h>
#include <beltbench/plugin.h>

#include <math.h>
#include <stdlib.h>

#define UNIT ((double)BB_UNITS_PER_PIXEL)

#define DESIGNS(X)                                                                                 \
    X(FLOATS_Y_THEN_X, "floats-y-then-x")                                                          \
    X(FLOATS_IN_HALVES, "floats-in-halves")                                                        \
    X(SINKS_THROUGH_LEDGES, "sinks-through-ledges")                                                \
    X(CATCHES_WHEN_SLOW, "catches-when-slow")                                                      \
    X(GRAVITY_LAST, "gravity-last")                                                                \
    X(BOUNCES_DOWN_SLOPES, "bounces-down-slopes")                                                  \
    X(DOES_NOTHING, "does-nothing")                                                                \
    X(DROPS_FRACTIONS, "drops-fractions")                                                          \
    X(HIDES_ITS_SNAGS, "hides-its-snags")                                                          \
    X(IGNORES_JUMPS, "ignores-jumps")                                                              \
    X(KEEPS_FALLING_SPEED, "keeps-falling-speed")                                                  \
    X(ALWAYS_ON_GROUND, "always-on-ground")                                                        \
    X(NEVER_ON_GROUND, "never-on-ground")                                                          \
    X(PASSES_THIN_FLOORS, "passes-thin-floors")                                                    \
    X(BUMPS_INTO_LEDGES, "bumps-into-ledges")                                                      \
    X(MISSES_LEDGES_WHEN_FAST, "misses-ledges-when-fast")                                          \
    X(CATCHES_AT_FOOT, "catches-at-foot")                                                          \
    X(CATCHES_AT_CREST, "catches-at-crest")                                                        \
    X(STOPS_SHORT, "stops-short")                                                                  \
    X(PROBES_CORNERS, "probes-corners")                                                            \
    X(BRIDGES_GAPS, "bridges-gaps")                                                                \
    X(ENTERS_LOW_PASSAGES, "enters-low-passages")                                                  \
    X(HOPS_ALONG, "hops-along")

#define CONSTANT(design, label) design,
typedef enum design {
    DESIGNS(CONSTANT)
} design;

enum {
    LAST_IN_FLOATS = CATCHES_WHEN_SLOW, /* the later designs keep to whole pixels */
    FLOOR_PIXELS = BB_PIXEL_SOLID | BB_PIXEL_LEDGE,
};

typedef struct character {
    double at[2], size[2], speed[2], remainder[2], wanted[2];
    bool exists, ground;
} character;

typedef struct game {
    bb_world world;
    design design;
    character *bodies;
    size_t count;
} game;

static uint8_t pixel_at(const game *self, int64_t x, int64_t y) {
    const int64_t side = self->world.tile_pixels;
    for (size_t i = 0; i < self->world.tile_count; i++) {
        const int64_t column = x - self->world.tiles[i].x * side;
        const int64_t row = y - self->world.tiles[i].y * side;
        if (column >= 0 && column < side && row >= 0 && row < side) {
            const bb_play_input *level = self->world.play;
            return level->shapes[level->tile_shapes[i]].pixels[row * side + column];
        }
    }
    return BB_PIXEL_EMPTY;
}

static bool is_blocked(const game *self, const character *body, int axis, int way) {
    const double edge = body->at[axis] + (way > 0 ? body->size[axis] : 0);
    const bool down = axis == 1 && way > 0;
    const bool ledges = down ? self->design != SINKS_THROUGH_LEDGES &&
                                   (self->design != MISSES_LEDGES_WHEN_FAST || body->wanted[1] < 5)
                             : self->design == BUMPS_INTO_LEDGES;
    const int64_t line = (int64_t)edge - (way < 0);
    const int64_t first =
        (int64_t)floor(body->at[1 - axis]) + (self->design == ENTERS_LOW_PASSAGES && axis == 0);
    const int64_t last = (int64_t)ceil(body->at[1 - axis] + body->size[1 - axis]) - 1 +
                         (self->design == BRIDGES_GAPS && down);
    for (int64_t i = first; i <= last && edge == floor(edge); i++) {
        const uint8_t met = axis == 0 ? pixel_at(self, line, i) : pixel_at(self, i, line);
        if ((met & (ledges ? FLOOR_PIXELS : BB_PIXEL_SOLID)) != 0 &&
            (self->design != PROBES_CORNERS || i == first || i == last)) {
            return true;
        }
    }
    return false;
}

static bool stands(const game *self, const character *body) {
    return is_blocked(self, body, 1, 1);
}

static bool climb(const game *self, character *body, int way) {
    if (self->design == CATCHES_AT_FOOT || self->design == HIDES_ITS_SNAGS ||
        (self->design == CATCHES_WHEN_SLOW && fabs(body->speed[0]) < 1)) {
        return false;
    }
    character raised = *body;
    for (int32_t k = 0; k < self->world.play->climb && !is_blocked(self, &raised, 1, -1); k++) {
        raised.at[1]--;
        character beyond = raised;
        beyond.at[0] += way;
        if (!is_blocked(self, &raised, 0, way) &&
            (self->design != CATCHES_AT_CREST || is_blocked(self, &beyond, 0, way))) {
            *body = raised;
            return true;
        }
    }
    return false;
}

static void drop_to_ground(const game *self, character *body) {
    character lower = *body;
    for (int32_t k = 0; k < self->world.play->climb && !stands(self, &lower); k++) {
        lower.at[1]++;
    }
    if (stands(self, &lower) && self->design != BOUNCES_DOWN_SLOPES) {
        *body = lower;
    }
}

/* Goes from one edge of a pixel to the next, and returns false if it was stopped. */
static bool slide(const game *self, character *body, int axis, double distance) {
    const int way = distance < 0 ? -1 : 1;
    for (double left = fabs(distance); left > 0;) {
        const bool follows = axis == 0 && body->wanted[1] >= 0 && stands(self, body);
        if (is_blocked(self, body, axis, way) && !(follows && climb(self, body, way))) {
            return false;
        }
        const double at = way * body->at[axis];
        const double step = fmin(left, floor(at) + 1 - at);
        body->at[axis] += way * step;
        left -= step;
        if (follows) {
            drop_to_ground(self, body);
        }
    }
    return true;
}

static bool is_clear(const game *self, const character *body, double lower) {
    character line = *body;
    line.size[1] = 0;
    for (int64_t row = 0; row < (int64_t)body->size[1]; row++) {
        line.at[1] = body->at[1] + lower + (double)row;
        if (stands(self, &line)) {
            return false;
        }
    }
    return true;
}

static void move_along(const game *self, character *body, double distance) {
    const character start = *body;
    if (!slide(self, body, 0, distance)) {
        *body = self->design == STOPS_SHORT ? start : *body;
        body->remainder[0] = 0;
        body->wanted[0] =
            self->design == HIDES_ITS_SNAGS ? body->at[0] - start.at[0] : body->wanted[0];
    }
}

/* Returns false if it was stopped. */
static bool move_vertically(const game *self, character *body, double distance) {
    if (self->design == PASSES_THIN_FLOORS && distance > 0 && is_clear(self, body, distance)) {
        body->at[1] += distance;
    } else if (!slide(self, body, 1, distance)) {
        body->ground = distance > 0;
        body->remainder[1] = 0;
        body->speed[1] = self->design == KEEPS_FALLING_SPEED ? body->speed[1] : 0;
        return false;
    }
    return true;
}

static void add_gravity(const game *self, character *body) {
    const bb_play_input *rules = self->world.play;
    body->speed[1] = fmin(body->speed[1] + rules->gravity / UNIT, rules->max_fall / UNIT);
}

static void choose_move(const game *self, character *body) {
    for (int axis = 0; axis < 2; axis++) {
        const double sum = body->remainder[axis] + body->speed[axis];
        body->wanted[axis] = (int)self->design <= LAST_IN_FLOATS ? sum : round(sum);
        body->remainder[axis] = self->design == DROPS_FRACTIONS ? 0 : sum - body->wanted[axis];
    }
}

static void run_tick(const game *self, character *body) {
    const design design = self->design;
    if (design != GRAVITY_LAST) {
        add_gravity(self, body);
    }
    choose_move(self, body);
    body->ground = false;
    if (design == FLOATS_Y_THEN_X) { /* its `ground` says whether a floor stopped it */
        move_vertically(self, body, body->wanted[1]);
        move_along(self, body, body->wanted[0]);
        return;
    }
    const double first = design == FLOATS_IN_HALVES ? trunc(body->wanted[1] / 2) : 0;
    const bool goes_on = move_vertically(self, body, first);
    move_along(self, body, body->wanted[0]);
    move_vertically(self, body, goes_on ? body->wanted[1] - first : 0);
    if (design == HOPS_ALONG && body->wanted[0] != 0 && stands(self, body)) {
        slide(self, body, 1, -1);
    }
    body->ground = design == ALWAYS_ON_GROUND || (design != NEVER_ON_GROUND && stands(self, body));
    if (design == GRAVITY_LAST) {
        add_gravity(self, body);
    }
}

/* What follows makes an algorithm of each design. */

static bool make_room(game *self, size_t count) {
    character *more =
        count > self->count ? realloc(self->bodies, count * sizeof *more) : self->bodies;
    if (more == NULL) {
        return false;
    }
    for (self->bodies = more; self->count < count; self->count++) {
        more[self->count] = (character){0};
    }
    return true;
}

static void destroy(void *state) {
    free(((game *)state)->bodies);
    free(state);
}

static bb_status change_bodies(void *state, const bb_body_change *changes, size_t count) {
    game *self = state;
    for (const bb_body_change *change = changes; change < changes + count; change++) {
        if (!make_room(self, (size_t)change->number + 1)) {
            return BB_OUT_OF_MEMORY;
        }
        character *body = &self->bodies[change->number];
        uint32_t fields = change->fields & ~(self->design == IGNORES_JUMPS ? BB_FIELD_DY : 0U);
        if (change->action != BB_SET_BODY) {
            *body = (character){.exists = change->action == BB_ADD_BODY};
            fields = UINT32_MAX;
        }
        const bb_body *given = &change->body;
        const int32_t values[] = {given->x, given->y, given->w, given->h, given->dx, given->dy};
        double *const pairs[] = {body->at, body->size, body->speed};
        for (uint32_t i = 0; i < 6; i++) {
            pairs[i / 2][i % 2] = (fields >> i & 1U) != 0 ? values[i] / UNIT : pairs[i / 2][i % 2];
        }
    }
    return BB_OK;
}

static int32_t units(double pixels) {
    return (int32_t)lround(pixels * UNIT);
}

static void get_body(const void *state, uint32_t number, bb_body_state *found) {
    const character *body = &((const game *)state)->bodies[number];
    *found =
        (bb_body_state){units(body->at[0]),   units(body->at[1]),    units(body->size[0]),
                        units(body->size[1]), units(body->speed[0]), .dy = units(body->speed[1])};
}

static bb_status create(const bb_world *world, design design, void **made) {
    game *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->world = *world;
    self->design = design;
    for (uint32_t i = 0; i < world->body_count; i++) {
        change_bodies(self, &(bb_body_change){i, BB_ADD_BODY, .body = world->bodies[i]}, 1);
    }
    *made = self;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    game *self = state;
    for (size_t i = 0; i < self->count && self->design != DOES_NOTHING; i++) {
        for (uint32_t tick = 0; tick < ticks && self->bodies[i].exists; tick++) {
            run_tick(self, &self->bodies[i]);
        }
    }
    return BB_OK;
}

static bb_status read_bodies(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    for (uint32_t i = 0; i < ((const game *)state)->count; i++) {
        const character *body = &((const game *)state)->bodies[i];
        const bb_play_answer answer = {
            units(body->at[0]),     units(body->at[1]),     i,
            units(body->wanted[0]), units(body->wanted[1]), body->ground};
        if (body->exists) {
            bb_answers_add(answers, &answer, sizeof answer);
        }
    }
    return BB_OK;
}

#define ALGORITHM(design, label)                                                                   \
    static bb_status create_##design(const bb_world *world, const bb_options *options,             \
                                     void **made) {                                                \
        (void)options;                                                                             \
        return create(world, design, made);                                                        \
    }                                                                                              \
    static const bb_algorithm algorithm_##design = {                                               \
        .struct_size = sizeof(bb_algorithm),                                                       \
        .problem = BB_PLAY,                                                                        \
        .promise = BB_EXACT,                                                                       \
        .features = BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_ANY_BODY_SIZE |                   \
                    BB_FEATURE_BODY_CHANGES | BB_FEATURE_SLOPES | BB_FEATURE_LEDGES,               \
        .name = (label),                                                                           \
        .summary = (label),                                                                        \
        .create = create_##design,                                                                 \
        .step = step,                                                                              \
        .read = read_bodies,                                                                       \
        .destroy = destroy,                                                                        \
        .change_bodies = change_bodies,                                                            \
        .get_body = get_body};
DESIGNS(ALGORITHM)

#define ADDRESS(design, label) &algorithm_##design,
BB_PLUGIN(DESIGNS(ADDRESS))
