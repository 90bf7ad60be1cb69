/* A layout's chains as plain arrays, for code that walks them many times. */
#ifndef BENCH_PROBLEMS_TRANSPORT_CHAIN_TABLE_H
#define BENCH_PROBLEMS_TRANSPORT_CHAIN_TABLE_H

#include "internal/belt_layout.h"

/* Tiles of one chain that are alike and in a straight row. */
typedef struct stretch {
    int64_t start, end; /* positions on the chain */
    int32_t x, y;       /* of the first tile */
    int32_t tile_length, first_offset;
    int32_t speed;
    bb_facing facing;
} stretch;

typedef struct chain_path {
    bb_chain_info info;
    const stretch *stretches; /* from start to end */
    size_t stretch_count;     /* 0 for a number that no chain has */
} chain_path;

/* Starts as all zeros. */
typedef struct chain_table {
    chain_path *chains; /* by number */
    uint32_t chain_count;
    stretch *stretches;
} chain_table;

/* Returns NULL if the world is impossible; bb_check_world then tells why. */
bb_layout *must_lay_out(const bb_world *world);

/* Applies the edits from number `*next` to the last of `tick`. Returns false if there were none. */
bool edit_layout_until(bb_layout *layout, const bb_transport_input *input, uint64_t tick,
                       size_t *next);

/* Replaces what the table held with the layout's chains. */
void chain_table_fill(chain_table *table, const bb_layout *layout);
/* Returns the chains after the edits up to `tick`. An impossible world has none. */
chain_table chains_at_tick(const bb_world *world, uint64_t tick);
void chain_table_free(chain_table *table);

/* Returns the stretch that holds `position`, which must be on the chain. */
const stretch *stretch_at(const chain_path *chain, int64_t position);

/* Returns the tile, lane and offset of a position on the stretch. */
bb_item item_on_stretch(const stretch *stretch, bb_side lane, int64_t position);

static inline bb_item item_on_chain(const chain_path *chain, int64_t position) {
    return item_on_stretch(stretch_at(chain, position), chain->info.lane, position);
}

#endif
