/* What a transport scenario holds besides its tiles, and the parts of the descriptor. */
#ifndef BENCH_PROBLEMS_TRANSPORT_TRANSPORT_H
#define BENCH_PROBLEMS_TRANSPORT_TRANSPORT_H

#include "scenario/problem.h"

#include <beltbench/transport.h>

/* These words are in the order of bb_side and bb_insertion. */
#define LANE_WORDS "center left right"
#define INSERTION_WORDS "push wiggle exact"

enum {
    MAX_ITEMS = 250000000,
    ANY_KIND = -1,
};

/* The indexes of the descriptor's `laws`. */
typedef enum belt_law {
    LAW_CONSERVATION,
    LAW_MOTION,
    LAW_SPACING,
    LAW_WRONG_KIND,
    LAW_IDLE,
    LAW_STALLED,
    LAW_TOO_OFTEN,
    LAW_OVER_RATE,
    LAW_UNDER_RATE,
} belt_law;

extern const problem transport_problem;

/* What a generator wants on the chains that start at a tile, when `items` are spread. */
typedef struct chain_fill {
    int32_t x, y;
    int32_t kind; /* or ANY_KIND */
    bool full;
} chain_fill;

/* One array of the input while it grows, and where the file has each element. */
typedef struct part_list {
    void *elements;
    place *places;
    size_t count, capacity, place_capacity;
} part_list;

/* A scenario's `details`. Once it is loaded, `world.transport` points at `input`. */
typedef struct transport_details {
    bb_transport_input input;
    part_list items, sources, sinks, buildings, arms, edits, fills;
} transport_details;

static inline transport_details *details_of(const scenario *scenario) {
    return scenario->details;
}

/* Loaders and generators call these. Whatever a building points at must be in the scenario's arena.
 */
void add_item(scenario *scenario, bb_item item, place place);
void add_source(scenario *scenario, bb_source source, place place);
void add_sink(scenario *scenario, bb_sink sink, place place);
void add_building(scenario *scenario, bb_building building, place place);
void add_arm(scenario *scenario, bb_arm arm, place place);
void add_edit(scenario *scenario, bb_scheduled_edit edit, place place);
void add_chain_fill(scenario *scenario, chain_fill fill);

/* Points the world at all that has been added but items, with the edits in order of tick. */
void give_parts_to_world(scenario *scenario);

/* An absent node gives BB_CENTER, which stands for every lane. */
uint8_t as_lane(const scenario *scenario, const node *value, error *error);

/* Reads an entry's `every`, which is 1 if it has none. */
uint32_t as_every(const node *entry, error *error);

static inline const char *lane_name(uint32_t lane) {
    static const char *const names[] = {"center", "left", "right"};
    return lane <= BB_RIGHT ? names[lane] : "?";
}

/* A tile has as many positions as a pixel has units. The result is rounded up. */
static inline int64_t tolerance_in_positions(const bb_world *world, tolerance tolerance) {
    return (tolerance.units + world->tile_pixels - 1) / world->tile_pixels;
}

/* Orders items as a trace does: by y, x, lane and offset. */
int compare_items(const void *left, const void *right);

/* Returns the tile that covers a cell, which may be the right half of a splitter, or NULL. */
const bb_tile *tile_covering(const bb_world *world, int32_t x, int32_t y);

/* Numbers the kinds that arms filter in order of name, before any other part can name them.
 * Competing arms go by that number, which must not depend on the order in which parts are listed.
 */
void number_arm_kinds(scenario *scenario, error *error);

/* Reads every list of parts, the map's S and X, and `items` into the world. The next three read one
 * entry of `buildings` or `arms`, and an `items` that is not a list. */
void load_parts(scenario *scenario, error *error);
void read_building(scenario *scenario, const node *entry, error *error);
void read_arm(scenario *scenario, const node *entry, error *error);
void load_spread(scenario *scenario, const node *request, error *error);
void load_calls(scenario *scenario, error *error);

void generate_lines(scenario *scenario, const node *request, bb_random *random, error *error);
void generate_loops(scenario *scenario, const node *request, bb_random *random, error *error);
void generate_factory(scenario *scenario, const node *request, bb_random *random, error *error);
void compare_items_loosely(const struct tick_comparison *comparison);
void check_transport_facts_form(scenario *scenario, error *error);
void check_transport_facts(const scenario *scenario, const candidate *candidate,
                           findings *findings);
void check_transport_laws(const scenario *scenario, const candidate *candidate, uint32_t ticks,
                          findings *findings);
void write_random_transport(bb_random *random, uint32_t features, text *yaml);
void export_transport(struct exporter *self);
bb_area typical_screen(const scenario *scenario);
bool is_item_on_screen(const void *record, const bb_area *area);
void time_transport_extras(const scenario *scenario, bb_simulation *simulation, extra_times *times);

#endif
