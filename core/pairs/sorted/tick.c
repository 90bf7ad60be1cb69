/* The work of every tick: move each body, then put each near pair to the exact test. */
#include "pairs/sorted/grid.h"

BB_INLINE void move_one(bb_quad *box, bb_velocity *move, bb_edges edges) {
    const int32_t ends[2] = {edges.w, edges.h};
    for (int axis = 0; axis < 2; axis++) {
        int32_t step = move->along[axis];
        if (bb_has_edges(edges)) {
            const int32_t before = (int32_t)box->side[axis];
            const int32_t room = ends[axis] + (int32_t)box->side[axis + 2] + before;
            int64_t after = before + step;
            bb_bounce(&after, &move->along[axis], room);
            step = (int32_t)after - before;
        }
        box->side[axis] += (uint32_t)step;
        box->side[axis + 2] -= (uint32_t)step;
    }
}

BB_INLINE void move_portable(bb_slots slots, bb_edges edges, size_t begin, size_t end) {
    for (size_t slot = begin; slot < end; slot++) {
        move_one(&slots.boxes[slot], &slots.moves[slot], edges);
    }
}

/* Each side plus the other box's opposite side is negative exactly when the boxes overlap. */
static void test_portable(const bb_sorted_grid *grid, bb_part *own, size_t begin) {
    const bb_pair_list near = own->near;
    bb_pair_list pairs = own->pairs;
    for (size_t i = begin; i < near.count; i++) {
        const uint32_t *a = grid->slots.boxes[near.a[i]].side;
        const uint32_t *b = grid->slots.boxes[near.b[i]].side;
        const uint32_t all = (a[0] + b[2]) & (a[1] + b[3]) & (a[2] + b[0]) & (a[3] + b[1]);
        pairs.a[pairs.count] = near.a[i];
        pairs.b[pairs.count] = near.b[i];
        pairs.count += all >> 31;
    }
    own->pairs.count = pairs.count;
}

#if BB_AVX2_BUILT
BB_AVX2 BB_INLINE __m256i opposite_sides(__m256i quads) {
    return _mm256_shuffle_epi32(quads, _MM_SHUFFLE(1, 0, 3, 2));
}

/* Two bodies at a time, unless one of them bounces. Returns where it stopped. */
BB_AVX2 static size_t move_avx2(bb_slots slots, bb_edges edges, size_t slot, size_t end) {
    const __m256i world = _mm256_setr_epi32(0, 0, -edges.w, -edges.h, 0, 0, -edges.w, -edges.h);
    const __m256i signs = _mm256_setr_epi32(1, 1, -1, -1, 1, 1, -1, -1);
    for (; slot + 2 <= end; slot += 2) {
        const __m256i moves =
            _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)&slots.moves[slot]));
        const __m256i for_each_side = _mm256_castpd_si256(
            _mm256_permute_pd(_mm256_castsi256_pd(moves), 0xC)); /* dx dy dx dy, for each body */
        const __m256i boxes = _mm256_add_epi32(bb_load_lanes(&slots.boxes[slot]),
                                               _mm256_sign_epi32(for_each_side, signs));
        const int outside = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_sub_epi32(boxes, world)));
        if (bb_has_edges(edges) && __builtin_expect(outside != 0, 0)) {
            move_portable(slots, edges, slot, slot + 2);
        } else {
            bb_store_lanes(&slots.boxes[slot], boxes);
        }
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
BB_AVX2 static size_t test_avx2(const bb_sorted_grid *grid, bb_part *own) {
    const bb_quad *boxes = grid->slots.boxes;
    const bb_pair_list near = own->near;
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
                       _mm256_permutevar8x32_epi32(bb_load_lanes(near.a + i), lanes));
        bb_store_lanes(pairs.b + pairs.count,
                       _mm256_permutevar8x32_epi32(bb_load_lanes(near.b + i), lanes));
        pairs.count += (size_t)_mm_popcnt_u32(chosen);
    }
    own->pairs.count = pairs.count;
    return i;
}
#endif

void bb_move_slots(void *context, uint32_t part, uint32_t parts) {
    const bb_sorted_grid *grid = context;
    size_t slot = bb_share_start(grid->count, part, parts);
    const size_t end = bb_share_start(grid->count, part + 1, parts);
#if BB_AVX2_BUILT
    if (grid->path == BB_AVX2_PATH) {
        slot = move_avx2(grid->slots, grid->edges, slot, end);
    }
#endif
    move_portable(grid->slots, grid->edges, slot, end);
}

void bb_test_near(void *context, uint32_t part, uint32_t parts) {
    (void)parts;
    const bb_sorted_grid *grid = context;
    bb_part *own = &grid->parts[part];
    size_t done = 0;
    own->pairs.count = 0;
#if BB_AVX2_BUILT
    if (grid->path == BB_AVX2_PATH) {
        done = test_avx2(grid, own);
    }
#endif
    test_portable(grid, own, done);
    const bb_pair_list pairs = own->pairs;
    for (size_t i = 0; i < pairs.count; i++) {
        pairs.a[i] = grid->slots.bodies[pairs.a[i]];
        pairs.b[i] = grid->slots.bodies[pairs.b[i]];
    }
}
