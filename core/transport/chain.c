/* chain: items live on tiles. Each lane of a tile holds its own few items, by offset. The tiles of
 * a chain are moved from its front to its back, so the item ahead has always moved already, and an
 * item that passes the end of its tile is handed to the next.
 *
 * Cost: every item and every tile, empty or not, each tick. It suits a game that wants to ask a
 * tile what is on it, and is the simplest method that needs no search for the item ahead. */
#include "transport/algorithms.h"
#include "transport/engine/distances.h"
#include "transport/engine/every_tick.h"

BB_HOT uint32_t move_chain(bb_work *work, uint32_t chain) {
    const bb_track tiles = bb_track_of(work, chain);
    int32_t limit = front_limit(&tiles, 1); /* for the next item, as an offset on its tile */
    uint32_t standing = 0;
    bb_queue *ahead = tiles.front;
    for (uint32_t i = 0; i < tiles.count; i++) {
        bb_queue *tile = bb_track_queue(&tiles, i);
        limit = (int32_t)bb_min(limit + (i > 0 ? tile->length : 0), BB_FAR);
        for (uint32_t item = 0; item < tile->count; item++) {
            const int32_t offset = distance_of(tile, item);
            const int32_t moved = (int32_t)bb_min(offset + tile->speed, limit);
            set_distance(tile, item, moved);
            standing += moved == offset;
            limit = moved - tiles.spacing;
        }
        work->checks += 1U + tile->count;
        if (i > 0) {
            cross_joint(tile, ahead, tiles.spacing);
        }
        ahead = tile;
    }
    if (tiles.loop) {
        cross_joint(tiles.front, ahead, tiles.spacing);
    }
    return standing;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_method method = {.cut = BB_CUT_TILES, BB_EVERY_TICK_METHOD};
    return bb_belts_create(&method, world, options, state);
}

const bb_algorithm bb_transport_chain = {
    .promise = BB_EXACT,
    .name = "chain",
    .summary = "items live on tiles; chains give the order, front to back",
    .create = create,
    BB_EVERY_TICK_CALLS,
};
