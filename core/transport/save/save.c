/* bb_save: reads the simulation into the sections of format.h, and writes them. */
#include "base/simulation_state.h"
#include "transport/check.h"
#include "transport/factory.h"
#include "transport/save/file.h"
#include "transport/tile_of_cell.h"

#include <stdlib.h>

typedef struct snapshot {
    bb_simulation *simulation;
    const bb_transport_input *input;
    bb_save_head head;
    bb_records sections[BB_SECTION_COUNT];
    void *blocks[BB_SECTION_COUNT]; /* the records of those sections that it allocated */
} snapshot;

/* Returns zeroed records for a section, or NULL if memory ran out. */
static void *add_section(snapshot *shot, bb_section section, size_t count) {
    shot->blocks[section] =
        bb_allocate(&shot->simulation->allocator, count, bb_format_of(section)->size);
    shot->sections[section] = (bb_records){shot->blocks[section], count};
    return shot->blocks[section];
}

/* Lists the tiles, unless `tiles` is NULL, and returns how many there are. */
static size_t list_tiles(const bb_topology *topology, bb_tile *tiles) {
    size_t count = 0;
    for (size_t i = 0; i < topology->grid.count; i++) {
        const bb_chunk *chunk = topology->grid.chunks[i].chunk;
        for (int32_t at = 0; at < BB_CHUNK_SIDE * BB_CHUNK_SIDE; at++) {
            const int32_t row = at / BB_CHUNK_SIDE;
            const int32_t column = at % BB_CHUNK_SIDE;
            const bb_cell *cell = &chunk->cells[row][column];
            if (bb_has_lanes(cell) && cell->half == 0) {
                if (tiles != NULL) {
                    tiles[count] =
                        bb_tile_of_cell(topology, cell, chunk->x + column, chunk->y + row);
                }
                count++;
            }
        }
    }
    return count;
}

static bb_status read_tiles(snapshot *shot) {
    const bb_layout *layout = NULL;
    const bb_status status = bb_get_layout(shot->simulation, &layout);
    if (status != BB_OK) {
        return status;
    }
    bb_tile *tiles = add_section(shot, BB_SECTION_TILES, list_tiles(&layout->topology, NULL));
    if (tiles == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    bb_sort_tiles(tiles, list_tiles(&layout->topology, tiles));
    return BB_OK;
}

/* What a bb_answers needs in order to grow. */
typedef struct growing_list {
    bb_answers answers;
    const bb_allocator *allocator;
    size_t size;
} growing_list;

static bool grow_list(bb_answers *answers) {
    const growing_list *list = answers->context;
    return bb_grow(list->allocator, &answers->records, &answers->capacity, answers->count + 1,
                   list->size);
}

static void start_list(growing_list *list, const snapshot *shot, bb_section section) {
    *list = (growing_list){{.make_room = grow_list, .context = list},
                           &shot->simulation->allocator,
                           bb_format_of(section)->size};
}

/* Makes the list a section. `status` is that of the call that filled it. */
static bb_status finish_list(const growing_list *list, snapshot *shot, bb_section section,
                             int (*compare)(const void *, const void *), bb_status status) {
    const bb_answers *answers = &list->answers;
    shot->blocks[section] = answers->records;
    shot->sections[section] = (bb_records){answers->records, answers->count};
    if (status == BB_OK && answers->count > 1) {
        qsort(answers->records, answers->count, list->size, compare);
    }
    return status == BB_OK && answers->dropped > 0 ? BB_OUT_OF_MEMORY : status;
}

static int compare_items(const void *left, const void *right) {
    const bb_item *a = left;
    const bb_item *b = right;
    if (a->y != b->y) {
        return a->y < b->y ? -1 : 1;
    }
    if (a->x != b->x) {
        return a->x < b->x ? -1 : 1;
    }
    return a->lane != b->lane ? a->lane - b->lane
                              : (a->offset > b->offset) - (a->offset < b->offset);
}

static bb_status read_items(snapshot *shot) {
    growing_list list;
    start_list(&list, shot, BB_SECTION_ITEMS);
    return finish_list(&list, shot, BB_SECTION_ITEMS, compare_items,
                       bb_read(shot->simulation, NULL, &list.answers));
}

/* Algorithms differ in what they keep of a timer that no longer holds anything up. */
static void clear_expired(uint64_t *ticks, size_t count, uint64_t now) {
    for (size_t i = 0; i < count; i++) {
        ticks[i] = ticks[i] > now + 1 ? ticks[i] : 0;
    }
}

static bb_status read_timers(snapshot *shot) {
    bb_simulation *simulation = shot->simulation;
    const size_t sources = 2 * shot->input->source_count;
    const size_t sinks = 2 * shot->input->sink_count;
    growing_list list;
    start_list(&list, shot, BB_SECTION_TILE_STATES);
    bb_belt_timers timers = {.source_ticks = add_section(shot, BB_SECTION_SOURCE_TICKS, sources),
                             .sink_ticks = add_section(shot, BB_SECTION_SINK_TICKS, sinks),
                             .tile_states = &list.answers};
    if (timers.source_ticks == NULL || timers.sink_ticks == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    const bb_status status =
        bb_note_change(simulation, simulation->algorithm.get_timers(simulation->state, &timers));
    clear_expired(timers.source_ticks, sources, simulation->tick);
    clear_expired(timers.sink_ticks, sinks, simulation->tick);
    shot->head.state.standing = timers.standing;
    return finish_list(&list, shot, BB_SECTION_TILE_STATES, bb_compare_tile_states, status);
}

static bb_status read_statuses(snapshot *shot) {
    const bb_transport_input *input = shot->input;
    bb_building_status *buildings =
        add_section(shot, BB_SECTION_BUILDING_STATUSES, input->building_count);
    bb_arm_status *arms = add_section(shot, BB_SECTION_ARM_STATUSES, input->arm_count);
    if (buildings == NULL || arms == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    /* These calls refuse an unused number, and leave its status as zeros. */
    for (uint32_t i = 0; i < input->building_count; i++) {
        bb_get_building(shot->simulation, i, &buildings[i]);
    }
    for (uint32_t i = 0; i < input->arm_count; i++) {
        bb_get_arm(shot->simulation, i, &arms[i]);
    }
    return BB_OK;
}

static bb_status read_building_parts(snapshot *shot) {
    const bb_building *buildings = shot->input->buildings;
    size_t port_count = 0;
    size_t amount_count = 0;
    for (size_t i = 0; i < shot->input->building_count; i++) {
        port_count += buildings[i].input_count + buildings[i].output_count;
        amount_count += buildings[i].recipe.ingredient_count + buildings[i].recipe.product_count;
    }
    bb_port *ports = add_section(shot, BB_SECTION_PORTS, port_count);
    bb_amount *amounts = add_section(shot, BB_SECTION_AMOUNTS, amount_count);
    if (ports == NULL || amounts == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < shot->input->building_count; i++) {
        const bb_recipe *recipe = &buildings[i].recipe;
        for (size_t port = 0; port < buildings[i].input_count + buildings[i].output_count; port++) {
            *ports++ = *bb_port_of(&buildings[i], port);
        }
        for (size_t kind = 0; kind < recipe->ingredient_count; kind++) {
            *amounts++ = recipe->ingredients[kind];
        }
        for (size_t kind = 0; kind < recipe->product_count; kind++) {
            *amounts++ = recipe->products[kind];
        }
    }
    return BB_OK;
}

/* Fills in the head, and the sections that the simulation has ready. */
static void read_settings(snapshot *shot) {
    const bb_simulation *simulation = shot->simulation;
    const bb_transport_input *input = shot->input;
    const bb_counters counters = bb_read_counters(simulation);
    shot->head = (bb_save_head){.tile_pixels = simulation->copy.world.tile_pixels,
                                .spacing = input->spacing,
                                .lanes = (uint8_t)input->lanes,
                                .insertion = (uint8_t)input->insertion,
                                .state = {.tick = simulation->tick,
                                          .totals = counters.totals,
                                          .handovers = counters.handovers}};
    bb_records *sections = shot->sections;
    sections[BB_SECTION_HEAD] = (bb_records){&shot->head, 1};
    const size_t done = bb_first_edit_after(input, simulation->tick);
    if (done < input->edit_count) {
        sections[BB_SECTION_EDITS] = (bb_records){&input->edits[done], input->edit_count - done};
    }
    sections[BB_SECTION_SOURCES] = (bb_records){input->sources, input->source_count};
    sections[BB_SECTION_SINKS] = (bb_records){input->sinks, input->sink_count};
    sections[BB_SECTION_BUILDINGS] = (bb_records){input->buildings, input->building_count};
    sections[BB_SECTION_ARMS] = (bb_records){input->arms, input->arm_count};
    for (size_t type = 0; type < BB_FIXTURE_TYPES; type++) {
        const bb_numbers *unused = &simulation->fixtures.unused[type];
        sections[BB_SECTION_UNUSED + type] = (bb_records){unused->values, unused->count};
    }
}

static bool can_save(const bb_algorithm *algorithm) {
    return algorithm->problem == BB_TRANSPORT && (algorithm->features & BB_FEATURE_SAVES) != 0 &&
           algorithm->get_timers != NULL && algorithm->get_layout != NULL &&
           algorithm->get_arm != NULL && algorithm->get_building != NULL;
}

bb_status bb_save(bb_simulation *simulation, bb_save_writer write, void *context) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    if (!can_save(&simulation->algorithm)) {
        return BB_UNSUPPORTED;
    }
    snapshot shot = {.simulation = simulation, .input = bb_fixtures(simulation)};
    read_settings(&shot);
    bb_status (*const readers[])(snapshot *) = {read_tiles, read_items, read_timers, read_statuses,
                                                read_building_parts};
    bb_status status = BB_OK;
    for (size_t i = 0; i < sizeof readers / sizeof readers[0] && status == BB_OK; i++) {
        status = readers[i](&shot);
    }
    if (status == BB_OK) {
        status = bb_write_sections(shot.sections, &simulation->allocator, write, context);
    }
    for (size_t i = 0; i < BB_SECTION_COUNT; i++) {
        bb_release(&simulation->allocator, shot.blocks[i]);
    }
    return status;
}
