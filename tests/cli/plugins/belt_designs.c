/* A gallery of belt designs for the laws: some sound but unlike the project's rule, and some with
 * one flaw each. They are one simple simulator in floats. It takes only the shape of the track from
 * the library, and has its own motion, insertion, hand-overs and edits. */
#include "belt_designs.h"

#include <math.h>
#include <stdlib.h>

#define EPSILON 1e-6
#define FAR 1e9

static bool has(const belts *self, flaw wanted) {
    return self->design.flaw == wanted;
}

static void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (memory == NULL) {
        abort();
    }
    return memory;
}

/* Track */

static bool is_loop(const lane *lane) {
    return lane->info.end == BB_END_LOOP;
}

static double wrapped(const lane *lane, double position) {
    const double length = (double)lane->info.length;
    return is_loop(lane) ? position - floor((position + EPSILON) / length) * length : position;
}

static const bb_piece *piece_at(const lane *lane, double position) {
    size_t i = lane->piece_count - 1;
    while (i > 0 && (double)lane->pieces[i].start > position + EPSILON) {
        i--;
    }
    return &lane->pieces[i];
}

static bb_item listed(const lane *lane, item item) {
    const double position = wrapped(lane, floor(item.position + 0.5 + EPSILON));
    const bb_piece *piece = piece_at(lane, position);
    return (bb_item){piece->x, piece->y,
                     piece->first_offset + (int32_t)((int64_t)position - piece->start),
                     (uint16_t)lane->info.lane, item.kind};
}

static void trace_lanes(belts *self) {
    self->lane_count = bb_layout_chain_limit(self->layout);
    self->lanes = zeroed(self->lane_count, sizeof(lane));
    for (uint32_t i = 0; i < self->lane_count; i++) {
        lane *lane = &self->lanes[i];
        if (bb_layout_chain(self->layout, i, &lane->info)) {
            lane->pieces = zeroed((size_t)lane->info.length / 100, sizeof(bb_piece));
            lane->items = zeroed((size_t)lane->info.length / 4, sizeof(item));
            lane->leaver = FAR;
            bb_piece piece = bb_layout_first_piece(self->layout, i);
            do {
                lane->pieces[lane->piece_count++] = piece;
            } while (bb_layout_next_piece(self->layout, &piece));
        }
    }
}

static void free_lanes(lane *lanes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        free(lanes[i].pieces);
        free(lanes[i].items);
    }
    free(lanes);
}

static int front_first(const void *left, const void *right) {
    const double a = ((const item *)left)->position;
    const double b = ((const item *)right)->position;
    return (a < b) - (a > b);
}

static void tidy(lane *lane) {
    for (size_t i = 0; i < lane->count; i++) {
        lane->items[i].position = wrapped(lane, lane->items[i].position);
    }
    qsort(lane->items, lane->count, sizeof(item), front_first);
}

/* Motion */

/* The offset just past a splitter's way in belongs to its way out, so no item may stop there. */
static double stop_of(const belts *self, const lane *lane) {
    return (double)lane->info.length -
           fmax(self->design.end_margin * self->spacing, lane->info.end == BB_END_SPLITTER);
}

static double free_step(const belts *self, const lane *lane, double position) {
    const bb_piece *piece = piece_at(lane, position);
    const double speed = piece->speed;
    const double to_next = (double)(piece->start + piece->length) - position;
    if (self->design.splits_steps && to_next < speed) {
        const double next = piece_at(lane, wrapped(lane, position + speed))->speed;
        return to_next + (1 - to_next / speed) * next;
    }
    const bool slowed = has(self, SLOWS_ON_CURVES) && piece->turn != BB_CENTER;
    return slowed ? speed / 2 : speed + has(self, TOO_FAST);
}

static double limit_of(const belts *self, const lane *lane, size_t index) {
    if (index > 0) {
        return lane->items[index - 1].position - self->spacing;
    }
    return is_loop(lane)
               ? lane->items[lane->count - 1].position + (double)lane->info.length - self->spacing
               : fmax(stop_of(self, lane), 0);
}

/* Every item takes a full step, and then they are held back from the front, twice round a loop. */
static void move_lane(const belts *self, lane *lane) {
    const bool rear_first = has(self, MOVES_REAR_FIRST);
    const double first_was = lane->items[0].position;
    double first_limit = FAR;
    if (!is_loop(lane) || has(self, FREEZES_FULL_LOOPS)) {
        first_limit = fmax(first_was, limit_of(self, lane, 0));
    }
    for (size_t i = lane->count; i-- > 0;) {
        const double limit = i == 0 ? first_limit : rear_first ? limit_of(self, lane, i) : FAR;
        double *position = &lane->items[i].position;
        *position = fmin(*position + free_step(self, lane, *position), limit);
    }
    for (size_t i = 1; i < lane->count * (is_loop(lane) ? 2 : 1); i++) {
        double *position = &lane->items[i % lane->count].position;
        *position = fmin(*position, limit_of(self, lane, i % lane->count));
    }
    if (is_loop(lane)) {
        tidy(lane);
    }
}

static void move_all(belts *self) {
    for (lane *lane = self->lanes; lane < self->lanes + self->lane_count; lane++) {
        if (lane->count > 0) {
            move_lane(self, lane);
        }
        if (lane->pieces != NULL) {
            lane->leaver += lane->pieces[lane->piece_count - 1].speed;
        }
    }
}

/* Insertion */

/* Returns the distance from `position` forward to the item, the short way round a loop. */
static double distance_to(const lane *lane, double position, size_t index) {
    const double apart = lane->items[index].position - position;
    return is_loop(lane) ? remainder(apart, (double)lane->info.length) : apart;
}

static bool fits(const belts *self, const lane *lane, double position, double room_behind) {
    bool room = is_loop(lane) || (position >= 0 && position < (double)lane->info.length &&
                                  position + self->spacing <= lane->leaver + EPSILON);
    for (size_t i = 0; i < lane->count && room; i++) {
        const double apart = distance_to(lane, position, i);
        room = apart >= self->spacing - EPSILON || apart <= EPSILON - room_behind;
    }
    return room;
}

static bool push_back(const belts *self, lane *lane, double position) {
    const double length = (double)lane->info.length;
    position = wrapped(lane, position);
    size_t ahead = 0;
    while (ahead < lane->count && lane->items[ahead].position > position) {
        ahead++;
    }
    const size_t behind = is_loop(lane) ? lane->count : lane->count - ahead;
    if (is_loop(lane) ? (double)(behind + 1) * self->spacing > length
                      : (double)behind * self->spacing > position) {
        return false;
    }
    for (size_t i = ahead; i < ahead + behind; i++) {
        double *pushed = &lane->items[i % lane->count].position;
        position -= self->spacing;
        *pushed = fmin(*pushed, position + (i < lane->count ? 0 : length));
    }
    return true;
}

static bool insert(belts *self, bb_place at, bool mid_belt, uint16_t kind) {
    lane *lane = &self->lanes[at.chain];
    const bool plain =
        self->design.inserts_plainly || (mid_belt && self->input.insertion == BB_INSERT_EXACT);
    const int64_t high = plain ? 0 : mid_belt ? 12 : self->input.spacing - 1;
    const int64_t low = mid_belt ? -high : 0;
    const bool pushes = mid_belt && !plain && self->input.insertion == BB_INSERT_PUSH;
    for (int pushing = 0; pushing <= pushes; pushing++) {
        for (int64_t offset = high; offset >= low; offset--) {
            const double position = (double)(at.position + offset);
            if (!fits(self, lane, position, pushing ? 1 : self->spacing)) {
                continue;
            }
            if (pushing && !push_back(self, lane, position)) {
                return false;
            }
            lane->items[lane->count++] = (item){position, kind};
            tidy(lane);
            return true;
        }
    }
    return false;
}

/* Hand-overs */

static bool is_ready(const belts *self, const lane *lane) {
    if (lane->count == 0 || lane->moved == self->tick) {
        return false;
    }
    const double position = lane->items[0].position;
    const double step = self->design.takes_at_end ? 0 : free_step(self, lane, position);
    return position + step >= stop_of(self, lane) - EPSILON;
}

static void take_first(const belts *self, lane *lane) {
    lane->leaver = has(self, FORGETS_LEAVERS) ? FAR : lane->items[0].position;
    lane->moved = self->tick;
    memmove(lane->items, lane->items + 1, --lane->count * sizeof(item));
}

/* Finds one lane of a source or port. `index` is 0 for the left or only lane. */
static bool find_lane(const belts *self, bb_item at, uint32_t index, bb_place *place) {
    const uint16_t side = (uint16_t)(self->input.lanes == 1 ? BB_CENTER : BB_LEFT + index);
    const bool chosen = at.lane == BB_CENTER || at.lane == side;
    at.lane = side;
    return index < self->input.lanes && chosen && bb_layout_locate(self->layout, &at, place);
}

static void run_sources(belts *self) {
    for (size_t i = 0; i < self->input.source_count * 2 && !has(self, DEAD_SOURCE); i++) {
        const bb_source *source = &self->input.sources[i / 2];
        const bb_item at = {source->x, source->y, source->has_offset ? source->offset : 0,
                            source->lane, has(self, IGNORES_SOURCE_KIND) ? 0 : source->kind};
        bb_place place;
        if (self->tick >= self->source_due[i] && find_lane(self, at, i % 2, &place) &&
            insert(self, place, source->has_offset, at.kind)) {
            const uint32_t every = has(self, EAGER_SOURCE) ? source->every - 1 : source->every;
            self->source_due[i] = self->tick + every + (has(self, SLOW_SOURCE) ? 20 : 0);
        }
    }
}

static void run_sinks(belts *self) {
    for (lane *lane = self->lanes; lane < self->lanes + self->lane_count; lane++) {
        if (!is_ready(self, lane) || lane->info.sink == UINT32_MAX || has(self, DEAD_SINK)) {
            continue;
        }
        uint64_t *due = &self->sink_due[lane->info.sink * 2 + (lane->info.lane == BB_RIGHT)];
        if (self->tick >= *due || has(self, EAGER_SINK)) {
            take_first(self, lane);
            *due = self->tick + self->input.sinks[lane->info.sink].every +
                   (has(self, SLOW_SINK) ? 10 : 0);
        }
    }
}

static void side_load(belts *self, lane *lane) {
    if (!has(self, DEAD_SIDE_LOAD) &&
        (insert(self, lane->info.feeds[0], true, lane->items[0].kind) ||
         has(self, LEAKING_SIDE_LOAD))) {
        take_first(self, lane);
    }
}

static void split(belts *self, lane *lane) {
    const bb_chain_info *info = &lane->info;
    const uint16_t kind = lane->items[0].kind;
    uint32_t *turn = &self->lanes[info->feeds[0].chain].turn;
    const bool filters = info->has_filter && !has(self, IGNORES_FILTERS);
    uint32_t side = filters ? (kind == info->filter) == (info->filter_side == BB_RIGHT) : *turn;
    for (int tries = filters ? 1 : 2; tries > 0 && !has(self, DEAD_SPLITTER); tries--) {
        if (insert(self, info->feeds[side], false, kind)) {
            if (has(self, COPYING_SPLITTER) && !filters) {
                insert(self, info->feeds[1 - side], false, kind);
            }
            *turn = 1 - side;
            take_first(self, lane);
            return;
        }
        side = 1 - side;
    }
}

/* The lane that has waited longest goes first. */
static void run_junctions(belts *self) {
    bool *tried = zeroed(self->lane_count, sizeof *tried);
    for (;;) {
        lane *next = NULL;
        for (lane *lane = self->lanes; lane < self->lanes + self->lane_count; lane++) {
            if (lane->info.end >= BB_END_SIDE_LOAD && !tried[lane - self->lanes] &&
                is_ready(self, lane) &&
                (next == NULL || (lane->moved < next->moved && !has(self, UNFAIR_MERGE)))) {
                next = lane;
            }
        }
        if (next == NULL) {
            break;
        }
        tried[next - self->lanes] = true;
        (next->info.end == BB_END_SPLITTER ? split : side_load)(self, next);
    }
    free(tried);
}

/* Returns the building's count of that ingredient if there is room for one more, or else NULL. */
static uint32_t *room_for(const belts *self, size_t building, uint16_t kind) {
    const bb_building *plan = &self->input.buildings[building];
    uint32_t *held = self->workshops[building].ingredients;
    for (size_t i = 0; i < plan->recipe.ingredient_count; i++) {
        const bb_amount needed = plan->recipe.ingredients[i];
        if (needed.kind == kind && held[i] < (uint32_t)needed.count * plan->buffer) {
            return &held[i];
        }
    }
    return NULL;
}

static void feed_building(belts *self, lane *lane) {
    uint32_t *held = room_for(self, lane->info.building, lane->items[0].kind);
    if (held != NULL) {
        ++*held;
        take_first(self, lane);
    }
}

/* Unlike the rule, it begins a batch whenever it can, and holds it until there is room. */
static void work(const belts *self, const bb_building *plan, workshop *shop) {
    const bb_recipe *recipe = &plan->recipe;
    bool finishes = shop->done_at != 0 && self->tick >= shop->done_at;
    for (size_t i = 0; i < recipe->product_count; i++) {
        finishes &= shop->products[i] <= (plan->buffer - 1U) * recipe->products[i].count;
    }
    for (size_t i = 0; i < recipe->product_count && finishes; i++) {
        shop->products[i] += recipe->products[i].count;
    }
    shop->done_at = finishes ? 0 : shop->done_at;
    bool begins = shop->done_at == 0 && !has(self, DEAD_BUILDING);
    const size_t needs = has(self, FREE_RECIPE) ? 0 : recipe->ingredient_count;
    for (size_t i = 0; i < needs; i++) {
        begins &= shop->ingredients[i] >= recipe->ingredients[i].count;
    }
    for (size_t i = 0; i < needs && begins; i++) {
        shop->ingredients[i] -= recipe->ingredients[i].count;
    }
    if (begins) {
        shop->done_at = self->tick + (has(self, INSTANT_RECIPE) ? 1 : recipe->ticks);
    }
}

/* Unlike the rule, it gives the last product first, and always tries the first output first. */
static void give_products(belts *self, const bb_building *plan, workshop *shop) {
    for (size_t i = 0; i < plan->output_count * 2; i++) {
        const bb_port *port = &plan->outputs[i / 2];
        size_t product = plan->recipe.product_count;
        while (product > 0 && shop->products[product - 1] == 0) {
            product--;
        }
        bb_place place;
        if (product-- > 0 &&
            find_lane(self, (bb_item){port->x, port->y, 0, port->lane, 0}, i % 2, &place) &&
            insert(self, place, false,
                   has(self, WRONG_PRODUCT) ? 99 : plan->recipe.products[product].kind)) {
            shop->products[product]--;
        }
    }
}

static void run_buildings(belts *self) {
    for (lane *lane = self->lanes; lane < self->lanes + self->lane_count; lane++) {
        if (is_ready(self, lane) && lane->info.building != UINT32_MAX) {
            feed_building(self, lane);
        }
    }
    for (size_t i = 0; i < self->input.building_count; i++) {
        work(self, &self->input.buildings[i], &self->workshops[i]);
        give_products(self, &self->input.buildings[i], &self->workshops[i]);
    }
}

/* Arms */

static bool find_building(const belts *self, int32_t x, int32_t y, size_t *index) {
    for (*index = 0; *index < self->input.building_count; ++*index) {
        if (bb_area_contains(&self->input.buildings[*index].area, x, y)) {
            return true;
        }
    }
    return false;
}

/* Returns the lane's piece at a cell, unless it is the way into a splitter, or NULL. */
static const bb_piece *piece_for_arm(const lane *lane, int32_t x, int32_t y, uint8_t side) {
    for (size_t i = 0; i < lane->piece_count && (side == BB_CENTER || side == lane->info.lane);
         i++) {
        const bb_piece *piece = &lane->pieces[i];
        if (piece->x == x && piece->y == y &&
            (piece->type != BB_TILE_SPLITTER || piece->first_offset > 0)) {
            return piece;
        }
    }
    return NULL;
}

static int32_t middle_of(const bb_piece *piece) {
    return piece->type == BB_TILE_BELT ? piece->length / 2 : 128;
}

static bool suits(const belts *self, const bb_arm *arm, uint16_t kind) {
    size_t building = 0;
    return (!arm->has_kind || arm->kind == kind || has(self, CARELESS_ARM)) &&
           (!arm->has_to || !find_building(self, arm->to_x, arm->to_y, &building) ||
            room_for(self, building, kind) != NULL);
}

static bool is_in_reach(const belts *self, const bb_piece *piece, bb_item item) {
    bb_pose pose;
    const bool hidden = bb_item_pose(self->layout, &item, &pose) && pose.hidden;
    const int32_t reach = self->input.spacing / (has(self, LONG_ARM) ? 1 : 2);
    return item.x == piece->x && item.y == piece->y && (!hidden || has(self, DIGGING_ARM)) &&
           abs(item.offset - middle_of(piece)) <= reach;
}

/* Unlike the rule, it takes from whichever lane it looks at first. */
static bool take_for_arm(belts *self, const bb_arm *arm, hand *hand) {
    size_t building = 0;
    if (find_building(self, arm->from_x, arm->from_y, &building)) {
        const bb_recipe *recipe = &self->input.buildings[building].recipe;
        for (size_t i = 0; i < recipe->product_count; i++) {
            hand->kind = recipe->products[i].kind;
            if (self->workshops[building].products[i] > 0 && suits(self, arm, hand->kind)) {
                self->workshops[building].products[i]--;
                return true;
            }
        }
    }
    for (lane *lane = self->lanes; lane < self->lanes + self->lane_count; lane++) {
        const bb_piece *piece = piece_for_arm(lane, arm->from_x, arm->from_y, arm->from_lane);
        for (size_t i = 0; i < lane->count && piece != NULL; i++) {
            hand->kind = lane->items[i].kind;
            if (is_in_reach(self, piece, listed(lane, lane->items[i])) &&
                suits(self, arm, hand->kind)) {
                if (!has(self, COPYING_ARM)) {
                    memmove(lane->items + i, lane->items + i + 1,
                            (--lane->count - i) * sizeof(item));
                }
                return true;
            }
        }
    }
    return false;
}

/* Unlike the rule, it puts on the first lane that has room. */
static bool put_for_arm(belts *self, const bb_arm *arm, uint16_t kind) {
    size_t building = 0;
    if (find_building(self, arm->to_x, arm->to_y, &building)) {
        uint32_t *held = room_for(self, building, kind);
        return held != NULL && ++*held > 0;
    }
    for (uint32_t i = 0; i < self->lane_count; i++) {
        const bb_piece *piece = piece_for_arm(&self->lanes[i], arm->to_x, arm->to_y, arm->to_lane);
        if (piece == NULL) {
            continue;
        }
        const int32_t offset = middle_of(piece) - (piece->type == BB_TILE_UNDERGROUND_IN);
        if (insert(self, (bb_place){i, piece->start + offset - piece->first_offset}, true, kind)) {
            return true;
        }
    }
    return false;
}

static uint32_t way_back(const belts *self, const bb_arm *arm) {
    return self->design.swings_back && arm->has_to ? arm->every / 2 : 0;
}

static void run_puts(belts *self) {
    for (size_t i = 0; i < self->input.arm_count && !has(self, STUCK_ARM); i++) {
        const bb_arm *arm = &self->input.arms[i];
        hand *hand = &self->hands[i];
        if (hand->full && self->tick >= hand->due &&
            (has(self, DROPPING_ARM) || put_for_arm(self, arm, hand->kind))) {
            *hand = (struct hand){.due = self->tick + way_back(self, arm)};
        }
    }
}

static void run_takes(belts *self) {
    for (size_t i = 0; i < self->input.arm_count && !has(self, DEAD_ARM); i++) {
        const bb_arm *arm = &self->input.arms[i];
        hand *hand = &self->hands[i];
        if (!hand->full && self->tick >= hand->due && take_for_arm(self, arm, hand)) {
            hand->full = arm->has_to;
            hand->due = self->tick + arm->every - way_back(self, arm) - has(self, EAGER_ARM) +
                        (has(self, SLOW_ARM) ? 10 : 0);
        }
    }
}

/* The interface */

static bb_status step(void *state, uint32_t ticks) {
    static void (*const phases[])(belts *) = {move_all,    run_sinks, run_buildings, run_junctions,
                                              run_sources, run_puts,  run_takes};
    const size_t count = sizeof phases / sizeof phases[0];
    belts *self = state;
    for (; ticks > 0 && !has(self, STANDS_STILL); ticks--) {
        self->tick++;
        for (size_t i = 0; i < count; i++) {
            phases[self->design.hands_over_first ? count - 1 - i : i](self);
        }
    }
    return BB_OK;
}

static bb_status read_items(const void *state, const bb_area *area, bb_answers *answers) {
    const belts *self = state;
    for (const lane *lane = self->lanes; lane < self->lanes + self->lane_count; lane++) {
        for (size_t i = 0; i < lane->count && !has(self, SHOWS_NOTHING); i++) {
            const bb_item item = listed(lane, lane->items[i]);
            if (area == NULL || bb_area_contains(area, item.x, item.y)) {
                bb_answers_add(answers, &item, sizeof item);
            }
        }
    }
    return BB_OK;
}

/* An item that is on no lane, or too near another, is returned. */
static bool place_items(void *state, const bb_item *items, size_t count) {
    belts *self = state;
    for (size_t i = 0; i < count; i++) {
        bb_place place;
        if (bb_layout_locate(self->layout, &items[i], &place) && place.chain < self->lane_count) {
            lane *lane = &self->lanes[place.chain];
            if (fits(self, lane, (double)place.position, self->spacing)) {
                lane->items[lane->count++] = (item){(double)place.position, items[i].kind};
                tidy(lane);
            }
        }
    }
    return true;
}

/* A lane that still ends where it did keeps its last leaver. */
static void keep_leaver(const belts *self, const lane *old) {
    const bb_item end = listed(old, (item){(double)old->info.length - 1, 0});
    bb_place place;
    if (bb_layout_locate(self->layout, &end, &place)) {
        lane *lane = &self->lanes[place.chain];
        if (place.position == lane->info.length - 1) {
            lane->leaver = old->leaver + (double)(lane->info.length - old->info.length);
        }
    }
}

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    belts *self = state;
    const bb_status status = bb_layout_edit(self->layout, tiles, count);
    lane *const old = self->lanes;
    const uint32_t old_count = self->lane_count;
    trace_lanes(self);
    for (const lane *lane = old; lane < old + old_count; lane++) {
        for (size_t i = 0; i < lane->count; i++) {
            const bb_item item = listed(lane, lane->items[i]);
            place_items(self, &item, 1);
        }
    }
    for (const lane *lane = old; lane < old + old_count; lane++) {
        if (lane->pieces != NULL) {
            keep_leaver(self, lane);
        }
    }
    free_lanes(old, old_count);
    return status;
}

static void destroy(void *state) {
    belts *self = state;
    free_lanes(self->lanes, self->lane_count);
    bb_layout_destroy(self->layout);
    free(self->source_due);
    free(self->sink_due);
    free(self->workshops);
    free(self->hands);
    free(self);
}

static bb_status create(const bb_world *world, design design, void **state) {
    belts *self = zeroed(0, sizeof *self);
    *self = (belts){design, bb_transport_input_of(world), .tick = 0};
    self->spacing = self->input.spacing - has(self, PACKS_TOO_TIGHT);
    if (bb_layout_create(world, NULL, &self->layout) != BB_OK) {
        free(self);
        return BB_OUT_OF_MEMORY;
    }
    self->source_due = zeroed(self->input.source_count * 2, sizeof(uint64_t));
    self->sink_due = zeroed(self->input.sink_count * 2, sizeof(uint64_t));
    self->workshops = zeroed(self->input.building_count, sizeof(workshop));
    self->hands = zeroed(self->input.arm_count, sizeof(hand));
    trace_lanes(self);
    bb_visit_items(&self->input, place_items, self);
    *state = self;
    return BB_OK;
}

#define DESIGNS(X)                                                                                 \
    X(floats, .splits_steps = true)                                                                \
    X(reversed, .hands_over_first = true)                                                          \
    X(plain, .inserts_plainly = true, .takes_at_end = true, .swings_back = true)                   \
    X(stops_short, .end_margin = 0.5, .splits_steps = true, .hands_over_first = true)              \
    X(shows_nothing, .flaw = SHOWS_NOTHING)                                                        \
    X(stands_still, .flaw = STANDS_STILL)                                                          \
    X(moves_rear_first, .flaw = MOVES_REAR_FIRST)                                                  \
    X(freezes_full_loops, .flaw = FREEZES_FULL_LOOPS)                                              \
    X(slows_on_curves, .flaw = SLOWS_ON_CURVES)                                                    \
    X(dead_source, .flaw = DEAD_SOURCE)                                                            \
    X(dead_sink, .flaw = DEAD_SINK)                                                                \
    X(dead_side_load, .flaw = DEAD_SIDE_LOAD)                                                      \
    X(dead_splitter, .flaw = DEAD_SPLITTER)                                                        \
    X(dead_building, .flaw = DEAD_BUILDING)                                                        \
    X(eager_source, .flaw = EAGER_SOURCE)                                                          \
    X(eager_sink, .flaw = EAGER_SINK)                                                              \
    X(instant_recipe, .flaw = INSTANT_RECIPE)                                                      \
    X(free_recipe, .flaw = FREE_RECIPE)                                                            \
    X(ignores_filters, .flaw = IGNORES_FILTERS)                                                    \
    X(ignores_source_kind, .flaw = IGNORES_SOURCE_KIND)                                            \
    X(wrong_product, .flaw = WRONG_PRODUCT)                                                        \
    X(slow_source, .flaw = SLOW_SOURCE)                                                            \
    X(slow_sink, .flaw = SLOW_SINK)                                                                \
    X(unfair_merge, .flaw = UNFAIR_MERGE)                                                          \
    X(copying_splitter, .flaw = COPYING_SPLITTER)                                                  \
    X(leaking_side_load, .flaw = LEAKING_SIDE_LOAD)                                                \
    X(packs_too_tight, .flaw = PACKS_TOO_TIGHT)                                                    \
    X(too_fast, .flaw = TOO_FAST)                                                                  \
    X(forgets_leavers, .flaw = FORGETS_LEAVERS)                                                    \
    X(dead_arm, .flaw = DEAD_ARM)                                                                  \
    X(stuck_arm, .flaw = STUCK_ARM)                                                                \
    X(slow_arm, .flaw = SLOW_ARM)                                                                  \
    X(eager_arm, .flaw = EAGER_ARM)                                                                \
    X(long_arm, .flaw = LONG_ARM)                                                                  \
    X(digging_arm, .flaw = DIGGING_ARM)                                                            \
    X(dropping_arm, .flaw = DROPPING_ARM)                                                          \
    X(copying_arm, .flaw = COPYING_ARM)                                                            \
    X(careless_arm, .flaw = CARELESS_ARM)

#define DEFINE(id, ...)                                                                            \
    static bb_status create_##id(const bb_world *world, const bb_options *options, void **state) { \
        (void)options;                                                                             \
        return create(world, (design){__VA_ARGS__}, state);                                        \
    }                                                                                              \
    static const bb_algorithm id = {.struct_size = sizeof(bb_algorithm),                           \
                                    .problem = BB_TRANSPORT,                                       \
                                    .features = BB_ALL_FEATURES | BB_FEATURE_ARMS,                 \
                                    .name = #id,                                                   \
                                    .summary = "A belt design for the laws to judge",              \
                                    .create = create_##id,                                         \
                                    .step = step,                                                  \
                                    .read = read_items,                                            \
                                    .destroy = destroy,                                            \
                                    .edit = edit};
DESIGNS(DEFINE)

#define ADDRESS(id, ...) &id,
BB_PLUGIN(DESIGNS(ADDRESS))
