/* The work of every tick: move each body, then put each near pair to the exact test. */
#include "pairs/sorted/grid.h"

static void move_portable(const bb_sorted_grid *grid, size_t begin, size_t end) {
    const bb_edges edges = grid->edges;
    const bb_quad world = bb_quad_of(0, 0, edges.w, edges.h);
    for (size_t slot = begin; slot < end; slot++) {
        bb_quad *box = &grid->slots.boxes[slot];
        bb_quad *move = &grid->slots.moves[slot];
        bb_quad inside; /* how far each side is from its edge; negative beyond it */
        bb_quad moved;
        for (int side = 0; side < 4; side++) {
            moved.side[side] = box->side[side] + move->side[side];
            inside.side[side] = moved.side[side] - world.side[side];
        }
        *box = moved;
        const uint32_t any = inside.side[0] | inside.side[1] | inside.side[2] | inside.side[3];
        for (int side = 0; bb_has_edges(edges) && (int32_t)any < 0 && side < 4; side++) {
            if ((int32_t)inside.side[side] < 0) {
                const int opposite = side ^ 2;
                box->side[side] -= 2 * inside.side[side];
                box->side[opposite] += 2 * inside.side[side];
                move->side[opposite] = move->side[side];
                move->side[side] = 0 - move->side[side];
            }
        }
    }
}

/* Each side plus the other box's opposite side is negative exactly when the boxes overlap. */
static void test_portable(const bb_sorted_grid *grid, bb_worker *own, size_t begin) {
    const bb_pair_list near = own->near;
    const bb_pair_list names = own->names;
    bb_pair_list pairs = own->pairs;
    for (size_t i = begin; i < near.count; i++) {
        const uint32_t *a = grid->slots.boxes[near.a[i]].side;
        const uint32_t *b = grid->slots.boxes[near.b[i]].side;
        const uint32_t all = (a[0] + b[2]) & (a[1] + b[3]) & (a[2] + b[0]) & (a[3] + b[1]);
        pairs.a[pairs.count] = names.a[i];
        pairs.b[pairs.count] = names.b[i];
        pairs.count += all >> 31;
    }
    own->pairs.count = pairs.count;
}

#if BB_AVX2_BUILT
BB_AVX2 BB_INLINE __m256i opposite_sides(__m256i quads) {
    return _mm256_shuffle_epi32(quads, _MM_SHUFFLE(1, 0, 3, 2));
}

/* Two bodies at a time. Returns where it stopped. */
BB_AVX2 static size_t move_avx2(const bb_sorted_grid *grid, size_t slot, size_t end) {
    const bb_edges edges = grid->edges;
    const __m256i world = _mm256_setr_epi32(0, 0, -edges.w, -edges.h, 0, 0, -edges.w, -edges.h);
    const bb_slots slots = grid->slots;
    for (; slot + 2 <= end; slot += 2) {
        const __m256i move = bb_load_lanes(&slots.moves[slot]);
        __m256i box = _mm256_add_epi32(bb_load_lanes(&slots.boxes[slot]), move);
        const __m256i inside = _mm256_sub_epi32(box, world);
        if (bb_has_edges(edges) && _mm256_movemask_ps(_mm256_castsi256_ps(inside)) != 0) {
            const __m256i beyond = _mm256_min_epi32(inside, _mm256_setzero_si256());
            const __m256i back = _mm256_sub_epi32(opposite_sides(beyond), beyond);
            box = _mm256_add_epi32(box, _mm256_add_epi32(back, back));
            const __m256i goes_on = _mm256_cmpeq_epi32(back, _mm256_setzero_si256());
            bb_store_lanes(&slots.moves[slot],
                           _mm256_blendv_epi8(opposite_sides(move), move, goes_on));
        }
        bb_store_lanes(&slots.boxes[slot], box);
    }
    return slot;
}

BB_AVX2 BB_INLINE __m256i two_boxes(const bb_quad *boxes, const uint32_t *slots) {
    return _mm256_loadu2_m128i((const void *)&boxes[slots[4]], (const void *)&boxes[slots[0]]);
}

/* The four sums of test_portable, for near pairs `i` and `i` + 4. */
BB_AVX2 BB_INLINE __m256i side_sums(const bb_quad *boxes, const bb_pair_list *near, size_t i) {
    return _mm256_add_epi32(two_boxes(boxes, near->a + i),
                            opposite_sides(two_boxes(boxes, near->b + i)));
}

/* Eight pairs at a time. Returns where it stopped. */
BB_AVX2 static size_t test_avx2(const bb_sorted_grid *grid, bb_worker *own) {
    const bb_quad *boxes = grid->slots.boxes;
    const bb_pair_list near = own->near;
    const bb_pair_list names = own->names;
    bb_pair_list pairs = own->pairs;
    size_t i = 0;
    for (; i + BB_LANES <= near.count; i += BB_LANES) {
        /* Packing keeps signs, and leaves each pair's four sums as the bytes of one lane. */
        const __m256i sums = _mm256_packs_epi16(
            _mm256_packs_epi32(side_sums(boxes, &near, i), side_sums(boxes, &near, i + 1)),
            _mm256_packs_epi32(side_sums(boxes, &near, i + 2), side_sums(boxes, &near, i + 3)));
        const __m256i signs = _mm256_set1_epi8(INT8_MIN);
        const __m256i overlap = _mm256_cmpeq_epi32(_mm256_and_si256(sums, signs), signs);
        const uint32_t chosen = (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(overlap));
        const __m256i lanes = bb_chosen_lanes(grid, chosen);
        bb_store_lanes(pairs.a + pairs.count,
                       _mm256_permutevar8x32_epi32(bb_load_lanes(names.a + i), lanes));
        bb_store_lanes(pairs.b + pairs.count,
                       _mm256_permutevar8x32_epi32(bb_load_lanes(names.b + i), lanes));
        pairs.count += (size_t)_mm_popcnt_u32(chosen);
    }
    own->pairs.count = pairs.count;
    return i;
}
#endif

void bb_move_slots(void *context, uint32_t worker, uint32_t workers) {
    const bb_sorted_grid *grid = context;
    size_t slot = bb_share_start(grid->count, worker, workers);
    const size_t end = bb_share_start(grid->count, worker + 1, workers);
#if BB_AVX2_BUILT
    if (grid->path == BB_AVX2_PATH) {
        slot = move_avx2(grid, slot, end);
    }
#endif
    move_portable(grid, slot, end);
}

void bb_test_near(void *context, uint32_t worker, uint32_t workers) {
    (void)workers;
    const bb_sorted_grid *grid = context;
    bb_worker *own = &grid->workers[worker];
    size_t done = 0;
    own->pairs.count = 0;
#if BB_AVX2_BUILT
    if (grid->path == BB_AVX2_PATH) {
        done = test_avx2(grid, own);
    }
#endif
    test_portable(grid, own, done);
}
