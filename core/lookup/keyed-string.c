/* keyed-string: a hash table of belts under "x,y" text keys, as `belts[x..","..y]` is in Lua. Snap
 * the body to the grid and look up only the cells that it covers.
 *
 * Cost: the same checks as keyed-grid, but each one formats, hashes and compares a string. It beats
 * naive once there are more than a few dozen belts, and shows what the text keys cost. */
#include "internal/memory.h"
#include "lookup/algorithms.h"
#include "lookup/search.h"

#include <stdlib.h>

typedef struct text_key {
    char text[sizeof "-2147483648,-2147483648"];
} text_key;

typedef struct slot {
    text_key key;
    uint32_t hash;
    bb_velocity velocity; /* 0 in a free slot, and in one whose belt was removed */
} slot;

typedef struct text_table {
    bb_lookup_state base;
    slot *slots;
    size_t mask;
    size_t keys; /* as in Lua, a removed belt keeps its key until the table is next rebuilt */
} text_table;

static char *write_number(char *out, int32_t number) {
    if (number < 0) {
        *out++ = '-';
    }
    char reversed[10];
    size_t digits = 0;
    uint32_t rest = (uint32_t)bb_abs(number);
    do {
        reversed[digits++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    while (digits > 0) {
        *out++ = reversed[--digits];
    }
    return out;
}

/* Returns an empty slot that holds a cell's text key and the FNV-1a hash of that key. */
static slot key_of_cell(int32_t x, int32_t y) {
    slot named = {.hash = 2166136261U};
    char *end = write_number(named.key.text, x);
    *end++ = ',';
    end = write_number(end, y);
    for (const char *letter = named.key.text; letter < end; letter++) {
        named.hash = (named.hash ^ (uint8_t)*letter) * 16777619U;
    }
    return named;
}

/* Returns the slot that holds the key, or the free one where it would go. */
static slot *probe(const text_table *table, const slot *wanted) {
    for (size_t i = wanted->hash;; i++) {
        slot *found = &table->slots[i & table->mask];
        if (found->key.text[0] == '\0' ||
            (found->hash == wanted->hash && strcmp(found->key.text, wanted->key.text) == 0)) {
            return found;
        }
    }
}

static bb_velocity read_cell(const bb_lookup_state *base, int32_t x, int32_t y) {
    const slot wanted = key_of_cell(x, y);
    return probe((const text_table *)base, &wanted)->velocity;
}

/* Goes through the table, for a body so large that it covers more cells than there are slots. */
static bb_belt search_slots(const text_table *table, bb_box body, uint64_t *checks) {
    bb_best_belt best = {0};
    for (size_t i = 0; i <= table->mask; i++) {
        if (table->slots[i].velocity != 0) {
            char *comma = NULL;
            const int32_t x = (int32_t)strtol(table->slots[i].key.text, &comma, 10);
            const bb_belt belt = {x, (int32_t)strtol(comma + 1, NULL, 10),
                                  table->slots[i].velocity};
            bb_keep_better_belt(&best, body, belt, table->base.tile.units);
            ++*checks;
        }
    }
    return best.belt;
}

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const text_table *table = (const text_table *)base;
    const bb_cell_range cells = bb_cells_under(base->tile, body);
    return bb_cell_count(cells) > table->mask + 1
               ? search_slots(table, body, checks)
               : bb_search_cells(base, body, cells, checks, read_cell);
}

/* Moves the belts to a table that has room for `belts` of them. */
static bool rebuild(text_table *table, size_t belts) {
    size_t mask = 7;
    while (mask / 2 < belts) {
        mask = mask * 2 + 1;
    }
    slot *slots = bb_allocate(&table->base.allocator, mask + 1, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    slot *old = table->slots;
    const size_t old_count = old != NULL ? table->mask + 1 : 0;
    table->slots = slots;
    table->mask = mask;
    table->keys = 0;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].velocity != 0) {
            *probe(table, &old[i]) = old[i];
            table->keys++;
        }
    }
    bb_release(&table->base.allocator, old);
    return true;
}

static size_t count_belts(const text_table *table) {
    size_t belts = 0;
    for (size_t i = 0; i <= table->mask; i++) {
        belts += table->slots[i].velocity != 0;
    }
    return belts;
}

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    text_table *table = state;
    for (size_t i = 0; i < count; i++) {
        if (table->keys > table->mask / 2 && !rebuild(table, count_belts(table) * 3 / 2)) {
            return BB_OUT_OF_MEMORY;
        }
        slot entry = key_of_cell(tiles[i].x, tiles[i].y);
        entry.velocity = bb_velocity_of(&tiles[i]);
        slot *found = probe(table, &entry);
        table->keys += found->key.text[0] == '\0';
        *found = entry;
    }
    return BB_OK;
}

static void destroy(void *state) {
    text_table *table = state;
    bb_release(&table->base.allocator, table->slots);
    bb_lookup_state_destroy(table);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    text_table *table = bb_lookup_state_allocate(world, options, sizeof *table);
    if (table == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    if (!rebuild(table, world->tile_count) ||
        edit(table, world->tiles, world->tile_count) != BB_OK) {
        destroy(table);
        return BB_OUT_OF_MEMORY;
    }
    *state = table;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_keyed_string = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "keyed-string",
    .summary = "a hash table under \"x,y\" text keys, as a Lua table would be",
    .create = create,
    .step = step,
    .edit = edit,
    .destroy = destroy,
};
