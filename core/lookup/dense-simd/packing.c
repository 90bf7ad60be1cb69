/* Puts bodies into the form that dense-simd.h describes, changes them, and takes them out again. */
#include "internal/memory.h"
#include "lookup/dense-simd/dense-simd.h"

_Static_assert(BB_MAX_TILE_PIXELS <= 1 << BB_REMAINDER_BITS, "a remainder is less than a step");
_Static_assert(BB_STEPS_PER_TILE == BB_UNITS_PER_PIXEL, "a step is tile_pixels units");

/* Bodies come in any order, so each one's slot is prefetched this many bodies ahead. */
enum {
    BODIES_AHEAD = 16
};

static int32_t chunk_under(const bb_packed *packed, bb_box box) {
    return bb_chunk_start(&packed->chunks, (int32_t)bb_cell_of(packed->tile, box.x),
                          (int32_t)bb_cell_of(packed->tile, box.y));
}

static void pack_body(const bb_packed *packed, size_t place, uint32_t number, bb_box box,
                      int32_t chunk) {
    const int64_t corner[2] = {box.x, box.y};
    const int64_t size[2] = {box.w, box.h};
    bb_pack *pack = &packed->packs[place / BB_PACK_BODIES];
    bb_pack_labels *labels = &packed->labels[place / BB_PACK_BODIES];
    const size_t slot = place % BB_PACK_BODIES;
    const uint32_t step = (uint32_t)packed->tile_pixels;
    for (size_t axis = 0; axis < 2; axis++) {
        const int64_t cell = bb_cell_of(packed->tile, corner[axis]);
        const uint32_t offset = (uint32_t)(corner[axis] - cell * packed->tile.units);
        packed->positions[place].along[axis] = (uint16_t)((uint32_t)cell << BB_POSITION_CELL_SHIFT |
                                                          offset / step << BB_POSITION_STEP_SHIFT);
        pack->size[slot][axis] = (uint16_t)size[axis];
        pack->remainder[slot][axis] =
            (uint16_t)(offset % step | size[axis] >> 16 << BB_REMAINDER_BITS);
        labels->corner[slot][axis] = (int32_t)cell & ~BB_CHUNK_MASK;
    }
    pack->chunk[slot] = chunk;
    labels->number[slot] = number;
    packed->places.of[number] = (uint32_t)place;
}

bb_lookup_answer bb_unpack_answer(const bb_packed *packed, size_t place) {
    const bb_pack *pack = &packed->packs[place / BB_PACK_BODIES];
    const bb_pack_labels *labels = &packed->labels[place / BB_PACK_BODIES];
    const size_t slot = place % BB_PACK_BODIES;
    const bb_chunk_position position = packed->positions[place];
    const int32_t moved = (position.along[0] & BB_POSITION_MOVED) != 0;
    int64_t corner[2];
    int32_t belt[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t cell = labels->corner[slot][axis] + bb_position_cell(position.along[axis]);
        corner[axis] = cell * packed->tile.units + bb_position_offset(position.along[axis],
                                                                      pack->remainder[slot][axis],
                                                                      packed->tile_pixels);
        /* After the move, the belt is in one of the four cells that start just before the corner's
         * cell, so its cell modulo 4 is enough. */
        belt[axis] = (cell - 1 + ((position.along[axis] - (cell - 1)) & BB_POSITION_BELT)) & -moved;
    }
    return (bb_lookup_answer){corner[0],       corner[1], labels->number[slot],
                              (uint32_t)moved, belt[0],   belt[1]};
}

static bb_lookup_size packed_size(const bb_packed *packed, size_t place) {
    const uint16_t *low = packed->packs[place / BB_PACK_BODIES].size[place % BB_PACK_BODIES];
    const uint16_t *high = packed->packs[place / BB_PACK_BODIES].remainder[place % BB_PACK_BODIES];
    return (bb_lookup_size){low[0] | high[0] >> BB_REMAINDER_BITS << 16,
                            low[1] | high[1] >> BB_REMAINDER_BITS << 16};
}

/* Raises the number of bodies to `count`. New slots are in the empty chunk. */
static bool grow_to(bb_packed *packed, const bb_allocator *allocator, size_t count) {
    const size_t packs = (count + BB_PACK_BODIES - 1) / BB_PACK_BODIES;
    const size_t position_bytes = BB_PACK_BODIES * sizeof(bb_chunk_position);
    if (!bb_reserve(allocator, &packed->positions, &packed->position_capacity, packs,
                    position_bytes) ||
        !bb_reserve(allocator, &packed->packs, &packed->pack_capacity, packs, sizeof(bb_pack)) ||
        !bb_reserve(allocator, &packed->labels, &packed->label_capacity, packs,
                    sizeof(bb_pack_labels))) {
        return false;
    }
    for (; packed->pack_count < packs; packed->pack_count++) {
        packed->packs[packed->pack_count] = (bb_pack){0};
        memset(&packed->positions[packed->pack_count * BB_PACK_BODIES], 0, position_bytes);
    }
    packed->count = count;
    return true;
}

/* Notes the number of each small body's chunk in `places`, and sets `firsts` to the place at which
 * each chunk's bodies will start. Returns how many small bodies there are. */
static uint32_t count_by_chunk(const bb_packed *packed, const bb_world *world, uint32_t *firsts) {
    for (size_t i = 0; i < world->body_count; i++) {
        const bb_box box = bb_body_box(&world->bodies[i]);
        if (!bb_is_large(box, packed->tile.units)) {
            packed->places.of[i] = bb_chunk_number(chunk_under(packed, box));
            firsts[packed->places.of[i]]++;
        }
    }
    uint32_t total = 0;
    for (size_t chunk = 0; chunk < bb_chunk_count(&packed->chunks); chunk++) {
        const uint32_t count = firsts[chunk];
        firsts[chunk] = total;
        total += count;
    }
    return total;
}

static bool fill_places(bb_dense_simd *self, const bb_world *world, uint32_t *next_places) {
    const bb_packed *packed = &self->packed;
    const uint32_t *chunks = packed->places.of;
    for (uint32_t i = 0; i < world->body_count; i++) {
        if (i + BODIES_AHEAD < world->body_count && chunks[i + BODIES_AHEAD] != BB_NO_INDEX) {
            const uint32_t soon = next_places[chunks[i + BODIES_AHEAD]];
            const size_t slot = soon % BB_PACK_BODIES;
            __builtin_prefetch(&packed->positions[soon]);
            __builtin_prefetch(&packed->packs[soon / BB_PACK_BODIES].chunk[slot]);
            __builtin_prefetch(packed->packs[soon / BB_PACK_BODIES].remainder[slot]);
            __builtin_prefetch(packed->labels[soon / BB_PACK_BODIES].corner[slot]);
            __builtin_prefetch(&packed->labels[soon / BB_PACK_BODIES].number[slot]);
        }
        const bb_box box = bb_body_box(&world->bodies[i]);
        if (chunks[i] != BB_NO_INDEX) {
            pack_body(packed, next_places[chunks[i]]++, i, box,
                      (int32_t)chunks[i] * BB_CHUNK_WORDS);
        } else if (!bb_add_lookup_body(&self->base, i, box)) {
            return false;
        }
    }
    return true;
}

/* A counting sort by chunk, so that neighbouring bodies start out reading neighbouring memory. */
bool bb_pack_world(bb_dense_simd *self, const bb_world *world) {
    const bb_allocator *allocator = &self->base.allocator;
    bb_packed *packed = &self->packed;
    packed->tile = self->base.tile;
    packed->tile_pixels = world->tile_pixels;
    if (!bb_belt_chunks_init(&packed->chunks, allocator) ||
        bb_edit_belt_chunks(&packed->chunks, world->tiles, world->tile_count) != BB_OK ||
        !bb_reserve_places(&packed->places, allocator, world->body_count)) {
        return false;
    }
    self->chunks_seen = bb_chunk_count(&packed->chunks);
    uint32_t *firsts = bb_allocate(allocator, self->chunks_seen, sizeof *firsts);
    const bool sorted = firsts != NULL &&
                        grow_to(packed, allocator, count_by_chunk(packed, world, firsts)) &&
                        fill_places(self, world, firsts);
    bb_release(allocator, firsts);
    return sorted;
}

void bb_join_new_chunks(const bb_packed *packed) {
    for (size_t place = 0; place < packed->count; place++) {
        int32_t *chunk = &packed->packs[place / BB_PACK_BODIES].chunk[place % BB_PACK_BODIES];
        if (*chunk == 0) {
            const int32_t *corner =
                packed->labels[place / BB_PACK_BODIES].corner[place % BB_PACK_BODIES];
            *chunk = bb_chunk_start(&packed->chunks, corner[0], corner[1]);
        }
    }
}

static bb_box box_of(const bb_dense_simd *self, uint32_t number) {
    const uint32_t place = self->packed.places.of[number];
    if (place == BB_NO_INDEX) {
        return bb_lookup_box(&self->base, self->base.places.of[number]);
    }
    const bb_lookup_answer now = bb_unpack_answer(&self->packed, place);
    const bb_lookup_size size = packed_size(&self->packed, place);
    return (bb_box){now.x, now.y, size.w, size.h};
}

static bool add_body(bb_dense_simd *self, uint32_t number, bb_box box) {
    bb_packed *packed = &self->packed;
    if (!bb_reserve_places(&packed->places, &self->base.allocator, (size_t)number + 1)) {
        return false;
    }
    if (bb_is_large(box, packed->tile.units)) {
        return bb_add_lookup_body(&self->base, number, box);
    }
    if (!grow_to(packed, &self->base.allocator, packed->count + 1)) {
        return false;
    }
    pack_body(packed, packed->count - 1, number, box, chunk_under(packed, box));
    return true;
}

static void remove_body(bb_dense_simd *self, uint32_t number) {
    bb_packed *packed = &self->packed;
    const uint32_t place = packed->places.of[number];
    if (place == BB_NO_INDEX) {
        bb_remove_lookup_body(&self->base, number);
        return;
    }
    const size_t last = --packed->count;
    const uint32_t last_number =
        packed->labels[last / BB_PACK_BODIES].number[last % BB_PACK_BODIES];
    int32_t *last_chunk = &packed->packs[last / BB_PACK_BODIES].chunk[last % BB_PACK_BODIES];
    const bb_chunk_position last_position = packed->positions[last];
    pack_body(packed, place, last_number, box_of(self, last_number), *last_chunk);
    packed->positions[place] = last_position; /* it also has the belt, which can still be read */
    *last_chunk = 0;
    packed->places.of[number] = BB_NO_INDEX;
    packed->pack_count = (packed->count + BB_PACK_BODIES - 1) / BB_PACK_BODIES;
}

static bool set_body(bb_dense_simd *self, uint32_t number, bb_box box) {
    const bb_packed *packed = &self->packed;
    const uint32_t place = packed->places.of[number];
    if (place == BB_NO_INDEX || bb_is_large(box, packed->tile.units)) {
        remove_body(self, number);
        return add_body(self, number, box);
    }
    pack_body(packed, place, number, box, chunk_under(packed, box));
    return true;
}

bb_status bb_dense_simd_change(void *state, const bb_body_change *changes, size_t count) {
    bb_dense_simd *self = state;
    bool fits = true;
    for (size_t i = 0; i < count && fits; i++) {
        const uint32_t number = changes[i].number;
        if (changes[i].action == BB_SET_BODY) {
            fits = set_body(self, number, bb_changed_box(box_of(self, number), &changes[i]));
        } else if (changes[i].action == BB_ADD_BODY) {
            fits = add_body(self, number, bb_body_box(&changes[i].body));
        } else {
            remove_body(self, number);
        }
    }
    return fits ? BB_OK : BB_OUT_OF_MEMORY;
}

bb_status bb_dense_simd_set_positions(void *state, const bb_body_vector *positions, size_t count) {
    const bb_packed *packed = &((bb_dense_simd *)state)->packed;
    for (size_t i = 0; i < count; i++) {
        const uint32_t place = packed->places.of[positions[i].number];
        if (place == BB_NO_INDEX) {
            bb_lookup_state_set_positions(state, &positions[i], 1);
            continue;
        }
        const bb_lookup_size size = packed_size(packed, place);
        const bb_box box = {positions[i].x, positions[i].y, size.w, size.h};
        pack_body(packed, place, positions[i].number, box, chunk_under(packed, box));
    }
    return BB_OK;
}

void bb_dense_simd_get(const void *state, uint32_t number, bb_body_state *body) {
    *body = bb_state_of_box(box_of(state, number));
}
