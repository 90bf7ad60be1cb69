/* One tick's move for the bodies of sorted-grid. */
#include "pairs/sorted/groups.h"

#include "base/lanes.h"
#include "internal/memory.h"

/* A packed box is within the limits if none of its four numbers is below theirs. */
static bb_packed_box limits_of(bb_edges edges) {
    return bb_has_edges(edges) ? (bb_packed_box){0, 0, -edges.w, -edges.h}
                               : (bb_packed_box){-BB_PACKED_RANGE, -BB_PACKED_RANGE,
                                                 -BB_PACKED_RANGE, -BB_PACKED_RANGE};
}

static bb_box move_by_rule(bb_box box, bb_packed_move *move, bb_edges edges) {
    bb_mover body = {.box = box, .dx = move->dx, .dy = move->dy};
    bb_move(&body, edges);
    *move = (bb_packed_move){body.dx, body.dy};
    return body.box;
}

/* Moves the bodies from `first` up to `end`. Returns false if one has left BB_PACKED_RANGE. */
static bool move_packed(bb_group *group, bb_edges edges, size_t first, size_t end) {
    const bb_packed_box limits = limits_of(edges);
    bb_packed_box *boxes = group->list.boxes;
    bb_packed_move *moves = group->moves;
    bool in_range = true;
    for (size_t i = first; i < end; i++) {
        const bb_packed_move move = moves[i];
        bb_packed_box box = {boxes[i].left + move.dx, boxes[i].top + move.dy,
                             boxes[i].minus_right - move.dx, boxes[i].minus_bottom - move.dy};
        if (box.left < limits.left || box.top < limits.top ||
            box.minus_right < limits.minus_right || box.minus_bottom < limits.minus_bottom) {
            box = bb_pack_box(move_by_rule(bb_unpack_box(boxes[i]), &moves[i], edges));
            in_range = bb_has_edges(edges);
        }
        boxes[i] = box;
    }
    return in_range;
}

#if BB_AVX2_BUILT

/* Moves two bodies at a time, and leaves those that pass a limit to move_packed. */
BB_AVX2 static bool move_packed_avx2(bb_group *group, bb_edges edges) {
    const bb_packed_box limit = limits_of(edges);
    const __m256i limits = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)&limit));
    const __m256i signs = _mm256_setr_epi32(1, 1, -1, -1, 1, 1, -1, -1);
    bb_packed_box *boxes = group->list.boxes;
    const bb_packed_move *moves = group->moves;
    const size_t paired = group->list.count & ~1U;
    bool in_range = true;
    for (size_t i = 0; i < paired; i += 2) {
        const __m256i two = _mm256_castsi128_si256(_mm_loadu_si128((const void *)&moves[i]));
        const __m256i step = _mm256_sign_epi32(_mm256_permute4x64_epi64(two, 0x50), signs);
        const __m256i moved = _mm256_add_epi32(_mm256_loadu_si256((const void *)&boxes[i]), step);
        if (__builtin_expect(_mm256_movemask_epi8(_mm256_cmpgt_epi32(limits, moved)) == 0, 1)) {
            _mm256_storeu_si256((void *)&boxes[i], moved);
        } else {
            in_range &= move_packed(group, edges, i, i + 2);
        }
    }
    return move_packed(group, edges, paired, group->list.count) && in_range;
}

#endif

static bool move_packed_group(const bb_groups *groups, bb_group *group) {
#if BB_AVX2_BUILT
    if (groups->path == BB_AVX2_PATH) {
        return move_packed_avx2(group, groups->edges);
    }
#endif
    return move_packed(group, groups->edges, 0, group->list.count);
}

static void move_exactly(const bb_groups *groups, bb_group *group) {
    for (uint32_t slot = 0; slot < group->list.count; slot++) {
        const bb_box start = bb_path_end(group->exact[slot]);
        const bb_box end = move_by_rule(start, &group->moves[slot], groups->edges);
        group->exact[slot] = bb_path_between(groups->swept ? start : end, end);
    }
}

static bool make_coarse(bb_groups *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        bb_group *group = &groups->all[i];
        group->exact = bb_allocate_unset(&groups->allocator, group->capacity, sizeof *group->exact);
        if (group->exact == NULL) {
            return false;
        }
        for (uint32_t slot = 0; slot < group->list.count; slot++) {
            group->exact[slot] = (bb_path){.start = bb_unpack_box(group->list.boxes[slot])};
        }
    }
    groups->coarse = true;
    return true;
}

/* Returns the least scale that brings every body's corner within BB_PACKED_RANGE. Its size and its
 * move can then be added without overflow. */
static uint32_t needed_scale(const bb_groups *groups) {
    int64_t farthest = 0;
    for (size_t i = 0; !bb_has_edges(groups->edges) && i < groups->count; i++) {
        const bb_group *group = &groups->all[i];
        for (uint32_t slot = 0; slot < group->list.count; slot++) {
            farthest |= bb_abs(group->exact[slot].start.x) | bb_abs(group->exact[slot].start.y);
        }
    }
    uint32_t scale = 0;
    while (farthest >> scale >= BB_PACKED_RANGE) {
        scale++;
    }
    return scale;
}

static void pack_coarsely(bb_group *group, uint32_t scale) {
    bb_box_list *list = &group->list;
    list->width_sum = list->height_sum = list->widest = list->tallest = 0;
    for (uint32_t slot = 0; slot < list->count; slot++) {
        const bb_box exact = bb_path_bounds(group->exact[slot]);
        bb_box box = {.x = exact.x >> scale, .y = exact.y >> scale};
        box.w = ((exact.x + exact.w - 1) >> scale) + 1 - box.x;
        box.h = ((exact.y + exact.h - 1) >> scale) + 1 - box.y;
        list->boxes[slot] = bb_pack_box(box);
        bb_count_box(list, box);
    }
    group->sorted = false;
}

bool bb_groups_move(bb_groups *groups) {
    bool in_range = true;
    for (size_t i = 0; i < groups->count; i++) {
        bb_group *group = &groups->all[i];
        if (group->still) {
            continue;
        }
        group->sorted = false;
        if (groups->coarse) {
            move_exactly(groups, group);
        } else {
            in_range &= move_packed_group(groups, group);
        }
    }
    if (!in_range && !make_coarse(groups)) {
        return false;
    }
    if (groups->coarse) {
        const uint32_t scale = needed_scale(groups);
        for (size_t i = 0; i < groups->count; i++) {
            if (!groups->all[i].sorted || scale != groups->scale) {
                pack_coarsely(&groups->all[i], scale);
            }
        }
        groups->scale = scale;
    }
    return true;
}
