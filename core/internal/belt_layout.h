/* Walking the chains of a layout, for code that fills or checks them. See also layout.h. */
#ifndef BB_INTERNAL_BELT_LAYOUT_H
#define BB_INTERNAL_BELT_LAYOUT_H

#include "internal/belt_chains.h"

typedef struct bb_chain_info {
    int64_t length;
    bb_side lane;
    bb_chain_end end;
    bb_place feeds[2]; /* a side-load's landing point; the starts of a splitter's left and right */
    uint32_t sink;     /* the index of the sink at its end, or UINT32_MAX */
    uint32_t building; /* the index of the building that takes from its end, or UINT32_MAX */
    bool has_filter;   /* it ends at a splitter that sends `filter` only to `filter_side` */
    uint16_t filter;
    bb_side filter_side;
} bb_chain_info;

/* Every chain's number is below this. After edits, some of those numbers may be unused. */
uint32_t bb_layout_chain_limit(const bb_layout *layout);

/* False if the number is unused. */
bool bb_layout_chain(const bb_layout *layout, uint32_t chain, bb_chain_info *info);

/* The part of a chain that is listed at one tile. */
typedef struct bb_piece {
    int32_t x, y;
    bb_side lane;
    bb_tile_type type;
    bb_facing facing;
    bb_side turn; /* which way a curve turns; BB_CENTER if straight */
    int32_t speed;
    int32_t first_offset; /* 128 on the way out of a splitter, and otherwise 0 */
    int32_t length;
    bool starts_hidden; /* it is the exit of a paired underground */
    int64_t start;      /* the position of `first_offset` on the chain */
    uint32_t run, step; /* for bb_layout_next_piece */
} bb_piece;

/* Walks a chain from its start to its end, once round a loop:
 *
 *     bb_piece piece = bb_layout_first_piece(layout, chain);
 *     do { ... } while (bb_layout_next_piece(layout, &piece));
 */
bb_piece bb_layout_first_piece(const bb_layout *layout, uint32_t chain);
bool bb_layout_next_piece(const bb_layout *layout, bb_piece *piece);

/* Finds an item's tile, lane and offset on the chains. False if it is on none. */
bool bb_layout_locate(const bb_layout *layout, const bb_item *item, bb_place *place);

#endif
