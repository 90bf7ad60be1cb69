#include "internal/cell_map.h"

#include "internal/memory.h"

bool bb_cell_map_init(bb_cell_map *map, const bb_allocator *allocator, size_t expected) {
    size_t slots = 8;
    while (slots / 2 < expected && slots <= SIZE_MAX / 2) {
        slots *= 2;
    }
    *map = (bb_cell_map){.allocator = *allocator, .mask = slots - 1};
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

static bool double_slots(bb_cell_map *map) {
    bb_cell_map larger;
    if (!bb_cell_map_init(&larger, &map->allocator, map->mask + 1)) {
        return false;
    }
    for (size_t slot = 0; slot <= map->mask; slot++) {
        if (map->slots[slot].value != BB_NO_INDEX) {
            larger.slots[bb_cell_map_probe(&larger, map->slots[slot].key)] = map->slots[slot];
        }
    }
    larger.count = map->count;
    bb_cell_map_free(map);
    *map = larger;
    return true;
}

bool bb_cell_map_put(bb_cell_map *map, uint64_t key, uint32_t value) {
    size_t slot = bb_cell_map_probe(map, key);
    if (map->slots[slot].value == BB_NO_INDEX) {
        if (map->count > map->mask / 2) {
            if (!double_slots(map)) {
                return false;
            }
            slot = bb_cell_map_probe(map, key);
        }
        map->count++;
    }
    map->slots[slot] = (bb_cell_slot){key, value};
    return true;
}
