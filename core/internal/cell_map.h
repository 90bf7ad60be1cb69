/* A hash table from a packed cell key to an index: open addressing, at most half full.
 *
 * A key's slot is the top bits of one multiplication. The first multiplier spreads a patch of
 * neighbouring cells evenly, so a look-up seldom reads a second slot. If a pattern of keys makes a
 * long run of full slots all the same, the map changes its multiplier. */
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
    uint64_t multiplier;
    uint32_t shift;        /* 64 less the bits of a slot's number */
    uint32_t retries_left; /* how often the multiplier may still change at this size */
} bb_cell_map;

static inline uint64_t bb_cell_key(int32_t x, int32_t y) {
    return (uint64_t)(uint32_t)y << 32 | (uint32_t)x;
}

static inline int32_t bb_cell_key_x(uint64_t key) {
    return (int32_t)(uint32_t)key;
}

static inline int32_t bb_cell_key_y(uint64_t key) {
    return (int32_t)(uint32_t)(key >> 32);
}

/* Makes room for `expected` entries, or returns false. It is safe to free a map that failed here,
 * or that is all zeros. */
bool bb_cell_map_init(bb_cell_map *map, const bb_allocator *allocator, size_t expected);
void bb_cell_map_free(bb_cell_map *map);
void bb_cell_map_clear(bb_cell_map *map);

/* Adds or replaces an entry. Returns false if memory ran out. `value` must not be BB_NO_INDEX. */
bool bb_cell_map_put(bb_cell_map *map, uint64_t key, uint32_t value);

/* Does nothing if the key is absent. */
void bb_cell_map_remove(bb_cell_map *map, uint64_t key);

static inline size_t bb_cell_map_home(const bb_cell_map *map, uint64_t key) {
    return (size_t)(key * map->multiplier >> map->shift);
}

/* Returns the slot that holds `key`, or the free slot where it would go. */
static inline size_t bb_cell_map_probe(const bb_cell_map *map, uint64_t key) {
    size_t slot = bb_cell_map_home(map, key);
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
