/* dense-simd: the tuned path. Bodies are kept eight to a pack, each as a cell and an offset within
 * it, so that nothing is ever divided and every number fits 32 bits. One read gives the 2 by 2
 * cells under a body (belt_chunks.h), and a body asks the hash table for its chunk only on crossing
 * into another. dense-simd-avx2.c does a whole pack at once; step_lane below is the same in plain
 * C.
 *
 * Cost: one read and no branch a body, in a world of any extent. It wins with many bodies no larger
 * than a tile. Larger ones search their cells one by one, as in the other grids. */
#include "lookup/dense-simd.h"

#include "base/memory.h"
#include "base/thread_pool.h"
#include "lookup/algorithms.h"
#include "lookup/search.h"

typedef struct dense_simd {
    bb_riders riders; /* `all` holds only the bodies that are larger than a tile */
    size_t large_count;
    bb_pack *packs;
    size_t pack_count;
    uint32_t *places; /* of each body, among the lanes or among the large ones */
    bb_belt_chunks chunks;
    bb_step_packs step_packs;
    bb_thread_pool *pool;
    _Atomic uint64_t large_checks;
} dense_simd;

static bool is_large(const bb_body *body, int64_t units) {
    return body->w > units || body->h > units;
}

/* Carries an offset that has left its cell into the next. */
static inline int32_t carry(int32_t *offset, int32_t units) {
    const int32_t cells = (*offset >= units) - (*offset < 0);
    *offset -= cells * units;
    return cells;
}

static inline void step_lane(bb_pack *pack, size_t lane, const bb_belt_chunks *chunks,
                             int32_t tile_pixels) {
    const int32_t units = tile_pixels * BB_UNITS_PER_PIXEL;
    const int32_t x = pack->cell_x[lane];
    const int32_t y = pack->cell_y[lane];
    const bb_box within = {pack->offset_x[lane], pack->offset_y[lane], pack->w[lane],
                           pack->h[lane]};
    const bb_choice choice =
        bb_choose_in_block(bb_block_in_chunk(chunks, pack->chunk[lane], x, y), within, units);
    pack->choice[lane] = choice;
    pack->offset_x[lane] += bb_drift_x((bb_drift)choice) * tile_pixels;
    pack->offset_y[lane] += bb_drift_y((bb_drift)choice) * tile_pixels;
    if ((uint32_t)pack->offset_x[lane] >= (uint32_t)units ||
        (uint32_t)pack->offset_y[lane] >= (uint32_t)units) {
        pack->cell_x[lane] += carry(&pack->offset_x[lane], units);
        pack->cell_y[lane] += carry(&pack->offset_y[lane], units);
        if (bb_chunk_key(pack->cell_x[lane], pack->cell_y[lane]) != bb_chunk_key(x, y)) {
            pack->chunk[lane] = bb_chunk_start(chunks, pack->cell_x[lane], pack->cell_y[lane]);
        }
    }
}

static void step_packs_portably(bb_pack *packs, size_t count, const bb_belt_chunks *chunks,
                                int32_t tile_pixels) {
    for (size_t i = 0; i < count; i++) {
        for (size_t lane = 0; lane < BB_PACK_LANES; lane++) {
            step_lane(&packs[i], lane, chunks, tile_pixels);
        }
    }
}

static bb_drift read_cell(const bb_riders *riders, int32_t x, int32_t y) {
    return (bb_drift)bb_block_at(&((const dense_simd *)riders)->chunks, x, y).left;
}

static void step_share(void *context, uint32_t worker, uint32_t workers) {
    dense_simd *self = context;
    const int32_t tile_pixels = self->riders.world->tile_pixels;
    const size_t first = bb_share_start(self->pack_count, worker, workers);
    const size_t end = bb_share_start(self->pack_count, worker + 1, workers);
    self->step_packs(&self->packs[first], end - first, &self->chunks, tile_pixels);

    uint64_t checks = 0;
    const size_t large_end = bb_share_start(self->large_count, worker + 1, workers);
    for (size_t i = bb_share_start(self->large_count, worker, workers); i < large_end; i++) {
        bb_rider *rider = &self->riders.all[i];
        bb_carry(rider, bb_search_cells(&self->riders, bb_rider_box(rider), &checks, read_cell),
                 tile_pixels);
    }
    if (checks != 0) {
        self->large_checks += checks;
    }
}

static bb_status step(void *state, uint32_t ticks) {
    dense_simd *self = state;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        bb_thread_pool_run(self->pool, step_share, self);
    }
    self->riders.checks += (self->riders.world->body_count - self->large_count) * 4 * ticks;
    return BB_OK;
}

/* The belt's cell follows from where the body was before its move. */
static bb_rider unpack_rider(const dense_simd *self, size_t index) {
    const bb_pack *pack = &self->packs[index / BB_PACK_LANES];
    const size_t lane = index % BB_PACK_LANES;
    const bb_cell_size tile = self->riders.tile;
    const int64_t tile_pixels = self->riders.world->tile_pixels;
    const int64_t x = pack->cell_x[lane] * tile.units + pack->offset_x[lane];
    const int64_t y = pack->cell_y[lane] * tile.units + pack->offset_y[lane];
    const bb_choice choice = pack->choice[lane];
    const int64_t block_x = bb_cell_of(tile, x - bb_drift_x((bb_drift)choice) * tile_pixels);
    const int64_t block_y = bb_cell_of(tile, y - bb_drift_y((bb_drift)choice) * tile_pixels);
    return (bb_rider){.x = x, .y = y, .belt = bb_chosen_belt(choice, block_x, block_y)};
}

static bb_status read_answers(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const dense_simd *self = state;
    const bb_world *world = self->riders.world;
    for (size_t i = 0; i < world->body_count; i++) {
        const bb_rider rider = is_large(&world->bodies[i], self->riders.tile.units)
                                   ? self->riders.all[self->places[i]]
                                   : unpack_rider(self, self->places[i]);
        bb_add_rider_answer(answers, i, &rider);
    }
    return BB_OK;
}

static void count(const void *state, bb_counters *counters) {
    const dense_simd *self = state;
    counters->checks = self->riders.checks + self->large_checks;
    counters->objects = self->riders.world->body_count;
    for (size_t i = 0; i < self->large_count; i++) {
        counters->moved += self->riders.all[i].belt.drift != 0;
    }
    for (size_t i = 0; i < self->pack_count * BB_PACK_LANES; i++) {
        counters->moved += self->packs[i / BB_PACK_LANES].choice[i % BB_PACK_LANES] != 0;
    }
}

static void pack_body(dense_simd *self, size_t index, const bb_body *body) {
    bb_pack *pack = &self->packs[index / BB_PACK_LANES];
    const size_t lane = index % BB_PACK_LANES;
    const bb_cell_size tile = self->riders.tile;
    pack->cell_x[lane] = (int32_t)bb_cell_of(tile, body->x);
    pack->cell_y[lane] = (int32_t)bb_cell_of(tile, body->y);
    pack->offset_x[lane] = (int32_t)(body->x - pack->cell_x[lane] * tile.units);
    pack->offset_y[lane] = (int32_t)(body->y - pack->cell_y[lane] * tile.units);
    pack->w[lane] = body->w;
    pack->h[lane] = body->h;
    pack->chunk[lane] = bb_chunk_start(&self->chunks, pack->cell_x[lane], pack->cell_y[lane]);
}

static size_t chunk_number(const dense_simd *self, const bb_body *body) {
    const int32_t x = (int32_t)bb_cell_of(self->riders.tile, body->x);
    const int32_t y = (int32_t)bb_cell_of(self->riders.tile, body->y);
    return (size_t)bb_chunk_start(&self->chunks, x, y) / BB_CHUNK_WORDS;
}

/* A counting sort by chunk, so that neighbouring lanes start out reading neighbouring memory. */
static bool choose_places(dense_simd *self) {
    const bb_world *world = self->riders.world;
    const size_t chunks = self->chunks.starts.count + 1;
    uint32_t *next = bb_allocate(&self->riders.allocator, chunks + 1, sizeof *next);
    if (next == NULL) {
        return false;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        next[chunk_number(self, &world->bodies[i]) + 1] +=
            !is_large(&world->bodies[i], self->riders.tile.units);
    }
    for (size_t chunk = 1; chunk < chunks; chunk++) {
        next[chunk] += next[chunk - 1];
    }
    for (size_t i = 0; i < world->body_count; i++) {
        self->places[i] = is_large(&world->bodies[i], self->riders.tile.units)
                              ? (uint32_t)self->large_count++
                              : next[chunk_number(self, &world->bodies[i])]++;
    }
    bb_release(&self->riders.allocator, next);
    return true;
}

static bool place_bodies(dense_simd *self) {
    const bb_world *world = self->riders.world;
    self->places = bb_allocate(&self->riders.allocator, world->body_count, sizeof *self->places);
    if (self->places == NULL || !choose_places(self)) {
        return false;
    }
    self->pack_count = (world->body_count - self->large_count + BB_PACK_LANES - 1) / BB_PACK_LANES;
    self->packs = bb_allocate(&self->riders.allocator, self->pack_count, sizeof *self->packs);
    self->riders.all = bb_allocate(&self->riders.allocator, self->large_count, sizeof(bb_rider));
    if (self->packs == NULL || self->riders.all == NULL) {
        return false;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        if (is_large(&world->bodies[i], self->riders.tile.units)) {
            self->riders.all[self->places[i]] = bb_rider_at_start(&world->bodies[i]);
        } else {
            pack_body(self, self->places[i], &world->bodies[i]);
        }
    }
    return true;
}

static void destroy(void *state) {
    dense_simd *self = state;
    bb_thread_pool_destroy(self->pool);
    bb_belt_chunks_free(&self->chunks);
    bb_release(&self->riders.allocator, self->packs);
    bb_release(&self->riders.allocator, self->places);
    bb_riders_destroy(self);
}

bb_status bb_dense_simd_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state) {
    dense_simd *self = bb_allocate(&options->allocator, 1, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->riders =
        (bb_riders){.allocator = options->allocator, .world = world, .tile = bb_tile_size(world)};
    self->step_packs = step_packs_portably;
    if (path == BB_AVX2_PATH && world->tile_pixels <= BB_AVX2_MAX_TILE_PIXELS) {
#if BB_AVX2_BUILT
        self->step_packs = bb_step_packs_avx2;
#endif
    }
    self->pool = bb_thread_pool_create(&options->allocator, options->threads);
    if (self->pool == NULL || !bb_belt_chunks_init(&self->chunks, world, &options->allocator) ||
        !place_bodies(self)) {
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
};
