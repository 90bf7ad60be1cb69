/* A layout's chains as plain arrays, for code that walks them many times. */
#ifndef BENCH_PROBLEMS_TRANSPORT_CHAIN_TABLE_H
#define BENCH_PROBLEMS_TRANSPORT_CHAIN_TABLE_H

#include "internal/belt_layout.h"
#include "yaml/fields.h"

/* Tiles of one chain that are alike and in a straight row. */
typedef struct stretch {
    int64_t start, end; /* positions on the chain */
    int32_t x, y;       /* of the first tile */
    int32_t tile_length, first_offset;
    int32_t speed;
    bb_facing facing;
    bb_tile_type type;
    bool starts_hidden; /* it is the exit of an underground */
} stretch;

typedef struct chain_path {
    bb_chain_info info;
    const stretch *stretches; /* from start to end */
    size_t stretch_count;     /* 0 for a number that no chain has */
} chain_path;

typedef struct chain_table {
    const bb_transport_input *input;
    bb_layout *layout; /* NULL if the world is impossible; bb_check_world then tells why */
    size_t edits_made;
    chain_path *chains; /* by number */
    uint32_t chain_count;
    stretch *stretches;
} chain_table;

/* Returns the chains after the edits up to `tick`. An impossible world has none. */
chain_table chains_at_tick(const bb_world *world, uint64_t tick);
void chain_table_free(chain_table *table);

/* Makes the further edits up to `tick`, and lists the chains anew. Returns false if there were
 * none. */
bool edit_chains_until(chain_table *table, uint64_t tick);

/* Returns the stretch that holds `position`, or the last if that is past the end. */
const stretch *stretch_at(const chain_path *chain, int64_t position);

/* Returns the tile, lane and offset of a position on the stretch. */
bb_item item_on_stretch(const stretch *stretch, bb_side lane, int64_t position);

static inline bb_item item_on_chain(const chain_path *chain, int64_t position) {
    return item_on_stretch(stretch_at(chain, position), chain->info.lane, position);
}

/* The part of a tile's lane at which arms work; on a splitter, that is the way out. */
typedef struct arm_place {
    bb_place middle;
    int64_t first, last; /* the positions of the tile that are not underground */
} arm_place;

/* `lane` is 0 for the left or only one. Returns false if the cell has no such lane, or if `chosen`,
 * which is a bb_side, rules it out. */
bool find_arm_place(const chain_table *table, point cell, uint8_t chosen, uint32_t lane,
                    arm_place *found);

#endif
