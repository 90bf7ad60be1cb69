#include "internal/cell_map.h"

#include "internal/memory.h"

/* The halves are 2^32 over the plastic number and over its square, which do for two dimensions what
 * the golden ratio does for one. */
#define FIRST_MULTIPLIER UINT64_C(0xC13FA9A991E10DA5)

enum {
    LONG_RUN = 48,
    RETRIES = 3,
};

bool bb_cell_map_init(bb_cell_map *map, const bb_allocator *allocator, size_t expected) {
    size_t slots = 8;
    while (slots / 2 < expected && slots <= SIZE_MAX / 2) {
        slots *= 2;
    }
    *map = (bb_cell_map){.allocator = *allocator,
                         .mask = slots - 1,
                         .multiplier = FIRST_MULTIPLIER,
                         .shift = 64 - (uint32_t)__builtin_ctzll(slots),
                         .retries_left = RETRIES};
    map->slots = bb_allocate(allocator, slots, sizeof *map->slots);
    if (map->slots == NULL) {
        return false;
    }
    bb_cell_map_clear(map);
    return true;
}

void bb_cell_map_free(bb_cell_map *map) {
    bb_release(&map->allocator, map->slots);
    map->slots = NULL;
}

void bb_cell_map_clear(bb_cell_map *map) {
    for (size_t slot = 0; slot <= map->mask; slot++) {
        map->slots[slot].value = BB_NO_INDEX;
    }
    map->count = 0;
}

/* Doubles the slots, or else keeps their number and takes another multiplier. */
static bool rehash(bb_cell_map *map, bool grow) {
    bb_cell_map next;
    if (!bb_cell_map_init(&next, &map->allocator, grow ? map->mask + 1 : map->mask / 2 + 1)) {
        return false;
    }
    next.multiplier = grow ? map->multiplier : bb_mix(map->multiplier) | 1;
    next.retries_left = grow ? RETRIES : map->retries_left - 1;
    for (size_t slot = 0; slot <= map->mask; slot++) {
        if (map->slots[slot].value != BB_NO_INDEX) {
            next.slots[bb_cell_map_probe(&next, map->slots[slot].key)] = map->slots[slot];
        }
    }
    next.count = map->count;
    bb_cell_map_free(map);
    *map = next;
    return true;
}

static size_t distance_from_home(const bb_cell_map *map, uint64_t key, size_t slot) {
    return (slot - bb_cell_map_home(map, key)) & map->mask;
}

bool bb_cell_map_put(bb_cell_map *map, uint64_t key, uint32_t value) {
    size_t slot = bb_cell_map_probe(map, key);
    if (map->slots[slot].value == BB_NO_INDEX) {
        const bool full = map->count > map->mask / 2;
        if (full || (distance_from_home(map, key, slot) > LONG_RUN && map->retries_left > 0)) {
            if (!rehash(map, full)) {
                return false;
            }
            slot = bb_cell_map_probe(map, key);
        }
        map->count++;
    }
    map->slots[slot] = (bb_cell_slot){key, value};
    return true;
}

/* Later entries of the run move back into the gap, so that no probe stops short of them. */
void bb_cell_map_remove(bb_cell_map *map, uint64_t key) {
    size_t gap = bb_cell_map_probe(map, key);
    if (map->slots[gap].value == BB_NO_INDEX) {
        return;
    }
    for (size_t slot = (gap + 1) & map->mask; map->slots[slot].value != BB_NO_INDEX;
         slot = (slot + 1) & map->mask) {
        if (distance_from_home(map, map->slots[slot].key, slot) >= ((slot - gap) & map->mask)) {
            map->slots[gap] = map->slots[slot];
            gap = slot;
        }
    }
    map->slots[gap].value = BB_NO_INDEX;
    map->count--;
}
