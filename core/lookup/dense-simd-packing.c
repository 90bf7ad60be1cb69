/* Puts bodies into the form that dense-simd.h describes, and takes them out again. */
#include "internal/memory.h"
#include "lookup/dense-simd.h"

_Static_assert(BB_MAX_TILE_PIXELS <= 1 << BB_REST_BITS, "a rest is less than a step");
_Static_assert(BB_STEPS_PER_TILE == BB_UNITS_PER_PIXEL, "a step is tile_pixels units");

/* Bodies come in any order, so each one's place is fetched this many bodies before it is filled. */
enum {
    BODIES_AHEAD = 16
};

static bool link_chunks(bb_packed *packed, const bb_allocator *allocator) {
    const bb_belt_chunks *chunks = &packed->chunks;
    packed->links = bb_allocate(allocator, bb_chunk_count(chunks), sizeof *packed->links);
    for (size_t i = 0; packed->links != NULL && i <= chunks->starts.mask; i++) {
        const bb_cell_slot slot = chunks->starts.slots[i];
        if (slot.value == BB_NO_INDEX) {
            continue;
        }
        const int32_t side = 1 << BB_CHUNK_SHIFT;
        const int32_t x = (int32_t)(uint32_t)slot.key * side;
        const int32_t y = (int32_t)(uint32_t)(slot.key >> 32) * side;
        packed->links[bb_chunk_number((int32_t)slot.value)] = (bb_chunk_links){
            {x, y},
            {{bb_chunk_start(chunks, x - side, y), bb_chunk_start(chunks, x + side, y)},
             {bb_chunk_start(chunks, x, y - side), bb_chunk_start(chunks, x, y + side)}}};
    }
    return packed->links != NULL;
}

/* Notes each body's chunk in `places`, and counts the bodies of each chunk. */
static void count_by_chunk(bb_dense_simd *self, uint32_t *counts) {
    const bb_world *world = self->riders.world;
    const bb_cell_size tile = self->riders.tile;
    for (size_t i = 0; i < world->body_count; i++) {
        const bb_body *body = &world->bodies[i];
        if (bb_is_large(body, tile.units)) {
            self->places[i] = BB_NO_INDEX;
            self->large_count++;
            continue;
        }
        self->places[i] =
            bb_chunk_number(bb_chunk_start(&self->packed.chunks, (int32_t)bb_cell_of(tile, body->x),
                                           (int32_t)bb_cell_of(tile, body->y)));
        counts[self->places[i]]++;
    }
}

/* Gives each chunk a run of lanes, and turns its count into the first of them. */
static void share_out_lanes(const bb_packed *packed, uint32_t *counts) {
    uint32_t lane = 0;
    for (size_t chunk = 0; chunk < bb_chunk_count(&packed->chunks); chunk++) {
        const uint32_t end = lane + counts[chunk];
        for (counts[chunk] = lane; lane < end; lane++) {
            packed->packs[lane / BB_PACK_LANES].chunk[lane % BB_PACK_LANES] =
                (int32_t)chunk * BB_CHUNK_WORDS;
        }
    }
}

static void pack_body(const bb_packed *packed, size_t place, const bb_body *body) {
    const int32_t corner[2] = {body->x, body->y};
    const int32_t size[2] = {body->w, body->h};
    bb_pack *pack = &packed->packs[place / BB_PACK_LANES];
    const size_t lane = place % BB_PACK_LANES;
    for (size_t axis = 0; axis < 2; axis++) {
        const int64_t steps = bb_floor_div(corner[axis], packed->tile_pixels);
        const int64_t rest = corner[axis] - steps * packed->tile_pixels;
        packed->spots[place].along[axis] = (uint16_t)((uint64_t)steps << BB_SPOT_STEP_SHIFT);
        pack->size[lane][axis] = (uint16_t)size[axis];
        pack->rest[lane][axis] = (uint16_t)(rest | size[axis] >> 16 << BB_REST_BITS);
    }
}

static void fill_places(bb_dense_simd *self, uint32_t *next_lanes) {
    const bb_world *world = self->riders.world;
    const bb_packed *packed = &self->packed;
    uint32_t *places = self->places;
    uint32_t next_large = 0;
    for (size_t i = 0; i < world->body_count; i++) {
        if (i + BODIES_AHEAD < world->body_count && places[i + BODIES_AHEAD] != BB_NO_INDEX) {
            const uint32_t soon = next_lanes[places[i + BODIES_AHEAD]];
            __builtin_prefetch(&packed->spots[soon]);
            __builtin_prefetch(packed->packs[soon / BB_PACK_LANES].size[soon % BB_PACK_LANES]);
            __builtin_prefetch(packed->packs[soon / BB_PACK_LANES].rest[soon % BB_PACK_LANES]);
        }
        if (places[i] == BB_NO_INDEX) {
            places[i] = next_large++;
            self->riders.all[places[i]] = bb_rider_at_start(&world->bodies[i]);
        } else {
            places[i] = next_lanes[places[i]]++;
            pack_body(packed, places[i], &world->bodies[i]);
        }
    }
}

/* A counting sort by chunk, so that neighbouring lanes start out reading neighbouring memory. */
static bool sort_bodies(bb_dense_simd *self, uint32_t *counts) {
    const bb_allocator *allocator = &self->riders.allocator;
    bb_packed *packed = &self->packed;
    count_by_chunk(self, counts);
    const size_t small_count = self->riders.world->body_count - self->large_count;
    packed->pack_count = (small_count + BB_PACK_LANES - 1) / BB_PACK_LANES;
    packed->packs = bb_allocate(allocator, packed->pack_count, sizeof *packed->packs);
    packed->spots = bb_allocate(allocator, packed->pack_count, BB_PACK_LANES * sizeof(bb_spot));
    self->riders.all = bb_allocate(allocator, self->large_count, sizeof(bb_rider));
    if (packed->packs == NULL || packed->spots == NULL || self->riders.all == NULL) {
        return false;
    }
    share_out_lanes(packed, counts);
    fill_places(self, counts);
    return true;
}

bool bb_pack_world(bb_dense_simd *self) {
    const bb_allocator *allocator = &self->riders.allocator;
    const bb_world *world = self->riders.world;
    bb_packed *packed = &self->packed;
    packed->tile_pixels = world->tile_pixels;
    if (!bb_belt_chunks_init(&packed->chunks, world, allocator) ||
        !link_chunks(packed, allocator)) {
        return false;
    }
    self->places = bb_allocate(allocator, world->body_count, sizeof *self->places);
    uint32_t *counts = bb_allocate(allocator, bb_chunk_count(&packed->chunks), sizeof *counts);
    const bool sorted = self->places != NULL && counts != NULL && sort_bodies(self, counts);
    bb_release(allocator, counts);
    return sorted;
}

bb_rider bb_unpack_rider(const bb_dense_simd *self, size_t body) {
    const bb_packed *packed = &self->packed;
    const size_t place = self->places[body];
    const bb_pack *pack = &packed->packs[place / BB_PACK_LANES];
    const size_t lane = place % BB_PACK_LANES;
    if (pack->chunk[lane] == 0) { /* no belt leads into the empty chunk, or out of it */
        return bb_rider_at_start(&self->riders.world->bodies[body]);
    }
    const bb_chunk_links *chunk = &packed->links[bb_chunk_number(pack->chunk[lane])];
    const bb_spot spot = packed->spots[place];
    int64_t corner[2];
    int32_t belt[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t cell = chunk->corner[axis] + bb_spot_cell(spot.along[axis]);
        corner[axis] =
            cell * self->riders.tile.units +
            bb_spot_offset(spot.along[axis], pack->rest[lane][axis], packed->tile_pixels);
        /* After the move, the belt is one of the four cells from the one before the corner's. */
        belt[axis] = cell - 1 + ((spot.along[axis] - (cell - 1)) & BB_SPOT_BELT);
    }
    const bb_drift some_drift = spot.along[0] & BB_SPOT_MOVED;
    return (bb_rider){.x = corner[0], .y = corner[1], .belt = {belt[0], belt[1], some_drift}};
}
