/* dense-simd: the tuned path. A body is kept as a chunk and a place within it (dense-simd.h), so
 * that nothing is ever divided and a place fits 16 bits an axis. One read gives the 2 by 2 cells
 * under a body (belt_chunks.h), and a body that leaves its chunk follows a link to the next.
 * avx2.c steps a pack of eight bodies at once; step_packs_portably is the same in plain
 * C.
 *
 * Cost: one read and no branch a body, in a world of any extent. It wins with many bodies no larger
 * than a tile. Larger ones search their cells one by one, as in the other grids. */
#include "lookup/dense-simd/dense-simd.h"

#include "internal/memory.h"
#include "lookup/algorithms.h"

/* The pragmas below keep a loop whole, because GCC does not vectorize one that it has unrolled. */

static inline bb_block block_under(const bb_packed *packed, int32_t chunk,
                                   bb_chunk_position position) {
    return bb_block_in_chunk(&packed->chunks, chunk, bb_position_cell(position.along[0]),
                             bb_position_cell(position.along[1]));
}

/* Chooses the belt of each body in a pack, for tiles of any size. A compiler vectorizes the first
 * loop. */
static void choose_one_by_one(const bb_packed *packed, const bb_pack *pack,
                              const bb_chunk_position *positions, bb_choice *choices) {
    const int32_t units = packed->tile_pixels * BB_UNITS_PER_PIXEL;
    int32_t inside[BB_PACK_BODIES][2]; /* how much of the body is in its corner's cell */
    int32_t beyond[BB_PACK_BODIES][2];
#pragma GCC unroll 1
    for (size_t slot = 0; slot < BB_PACK_BODIES; slot++) {
        for (size_t axis = 0; axis < 2; axis++) {
            const uint16_t remainder = pack->remainder[slot][axis];
            const int32_t size = pack->size[slot][axis] | remainder >> BB_REMAINDER_BITS << 16;
            const int32_t room = units - bb_position_offset(positions[slot].along[axis], remainder,
                                                            packed->tile_pixels);
            inside[slot][axis] = size < room ? size : room;
            beyond[slot][axis] = size - inside[slot][axis];
        }
    }
    for (size_t slot = 0; slot < BB_PACK_BODIES; slot++) {
        choices[slot] =
            bb_choose_by_parts(block_under(packed, pack->chunk[slot], positions[slot]),
                               inside[slot][0], inside[slot][1], beyond[slot][0], beyond[slot][1]);
    }
}

static inline int32_t area_on_belt(int16_t width, int16_t height, bb_choice belt) {
    return width * height & -(belt != 0);
}

/* Does the same for small tiles, in loops that a compiler vectorizes for any processor. */
static inline void choose_together(const bb_packed *packed, const bb_pack *pack,
                                   const bb_chunk_position *positions, bb_choice *choices) {
    const int16_t units = (int16_t)(packed->tile_pixels * BB_UNITS_PER_PIXEL);
    bb_block blocks[BB_PACK_BODIES];
    int16_t inside[2][BB_PACK_BODIES]; /* how much of the body is in its corner's cell */
    int16_t beyond[2][BB_PACK_BODIES];
    for (size_t slot = 0; slot < BB_PACK_BODIES; slot++) {
        blocks[slot] = block_under(packed, pack->chunk[slot], positions[slot]);
    }
#pragma GCC unroll 1
    for (size_t slot = 0; slot < BB_PACK_BODIES; slot++) {
        for (size_t axis = 0; axis < 2; axis++) {
            const int16_t size = (int16_t)pack->size[slot][axis];
            const int16_t room = (int16_t)(units - bb_position_offset(positions[slot].along[axis],
                                                                      pack->remainder[slot][axis],
                                                                      packed->tile_pixels));
            inside[axis][slot] = (int16_t)(size < room ? size : room);
            beyond[axis][slot] = (int16_t)(size - inside[axis][slot]);
        }
    }
    for (size_t slot = 0; slot < BB_PACK_BODIES; slot++) {
        const bb_block block = blocks[slot];
        const bb_choice velocities[4] = {(bb_velocity)block.left, (bb_velocity)block.right,
                                         (bb_choice)(block.left >> 16),
                                         (bb_choice)(block.right >> 16)};
        int32_t most = 0;
        bb_choice best = 0;
        for (int32_t cell = 0; cell < 4; cell++) {
            const int32_t area =
                area_on_belt((cell % 2 == 0 ? inside : beyond)[0][slot],
                             (cell / 2 == 0 ? inside : beyond)[1][slot], velocities[cell]);
            best = area > most ? velocities[cell] | cell * BB_CHOICE_RIGHT : best;
            most = area > most ? area : most;
        }
        choices[slot] = best;
    }
}

/* Returns one axis of a position after a move of `steps`. The belt that made the move is `cells_on`
 * cells past the corner's cell, which is 0 or 1. */
static inline uint16_t moved_along(uint16_t along, int32_t steps, int32_t cells_on) {
    return (uint16_t)((along & BB_POSITION_MASK) + steps * (1 << BB_POSITION_STEP_SHIFT) +
                      ((bb_position_cell(along) + cells_on) & BB_POSITION_BELT));
}

static inline void move_pack(const bb_packed *packed, size_t first_body, const bb_choice *choices) {
    bb_chunk_position *positions = &packed->positions[first_body];
    uint16_t changes[BB_PACK_BODIES];
    uint16_t any_change = 0;
#pragma GCC unroll 1
    for (size_t slot = 0; slot < BB_PACK_BODIES; slot++) {
        uint16_t *along = positions[slot].along;
        const bb_velocity velocity = (bb_velocity)choices[slot];
        const uint16_t x = moved_along(along[0], bb_velocity_x(velocity),
                                       (choices[slot] & BB_CHOICE_RIGHT) / BB_CHOICE_RIGHT);
        const uint16_t y = moved_along(along[1], bb_velocity_y(velocity),
                                       (choices[slot] & BB_CHOICE_LOWER) / BB_CHOICE_LOWER);
        changes[slot] = (x ^ along[0]) | (y ^ along[1]);
        any_change |= changes[slot];
        along[0] = x | (velocity != 0 ? BB_POSITION_MOVED : 0);
        along[1] = y;
    }
    for (size_t slot = 0; (any_change & BB_POSITION_CHUNK_BIT) != 0 && slot < BB_PACK_BODIES;
         slot++) {
        if ((changes[slot] & BB_POSITION_CHUNK_BIT) != 0) {
            bb_cross_chunks(packed, first_body + slot,
                            bb_velocity_y((bb_velocity)choices[slot]) != 0);
        }
    }
}

static void step_packs_portably(const bb_packed *packed, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        bb_choice choices[BB_PACK_BODIES];
        const bb_chunk_position *positions = &packed->positions[i * BB_PACK_BODIES];
        if (packed->tile_pixels <= BB_SMALL_TILE_PIXELS) {
            choose_together(packed, &packed->packs[i], positions, choices);
        } else {
            choose_one_by_one(packed, &packed->packs[i], positions, choices);
        }
        move_pack(packed, i * BB_PACK_BODIES, choices);
    }
}

static void read_packs_portably(const bb_packed *packed, size_t first, size_t count,
                                bb_lookup_answer *answers) {
    for (size_t i = 0; i < count * BB_PACK_BODIES; i++) {
        answers[i] = bb_unpack_answer(packed, first * BB_PACK_BODIES + i);
    }
}

static bb_belt find_large_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    return bb_search_chunks(&((const bb_dense_simd *)base)->packed.chunks, body, base->tile,
                            checks);
}

static void step_share(void *context, uint32_t worker, uint32_t workers) {
    bb_dense_simd *self = context;
    const size_t packs = self->packed.pack_count;
    self->step_packs(&self->packed, bb_share_start(packs, worker, workers),
                     bb_share_start(packs, worker + 1, workers));
    const size_t large = self->base.count;
    if (large != 0) {
        self->large_checks +=
            bb_look_up_bodies(&self->base, bb_share_start(large, worker, workers),
                              bb_share_start(large, worker + 1, workers), find_large_belt);
    }
}

static bb_status step(void *state, uint32_t ticks) {
    bb_dense_simd *self = state;
    if (self->chunks_seen != bb_chunk_count(&self->packed.chunks)) {
        self->chunks_seen = bb_chunk_count(&self->packed.chunks);
        bb_join_new_chunks(&self->packed);
    }
    for (uint32_t tick = 0; tick < ticks; tick++) {
        bb_thread_pool_run(self->pool, step_share, self);
    }
    self->base.checks += (uint64_t)self->packed.count * 4 * ticks;
    return BB_OK;
}

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    return bb_edit_belt_chunks(&((bb_dense_simd *)state)->packed.chunks, tiles, count);
}

static bb_status read_answers(const void *state, const bb_area *area, bb_answers *answers) {
    const bb_dense_simd *self = state;
    const bb_packed *packed = &self->packed;
    size_t room = 0;
    for (size_t place = 0; (room = bb_answers_room(answers, packed->count - place)) > 0;) {
        bb_lookup_answer *next = (bb_lookup_answer *)answers->records + answers->count;
        const size_t packs = place % BB_PACK_BODIES == 0 ? room / BB_PACK_BODIES : 0;
        const size_t written = packs > 0 ? packs * BB_PACK_BODIES : 1;
        if (packs > 0) {
            self->read_packs(packed, place / BB_PACK_BODIES, packs, next);
        } else {
            *next = bb_unpack_answer(packed, place);
        }
        answers->count += written;
        place += written;
    }
    return bb_lookup_state_read(state, area, answers);
}

static void count(const void *state, bb_counters *counters) {
    const bb_dense_simd *self = state;
    bb_lookup_state_counters(state, counters);
    counters->checks += self->large_checks;
    counters->objects += self->packed.count;
    for (size_t i = 0; i < self->packed.count; i++) {
        counters->moved += (self->packed.positions[i].along[0] & BB_POSITION_MOVED) != 0;
    }
}

static void destroy(void *state) {
    bb_dense_simd *self = state;
    bb_thread_pool_destroy(self->pool);
    bb_belt_chunks_free(&self->packed.chunks);
    bb_release(&self->base.allocator, self->packed.labels);
    bb_release(&self->base.allocator, self->packed.packs);
    bb_release(&self->base.allocator, self->packed.positions);
    bb_release(&self->base.allocator, self->packed.places.of);
    bb_lookup_state_destroy(self);
}

bb_status bb_dense_simd_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state) {
    bb_world without_bodies = *world;
    without_bodies.body_count = 0;
    bb_dense_simd *self = bb_lookup_state_allocate(&without_bodies, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->step_packs = step_packs_portably;
    self->read_packs = read_packs_portably;
    if (path == BB_AVX2_PATH && world->tile_pixels <= BB_SMALL_TILE_PIXELS) {
#if BB_AVX2_BUILT
        self->step_packs = bb_step_packs_avx2;
        self->read_packs = bb_read_packs_avx2;
#endif
    }
    self->pool = bb_thread_pool_create(&options->allocator, options->threads);
    if (self->pool == NULL || !bb_pack_world(self, world)) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    *state = self;
    return BB_OK;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    return bb_dense_simd_create(world, options, bb_best_cpu_path(), state);
}

const bb_algorithm bb_lookup_dense_simd = {
    BB_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .threaded = true,
    .name = "dense-simd",
    .summary = "the tuned path: one packed 2 by 2 read a body, eight bodies at a time",
    .create = create,
    .step = step,
    .read = read_answers,
    .counters = count,
    .destroy = destroy,
    .edit = edit,
    .change_bodies = bb_dense_simd_change,
    .set_positions = bb_dense_simd_set_positions,
    .get_body = bb_dense_simd_get,
};
