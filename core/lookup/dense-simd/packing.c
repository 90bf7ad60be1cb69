/* Puts bodies into the form that dense-simd.h describes, and takes them out again. */
#include "internal/memory.h"
#include "lookup/dense-simd/dense-simd.h"

_Static_assert(BB_MAX_TILE_PIXELS <= 1 << BB_REMAINDER_BITS, "a remainder is less than a step");
_Static_assert(BB_STEPS_PER_TILE == BB_UNITS_PER_PIXEL, "a step is tile_pixels units");

/* Bodies come in any order, so each one's slot is prefetched this many bodies ahead. */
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
    const bb_world *world = self->base.world;
    const bb_cell_size tile = self->base.tile;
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

/* Gives each chunk a run of slots, and turns its count into the first of them. */
static void assign_slots(const bb_packed *packed, uint32_t *counts) {
    uint32_t slot = 0;
    for (size_t chunk = 0; chunk < bb_chunk_count(&packed->chunks); chunk++) {
        const uint32_t end = slot + counts[chunk];
        for (counts[chunk] = slot; slot < end; slot++) {
            packed->packs[slot / BB_PACK_BODIES].chunk[slot % BB_PACK_BODIES] =
                (int32_t)chunk * BB_CHUNK_WORDS;
        }
    }
}

static void pack_body(const bb_packed *packed, size_t place, const bb_body *body) {
    const int32_t corner[2] = {body->x, body->y};
    const int32_t size[2] = {body->w, body->h};
    bb_pack *pack = &packed->packs[place / BB_PACK_BODIES];
    const size_t slot = place % BB_PACK_BODIES;
    for (size_t axis = 0; axis < 2; axis++) {
        const int64_t steps = bb_floor_div(corner[axis], packed->tile_pixels);
        const int64_t remainder = corner[axis] - steps * packed->tile_pixels;
        packed->positions[place].along[axis] =
            (uint16_t)((uint64_t)steps << BB_POSITION_STEP_SHIFT);
        pack->size[slot][axis] = (uint16_t)size[axis];
        pack->remainder[slot][axis] = (uint16_t)(remainder | size[axis] >> 16 << BB_REMAINDER_BITS);
    }
}

static void fill_places(bb_dense_simd *self, uint32_t *next_slots) {
    const bb_world *world = self->base.world;
    const bb_packed *packed = &self->packed;
    uint32_t *places = self->places;
    uint32_t next_large = 0;
    for (size_t i = 0; i < world->body_count; i++) {
        if (i + BODIES_AHEAD < world->body_count && places[i + BODIES_AHEAD] != BB_NO_INDEX) {
            const uint32_t soon = next_slots[places[i + BODIES_AHEAD]];
            __builtin_prefetch(&packed->positions[soon]);
            __builtin_prefetch(packed->packs[soon / BB_PACK_BODIES].size[soon % BB_PACK_BODIES]);
            __builtin_prefetch(
                packed->packs[soon / BB_PACK_BODIES].remainder[soon % BB_PACK_BODIES]);
        }
        if (places[i] == BB_NO_INDEX) {
            places[i] = next_large++;
            self->base.bodies[places[i]] = bb_lookup_body_of(&world->bodies[i]);
        } else {
            places[i] = next_slots[places[i]]++;
            pack_body(packed, places[i], &world->bodies[i]);
        }
    }
}

/* A counting sort by chunk, so that neighbouring bodies start out reading neighbouring memory. */
static bool sort_bodies(bb_dense_simd *self, uint32_t *counts) {
    const bb_allocator *allocator = &self->base.allocator;
    bb_packed *packed = &self->packed;
    count_by_chunk(self, counts);
    const size_t small_count = self->base.world->body_count - self->large_count;
    packed->pack_count = (small_count + BB_PACK_BODIES - 1) / BB_PACK_BODIES;
    packed->packs = bb_allocate(allocator, packed->pack_count, sizeof *packed->packs);
    packed->positions =
        bb_allocate(allocator, packed->pack_count, BB_PACK_BODIES * sizeof(bb_chunk_position));
    self->base.bodies = bb_allocate(allocator, self->large_count, sizeof(bb_lookup_body));
    if (packed->packs == NULL || packed->positions == NULL || self->base.bodies == NULL) {
        return false;
    }
    assign_slots(packed, counts);
    fill_places(self, counts);
    return true;
}

bool bb_pack_world(bb_dense_simd *self) {
    const bb_allocator *allocator = &self->base.allocator;
    const bb_world *world = self->base.world;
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

bb_lookup_body bb_unpack_body(const bb_dense_simd *self, size_t body) {
    const bb_packed *packed = &self->packed;
    const size_t place = self->places[body];
    const bb_pack *pack = &packed->packs[place / BB_PACK_BODIES];
    const size_t slot = place % BB_PACK_BODIES;
    if (pack->chunk[slot] == 0) { /* no belt leads into the empty chunk, or out of it */
        return bb_lookup_body_of(&self->base.world->bodies[body]);
    }
    const bb_chunk_links *chunk = &packed->links[bb_chunk_number(pack->chunk[slot])];
    const bb_chunk_position position = packed->positions[place];
    int64_t corner[2];
    int32_t belt[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t cell = chunk->corner[axis] + bb_position_cell(position.along[axis]);
        corner[axis] = cell * self->base.tile.units +
                       bb_position_offset(position.along[axis], pack->remainder[slot][axis],
                                          packed->tile_pixels);
        /* After the move, the belt is in one of the four cells that start just before the corner's
         * cell, so its cell modulo 4 is enough. */
        belt[axis] = cell - 1 + ((position.along[axis] - (cell - 1)) & BB_POSITION_BELT);
    }
    const bb_velocity some_velocity = position.along[0] & BB_POSITION_MOVED;
    return (bb_lookup_body){
        .x = corner[0], .y = corner[1], .belt = {belt[0], belt[1], some_velocity}};
}
