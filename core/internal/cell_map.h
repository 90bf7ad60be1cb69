/* A hash table from a packed cell key to an index: open addressing, at most half full. */
#ifndef BB_INTERNAL_CELL_MAP_H
#define BB_INTERNAL_CELL_MAP_H

#include "internal/random.h"

#include <beltbench/base.h>

#define BB_NO_INDEX UINT32_MAX

typedef struct bb_cell_slot {
    uint64_t key;
    uint32_t value; /* BB_NO_INDEX in a free slot */
} bb_cell_slot;

typedef struct bb_cell_map {
    bb_allocator allocator;
    bb_cell_slot *slots;
    size_t mask; /* slots - 1 */
    size_t count;
} bb_cell_map;

static inline uint64_t bb_cell_key(int32_t x, int32_t y) {
    return (uint64_t)(uint32_t)y << 32 | (uint32_t)x;
}

/* Makes room for `expected` entries, or returns false. It is safe to free a map that failed here,
 * or that is all zeros. */
bool bb_cell_map_init(bb_cell_map *map, const bb_allocator *allocator, size_t expected);
void bb_cell_map_free(bb_cell_map *map);
void bb_cell_map_clear(bb_cell_map *map);

/* Adds or replaces an entry. Returns false if memory ran out. `value` must not be BB_NO_INDEX. */
bool bb_cell_map_put(bb_cell_map *map, uint64_t key, uint32_t value);

/* Returns the slot that holds `key`, or the free slot where it would go. */
static inline size_t bb_cell_map_probe(const bb_cell_map *map, uint64_t key) {
    size_t slot = (size_t)bb_mix(key) & map->mask;
    while (map->slots[slot].value != BB_NO_INDEX && map->slots[slot].key != key) {
        slot = (slot + 1) & map->mask;
    }
    return slot;
}

/* Returns BB_NO_INDEX if the key is absent. */
static inline uint32_t bb_cell_map_get(const bb_cell_map *map, uint64_t key) {
    return map->slots[bb_cell_map_probe(map, key)].value;
}

#endif
