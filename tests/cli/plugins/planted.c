/* Subtle faults, one to an algorithm, in small implementations that are otherwise right. Those
 * named `sound` have none, which shows that it is the planted fault that gets caught. */
#include "wrap.h"

#include "internal/belt_layout.h"

typedef enum fault {
    NONE,
    TRUNCATES,     /* lookup: cells by C's division */
    LAST_TIE_WINS, /* lookup: >= for > */
    NARROW_AREA,   /* lookup: areas in 32 bits */
    TOUCH_COUNTS,  /* pairs: <= for < */
    ONE_WIDTH,     /* pairs: one box's width used for the other */
    ONE_WAY_MASK,  /* pairs: only a.layer & b.mask */
    LATE_BOUNCE,   /* pairs: the edges are a unit too far */
    IGNORES_LAST,  /* tunnel: a loop that ends one wall early */
    SHORT_MOVE,    /* tunnel: stops a unit before the wall */
    TIGHT_SPACING, /* transport: spacing - 1 */
    FROZEN_LOOP,   /* transport: a full loop stops everything */
    LOST_AT_EDIT,  /* transport: an edit drops an item on the tile */
    NEVER_PUSHES,  /* transport: wiggle for push */
} fault;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* lookup and pairs work out each tick's answers from the start, so the tick is all their state. */
static bb_status count_ticks(void *state, uint32_t ticks) {
    ((wrapper *)state)->tick += ticks;
    return BB_OK;
}

static int64_t cell_of(fault fault, int64_t position, int64_t tile) {
    return position / tile - (fault != TRUNCATES && position % tile < 0);
}

static const bb_tile *belt_under(const wrapper *self, const bb_body *body, int64_t x, int64_t y) {
    const fault fault = self->parameter;
    const int64_t tile = (int64_t)self->world.tile_pixels * BB_UNITS_PER_PIXEL;
    const bb_tile *best = NULL;
    int64_t best_area = 0;
    for (size_t i = 0; i < self->world.tile_count; i++) {
        const bb_tile *belt = &self->world.tiles[i];
        const int64_t w = smaller(x + body->w, (belt->x + 1) * tile) - larger(x, belt->x * tile);
        const int64_t h = smaller(y + body->h, (belt->y + 1) * tile) - larger(y, belt->y * tile);
        if (w <= 0 || h <= 0 || belt->x < cell_of(fault, x, tile)) {
            continue;
        }
        const int64_t area = fault == NARROW_AREA ? (int32_t)(w * h) : w * h;
        if (area > best_area || (fault == LAST_TIE_WINS && area == best_area)) {
            best = belt;
            best_area = area;
        }
    }
    return best;
}

static bb_status read_lookups(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const wrapper *self = state;
    for (uint32_t i = 0; i < self->world.body_count; i++) {
        const bb_body *body = &self->world.bodies[i];
        bb_lookup_answer at = {.x = body->x, .y = body->y, .body = i};
        for (uint32_t tick = 0; tick < self->tick; tick++) {
            const bb_tile *belt = belt_under(self, body, at.x, at.y);
            at = (bb_lookup_answer){.x = at.x, .y = at.y, .body = i};
            if (belt != NULL) {
                const int64_t step = (int64_t)belt->speed * self->world.tile_pixels;
                at = (bb_lookup_answer){
                    at.x + step * ((belt->facing == BB_EAST) - (belt->facing == BB_WEST)),
                    at.y + step * ((belt->facing == BB_SOUTH) - (belt->facing == BB_NORTH)),
                    i,
                    1,
                    belt->x,
                    belt->y};
            }
        }
        bb_answers_add(answers, &at, sizeof at);
    }
    return BB_OK;
}

static bool meet(const wrapper *self, const bb_body *a, const bb_body *b) {
    const fault fault = self->parameter;
    bb_edges edges = self->world.pairs->edges;
    edges.w += fault == LATE_BOUNCE && edges.w > 0;
    const bb_position p = bb_body_position(a, edges, self->tick);
    const bb_position q = bb_body_position(b, edges, self->tick);
    const int64_t b_width = fault == ONE_WIDTH ? a->w : b->w;
    return p.x < q.x + b_width && q.x < p.x + a->w && p.y < q.y + b->h &&
           q.y < p.y + a->h + (fault == TOUCH_COUNTS) && (a->layer & b->mask) != 0 &&
           (fault == ONE_WAY_MASK || (b->layer & a->mask) != 0);
}

static bb_status read_pairs(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const wrapper *self = state;
    for (uint32_t a = 0; a < self->world.body_count; a++) {
        for (uint32_t b = a + 1; b < self->world.body_count; b++) {
            if (meet(self, &self->world.bodies[a], &self->world.bodies[b])) {
                bb_answers_add(answers, &(bb_pairs_answer){a, b}, sizeof(bb_pairs_answer));
            }
        }
    }
    return BB_OK;
}

static bool has_full_loop(const wrapper *self, const bb_allocator *allocator) {
    bb_layout *layout = NULL;
    if (bb_layout_create(&self->world, allocator, &layout) != BB_OK) {
        abort();
    }
    bool found = false;
    for (uint32_t number = 0; number < bb_layout_chain_limit(layout); number++) {
        bb_chain_info chain = {0};
        bb_layout_chain(layout, number, &chain);
        int64_t items = 0;
        for (size_t i = 0; i < self->transport.item_count; i++) {
            bb_place place;
            items += bb_layout_locate(layout, &self->transport.items[i], &place) &&
                     place.chain == number;
        }
        found |= chain.end == BB_END_LOOP && items == chain.length / self->transport.spacing;
    }
    bb_layout_destroy(layout);
    return found;
}

static bb_status create_with(fault fault, const bb_world *world, const bb_options *options,
                             void **state) {
    wrapper *self = wrapper_new(world, options);
    self->parameter =
        fault == FROZEN_LOOP && !has_full_loop(self, &options->allocator) ? NONE : fault;
    self->world.tile_count -= fault == IGNORES_LAST && world->tile_count > 1;
    self->transport.spacing -=
        fault == TIGHT_SPACING && self->transport.spacing > BB_MAX_BELT_SPEED;
    if (fault == NEVER_PUSHES && self->transport.insertion == BB_INSERT_PUSH) {
        self->transport.insertion = BB_INSERT_WIGGLE;
    }
    return wrapper_start(self, options, state);
}

enum {
    MOST_RECORDS = 4096
};

static bb_status read_moves(const void *state, const bb_area *area, bb_answers *answers) {
    const wrapper *self = state;
    bb_tunnel_answer moves[MOST_RECORDS];
    bb_answers right = {.records = moves, .capacity = MOST_RECORDS};
    const bb_status status = wrapper_read(state, area, &right);
    for (size_t i = 0; i < right.count; i++) {
        const bb_body *body = &self->world.bodies[moves[i].body];
        moves[i].x -= self->parameter == SHORT_MOVE && moves[i].face == BB_FACE_X &&
                      body->dy == 0 && moves[i].x > body->x;
        bb_answers_add(answers, &moves[i], sizeof moves[i]);
    }
    return status;
}

static bb_status step_belts(void *state, uint32_t ticks) {
    const wrapper *self = state;
    return self->parameter == FROZEN_LOOP ? BB_OK : wrapper_step(state, ticks);
}

static bb_status edit_belts(void *state, const bb_tile *tiles, size_t count) {
    const wrapper *self = state;
    const bb_status status = self->inner->edit(self->state, tiles, count);
    if (status == BB_OK && self->parameter == LOST_AT_EDIT) {
        bb_item item = {.x = tiles[0].x,
                        .y = tiles[0].y,
                        .lane = self->transport.lanes == 1 ? BB_CENTER : BB_LEFT};
        self->inner->take(self->state, &item);
    }
    return status;
}

#define LOOKUP(name) WRAPPED(BB_LOOKUP, name), .step = count_ticks, .read = read_lookups
#define PAIRS(name)                                                                                \
    WRAPPED(BB_PAIRS, name), .step = count_ticks, .read = read_pairs, .counters = NULL
#define TUNNEL(name) WRAPPED(BB_TUNNEL, name), .read = read_moves
#define BELTS(name) WRAPPED(BB_TRANSPORT, name), .step = step_belts, .edit = edit_belts

#define PLANT(id, its_fault, ...)                                                                  \
    static bb_status create_##id(const bb_world *world, const bb_options *options, void **state) { \
        return create_with(its_fault, world, options, state);                                      \
    }                                                                                              \
    static const bb_algorithm id = {__VA_ARGS__, .create = create_##id}

PLANT(sound_lookup, NONE, LOOKUP("sound"));
PLANT(sound_pairs, NONE, PAIRS("sound"));
PLANT(sound_tunnel, NONE, TUNNEL("sound"));
PLANT(sound_belts, NONE, BELTS("sound"));
PLANT(truncates, TRUNCATES, LOOKUP("truncates"));
PLANT(last_tie_wins, LAST_TIE_WINS, LOOKUP("last-tie-wins"));
PLANT(narrow_area, NARROW_AREA, LOOKUP("narrow-area"));
PLANT(touch_counts, TOUCH_COUNTS, PAIRS("touch-counts"));
PLANT(one_width, ONE_WIDTH, PAIRS("one-width"));
PLANT(one_way_mask, ONE_WAY_MASK, PAIRS("one-way-mask"));
PLANT(late_bounce, LATE_BOUNCE, PAIRS("late-bounce"));
PLANT(ignores_last, IGNORES_LAST, TUNNEL("ignores-last"));
PLANT(short_move, SHORT_MOVE, TUNNEL("short-move"));
PLANT(tight_spacing, TIGHT_SPACING, BELTS("tight-spacing"));
PLANT(frozen_loop, FROZEN_LOOP, BELTS("frozen-loop"));
PLANT(lost_at_edit, LOST_AT_EDIT, BELTS("lost-at-edit"));
PLANT(never_pushes, NEVER_PUSHES, BELTS("never-pushes"));

BB_PLUGIN(&sound_lookup, &sound_pairs, &sound_tunnel, &sound_belts, &truncates, &last_tie_wins,
          &narrow_area, &touch_counts, &one_width, &one_way_mask, &late_bounce, &ignores_last,
          &short_move, &tight_spacing, &frozen_loop, &lost_at_edit, &never_pushes)
