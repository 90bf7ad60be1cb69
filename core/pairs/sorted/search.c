/* Finds the bodies whose reaches overlap: within each level, and between each two levels. */
#include "pairs/sorted/scan.h"

/* What it costs to look up one row's run of slots, in slots scanned. */
#define LOOK_UP_COST 16

/* One part's search. A local copy of its list and count lets them stay in registers. */
typedef struct search {
    const bb_sorted_grid *grid;
    bb_pair_list near;
    uint64_t checks; /* counting on from those of the parts that finished before it began */
    bool out_of_memory;
} search;

/* By value, so that the caller's list does not have to live in memory. On failure the capacity is
 * as it was, and both arrays are still valid. */
static bb_pair_list grown(const bb_allocator *allocator, bb_pair_list list, size_t needed) {
    size_t first_capacity = list.capacity;
    if (bb_reserve(allocator, &list.a, &first_capacity, needed, sizeof *list.a)) {
        bb_reserve(allocator, &list.b, &list.capacity, needed, sizeof *list.b);
    }
    return list;
}

BB_INLINE bb_probe probe_of(const bb_sorted_grid *grid, uint32_t slot) {
    const bb_reaches *all = &grid->reaches;
    return (bb_probe){slot, all->left[slot], all->top[slot], all->right[slot], all->bottom[slot], 0,
                      0};
}

BB_INLINE bool may_go_on(const search *self) {
    return self->checks <= self->grid->check_limit && !self->out_of_memory;
}

BB_INLINE void scan_slots(search *self, bb_scan scan, const bb_probe *probe, uint32_t begin,
                          uint32_t end) {
    const size_t needed = self->near.count + (end - begin) + BB_LANES;
    if (__builtin_expect(needed > self->near.capacity, 0)) {
        self->near = grown(&self->grid->allocator, self->near, needed);
        self->out_of_memory |= needed > self->near.capacity;
        if (self->out_of_memory) {
            return;
        }
    }
    self->checks += end - begin;
    scan(self->grid, probe, begin, end, &self->near);
}

/* Scans the row at `y` for corners from `x` to the probe's right edge, skipping the slots before
 * `from` in the first cell. The cells are one run of slots, or two where the ring closes. */
BB_INLINE void scan_row(search *self, bb_scan scan, bb_probe *probe, const bb_level *level,
                        bb_position corner, uint32_t from) {
    const uint32_t x = (uint32_t)corner.x;
    const uint32_t y = (uint32_t)corner.y;
    const uint32_t *starts = self->grid->cell_starts + level->first_cell;
    const uint32_t first = bb_cell_at(level, x, y);
    const uint32_t last = bb_cell_at(level, probe->right - 1, y);
    uint32_t begin = from != 0 ? from : starts[first];
    probe->row_mask = UINT32_MAX << level->row_shift;
    probe->row_top = y & probe->row_mask;
    if (__builtin_expect(last < first, 0)) {
        scan_slots(self, scan, probe, begin, starts[level->cell_mask + 1]);
        begin = starts[0];
    }
    scan_slots(self, scan, probe, begin, starts[last + 1]);
}

/* Each body looks only onward in its own row and into the row below, so a pair is seen once. */
BB_INLINE void search_within(search *self, bb_scan scan, bb_level level, uint32_t begin,
                             uint32_t end) {
    for (uint32_t slot = begin; slot < end && may_go_on(self); slot++) {
        bb_probe probe = probe_of(self->grid, slot);
        scan_row(self, scan, &probe, &level, (bb_position){probe.left, probe.top}, slot + 1);
        const bb_position below = {probe.left - level.size.w + 1,
                                   probe.top + (1U << level.row_shift)};
        scan_row(self, scan, &probe, &level, below, 0);
    }
}

/* The work of looking a box up in a level row by row, or UINT64_MAX if it laps the ring. */
static uint64_t cost_by_rows(const bb_level *level, uint64_t w, uint64_t h) {
    const uint64_t columns = ((w + level->size.w) >> level->column_shift) + 2;
    const uint64_t rows = ((h + level->size.h) >> level->row_shift) + 1;
    return columns > level->cell_mask ? UINT64_MAX : rows * (LOOK_UP_COST + columns / 2);
}

BB_INLINE void search_other(search *self, bb_scan scan, bb_level level, uint32_t begin,
                            uint32_t end) {
    for (uint32_t slot = begin; slot < end && may_go_on(self); slot++) {
        bb_probe probe = probe_of(self->grid, slot);
        const uint32_t h = probe.bottom - probe.top;
        if (cost_by_rows(&level, probe.right - probe.left, h) >= level.size.count) {
            scan_slots(self, scan, &probe, level.first_slot, level.first_slot + level.size.count);
            continue;
        }
        bb_position corner = {probe.left - level.size.w + 1, probe.top - level.size.h + 1};
        const int64_t last_row = (corner.y + level.size.h + h - 2) >> level.row_shift;
        for (; corner.y >> level.row_shift <= last_row; corner.y += 1U << level.row_shift) {
            scan_row(self, scan, &probe, &level, corner, 0);
        }
    }
}

static uint64_t cost_of_asking(const bb_level *asking, const bb_level *asked) {
    const uint64_t by_rows = cost_by_rows(asked, asking->size.w, asking->size.h);
    const uint64_t each = by_rows < asked->size.count ? by_rows : asked->size.count;
    return asking->size.count * (LOOK_UP_COST + each);
}

/* Of two levels, one does the asking: a few bosses look for bullets, not each bullet for bosses. */
static bool asks(const bb_sorted_grid *grid, const bb_level *a, const bb_level *b) {
    if ((grid->team_layers[a->team] & grid->team_masks[b->team]) == 0 ||
        (grid->team_layers[b->team] & grid->team_masks[a->team]) == 0) {
        return false;
    }
    const uint64_t forward = cost_of_asking(a, b);
    const uint64_t backward = cost_of_asking(b, a);
    return forward < backward || (forward == backward && a <= b);
}

BB_INLINE search search_levels(search self, bb_scan scan, uint32_t part, uint32_t parts) {
    const bb_level *levels = self.grid->levels;
    const bb_level *levels_end = levels + self.grid->level_count;
    for (const bb_level *a = levels; a < levels_end; a++) {
        const uint32_t count = a->size.count;
        const uint32_t begin = a->first_slot + (uint32_t)bb_share_start(count, part, parts);
        const uint32_t end = a->first_slot + (uint32_t)bb_share_start(count, part + 1, parts);
        for (const bb_level *b = levels; b < levels_end; b++) {
            if (!asks(self.grid, a, b)) {
                continue;
            }
            if (a == b) {
                search_within(&self, scan, *a, begin, end);
            } else {
                search_other(&self, scan, *b, begin, end);
            }
        }
    }
    return self;
}

#if BB_AVX2_BUILT
BB_AVX2 static search search_avx2(search self, uint32_t part, uint32_t parts) {
    return search_levels(self, bb_scan_avx2, part, parts);
}
#endif

static search search_on_path(search self, uint32_t part, uint32_t parts) {
#if BB_AVX2_BUILT
    if (self.grid->path == BB_AVX2_PATH) {
        return search_avx2(self, part, parts);
    }
#endif
    return search_levels(self, bb_scan_portable, part, parts);
}

/* Bodies a multiple of 2^32 units apart look near in wrapped coordinates. */
static void drop_distant(const bb_sorted_grid *grid, bb_pair_list *near) {
    const bb_body *bodies = grid->world->bodies;
    const uint32_t *numbers = grid->slots.bodies;
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        const bb_position a =
            bb_body_position(&bodies[numbers[near->a[i]]], grid->edges, grid->tick);
        const bb_position b =
            bb_body_position(&bodies[numbers[near->b[i]]], grid->edges, grid->tick);
        near->a[kept] = near->a[i];
        near->b[kept] = near->b[i];
        kept += bb_max(bb_abs(a.x - b.x), bb_abs(a.y - b.y)) <= INT32_MAX;
    }
    near->count = kept;
}

/* Every near pair may overlap. Most of that room is never written, so a list that is too short is
 * replaced: growing it would copy, and so touch, all of it. */
static bool make_room_for_pairs(const bb_allocator *allocator, bb_part *part) {
    const size_t needed = part->near.count + BB_LANES;
    if (part->pairs.capacity < needed) {
        bb_release_list(allocator, &part->pairs);
        part->pairs = grown(allocator, (bb_pair_list){0}, needed + needed / 4);
    }
    return part->pairs.capacity >= needed;
}

void bb_find_near(void *context, uint32_t part, uint32_t parts) {
    bb_sorted_grid *grid = context;
    bb_part *own = &grid->parts[part];
    own->near.count = 0;
    const uint64_t before = atomic_load(&grid->search_checks);
    const search done = search_on_path((search){grid, own->near, before, false}, part, parts);
    own->near = done.near;
    atomic_fetch_add(&grid->search_checks, done.checks - before);
    if (!bb_has_edges(grid->edges) && (int64_t)grid->tick * grid->fastest > INT32_MAX / 2) {
        drop_distant(grid, &own->near);
    }
    own->out_of_memory = !make_room_for_pairs(&grid->allocator, own) || done.out_of_memory;
}
