/* keyed-string: a hash table of belts under "x,y" text keys, as `belts[x..","..y]` is in Lua. Snap
 * the body to the grid and look up only the cells that it covers.
 *
 * Cost: the same checks as keyed-grid, but each one formats, hashes and compares a string. It beats
 * naive once there are more than a few dozen belts, and shows what the text keys cost. */
#include "internal/memory.h"
#include "lookup/algorithms.h"
#include "lookup/search.h"

typedef struct text_key {
    char text[sizeof "-2147483648,-2147483648"];
} text_key;

typedef struct slot {
    text_key key;
    uint32_t hash;
    bb_velocity velocity; /* 0 in a free slot */
} slot;

typedef struct text_table {
    bb_lookup_state base;
    slot *slots;
    size_t mask;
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
        if (found->velocity == 0 ||
            (found->hash == wanted->hash && strcmp(found->key.text, wanted->key.text) == 0)) {
            return found;
        }
    }
}

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(base->tile, body);
    if (bb_belt_list_is_cheaper(base, cells)) {
        return bb_search_list(base->world, body, checks);
    }
    *checks += bb_cell_count(cells);
    bb_best_belt best = {0};
    for (int32_t y = (int32_t)cells.min_y; y <= cells.max_y; y++) {
        for (int32_t x = (int32_t)cells.min_x; x <= cells.max_x; x++) {
            const slot wanted = key_of_cell(x, y);
            const bb_velocity velocity = probe((const text_table *)base, &wanted)->velocity;
            if (velocity != 0) {
                bb_keep_better_belt(&best, body, (bb_belt){x, y, velocity}, base->tile.units);
            }
        }
    }
    return best.belt;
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
    while (table->mask / 2 < world->tile_count) {
        table->mask = table->mask * 2 + 1;
    }
    table->slots = bb_allocate(&options->allocator, table->mask + 1, sizeof *table->slots);
    if (table->slots == NULL) {
        destroy(table);
        return BB_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < world->tile_count; i++) {
        slot entry = key_of_cell(world->tiles[i].x, world->tiles[i].y);
        entry.velocity = bb_velocity_of(&world->tiles[i]);
        *probe(table, &entry) = entry;
    }
    *state = table;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_keyed_string = {
    BB_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "keyed-string",
    .summary = "a hash table under \"x,y\" text keys, as a Lua table would be",
    .create = create,
    .step = step,
    .read = bb_lookup_state_read,
    .counters = bb_lookup_state_counters,
    .destroy = destroy,
};
