/* unsnapped-key (flawed): belts are keyed by their position in pixels, and the body's whole-pixel
 * position is looked up as it is.
 *
 * Cost: one look-up a body. Fault: the key matches only while the body's corner is in a belt's
 * top-left pixel, 1 position in 64 on 8-pixel tiles, so bodies stall after one pixel. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const int32_t x = (int32_t)bb_floor_div(body.x, BB_UNITS_PER_PIXEL);
    const int32_t y = (int32_t)bb_floor_div(body.y, BB_UNITS_PER_PIXEL);
    const bb_velocity velocity = bb_belt_table_read(base, x, y);
    ++*checks;
    if (velocity == 0) {
        return bb_belt_of(NULL);
    }
    return (bb_belt){x / base->tile_pixels, y / base->tile_pixels, velocity};
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    return bb_belt_table_create_scaled(world, options, (uint32_t)world->tile_pixels, state);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_unsnapped_key = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "unsnapped-key",
    .summary = "looks up the whole-pixel position as it is: matches 1 position in 64",
    .create = create,
    .step = step,
    .edit = bb_belt_table_edit,
    .destroy = bb_belt_table_destroy,
};
