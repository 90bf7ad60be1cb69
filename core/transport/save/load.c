/* bb_load: makes a world of a file's sections, which then passes the same check as any other. */
#include "base/problem.h"
#include "base/simulation_state.h"
#include "transport/save/file.h"

static bb_status check_counts(const bb_saved_game *game, bb_world_report *report) {
    const size_t *counts = game->counts;
    uint64_t ports = 0;
    uint64_t amounts = 0;
    const bb_building *buildings = game->records[BB_SECTION_BUILDINGS];
    for (size_t i = 0; i < counts[BB_SECTION_BUILDINGS]; i++) {
        ports += buildings[i].input_count + buildings[i].output_count;
        amounts += buildings[i].recipe.ingredient_count + buildings[i].recipe.product_count;
    }
    const struct {
        bb_section section;
        uint64_t count;
    } needed[] = {
        {BB_SECTION_HEAD, 1},
        {BB_SECTION_PORTS, ports},
        {BB_SECTION_AMOUNTS, amounts},
        {BB_SECTION_SOURCE_TICKS, 2 * counts[BB_SECTION_SOURCES]},
        {BB_SECTION_SINK_TICKS, 2 * counts[BB_SECTION_SINKS]},
        {BB_SECTION_BUILDING_STATUSES, counts[BB_SECTION_BUILDINGS]},
        {BB_SECTION_ARM_STATUSES, counts[BB_SECTION_ARMS]},
    };
    for (size_t i = 0; i < sizeof needed / sizeof needed[0]; i++) {
        if (counts[needed[i].section] != needed[i].count) {
            return bb_reject(report, BB_PART_WORLD, 0, "the saved game has too many or too few %s",
                             bb_format_of(needed[i].section)->name);
        }
    }
    return BB_OK;
}

static void link_buildings(bb_saved_game *game) {
    bb_building *buildings = game->records[BB_SECTION_BUILDINGS];
    const bb_port *ports = game->records[BB_SECTION_PORTS];
    const bb_amount *amounts = game->records[BB_SECTION_AMOUNTS];
    for (size_t i = 0; i < game->counts[BB_SECTION_BUILDINGS]; i++) {
        bb_building *building = &buildings[i];
        bb_recipe *recipe = &building->recipe;
        /* An unused number's entry stays all zeros. */
        if (building->buffer != 0) {
            building->inputs = ports;
            building->outputs = ports + building->input_count;
            recipe->ingredients = amounts;
            recipe->products = amounts + recipe->ingredient_count;
        }
        ports += building->input_count + building->output_count;
        amounts += recipe->ingredient_count + recipe->product_count;
    }
}

static bb_transport_input input_of(bb_saved_game *game) {
    void *const *records = game->records;
    const size_t *counts = game->counts;
    bb_save_head *head = records[BB_SECTION_HEAD];
    head->state.source_ticks = records[BB_SECTION_SOURCE_TICKS];
    head->state.sink_ticks = records[BB_SECTION_SINK_TICKS];
    head->state.buildings = records[BB_SECTION_BUILDING_STATUSES];
    head->state.arms = records[BB_SECTION_ARM_STATUSES];
    head->state.tile_states = records[BB_SECTION_TILE_STATES];
    head->state.tile_state_count = counts[BB_SECTION_TILE_STATES];
    link_buildings(game);

    bb_transport_input input = bb_default_transport_input();
    input.lanes = head->lanes;
    input.spacing = head->spacing;
    input.insertion = (bb_insertion)head->insertion;
    for (bb_fixture_type type = BB_FIXTURE_SOURCE; type <= BB_FIXTURE_ARM; type++) {
        bb_set_fixtures(&input, type, records[BB_SECTION_SOURCES + type],
                        counts[BB_SECTION_SOURCES + type]);
    }
    input.edits = records[BB_SECTION_EDITS];
    input.edit_count = counts[BB_SECTION_EDITS];
    input.items = records[BB_SECTION_ITEMS];
    input.item_count = counts[BB_SECTION_ITEMS];
    input.resume = &head->state;
    return input;
}

static bool is_all_zeros(const char *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* Checks that the list names each unused number once, and that their entries are all zeros. */
static bb_status check_unused(const bb_saved_game *game, const bb_transport_input *input,
                              bb_fixture_type type, const bb_allocator *allocator,
                              bb_world_report *report) {
    const size_t limit = bb_fixture_limit(input, type);
    bool *listed = bb_allocate(allocator, limit, sizeof *listed);
    if (listed == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    const uint32_t *unused = game->records[BB_SECTION_UNUSED + type];
    bool ok = true;
    for (size_t i = 0; i < game->counts[BB_SECTION_UNUSED + type] && ok; i++) {
        ok = unused[i] < limit && !listed[unused[i]];
        if (ok) {
            listed[unused[i]] = true;
        }
    }
    const char *entries = game->records[BB_SECTION_SOURCES + type];
    const size_t size = bb_format_of((bb_section)(BB_SECTION_SOURCES + type))->size;
    for (size_t i = 0; i < limit && ok; i++) {
        ok = listed[i] ? is_all_zeros(entries + i * size, size) : bb_fixture_exists(input, type, i);
    }
    bb_release(allocator, listed);
    return ok ? BB_OK
              : bb_reject(report, BB_PART_WORLD, 0, "the saved game's %s do not match those in use",
                          bb_format_of((bb_section)(BB_SECTION_UNUSED + type))->name);
}

static bb_status check_support(const bb_algorithm *given, bb_world_report *report) {
    bb_algorithm algorithm;
    if (!bb_copy_algorithm(&algorithm, given) || algorithm.problem != BB_TRANSPORT) {
        return bb_reject(report, BB_PART_WORLD, 0, "the algorithm is not one for transport");
    }
    const uint32_t lacking = report->features & ~algorithm.features;
    if (lacking == 0) {
        return BB_OK;
    }
    bb_reject(report, BB_PART_WORLD, 0, "the algorithm lacks the feature %s",
              bb_feature_name((bb_feature)(lacking & -lacking)));
    return BB_UNSUPPORTED;
}

static bb_status restore_unused(bb_simulation *simulation, const bb_saved_game *game) {
    for (size_t type = 0; type < BB_FIXTURE_TYPES; type++) {
        const uint32_t *unused = game->records[BB_SECTION_UNUSED + type];
        for (size_t i = 0; i < game->counts[BB_SECTION_UNUSED + type]; i++) {
            if (!bb_numbers_add(&simulation->allocator, &simulation->fixtures.unused[type],
                                unused[i])) {
                return BB_OUT_OF_MEMORY;
            }
        }
    }
    return BB_OK;
}

/* Whatever the status, `*simulation` is NULL or must be destroyed. */
static bb_status resume(const bb_algorithm *algorithm, bb_saved_game *game,
                        const bb_options *options, bb_simulation **simulation,
                        bb_world_report *report) {
    bb_status status = check_counts(game, report);
    if (status != BB_OK) {
        return status;
    }
    const bb_transport_input input = input_of(game);
    const bb_save_head *head = game->records[BB_SECTION_HEAD];
    bb_world world = bb_default_world(BB_TRANSPORT);
    world.tile_pixels = head->tile_pixels;
    world.tiles = game->records[BB_SECTION_TILES];
    world.tile_count = game->counts[BB_SECTION_TILES];
    world.transport = &input;
    for (bb_fixture_type type = BB_FIXTURE_SOURCE; type <= BB_FIXTURE_ARM && status == BB_OK;
         type++) {
        status = check_unused(game, &input, type, &options->allocator, report);
    }
    if (status == BB_OK) {
        status = bb_check_world(&world, &options->allocator, report);
    }
    if (status == BB_OK) {
        status = check_support(algorithm, report);
    }
    if (status == BB_OK) {
        status = bb_create_unchecked(algorithm, &world, options, simulation);
    }
    return status == BB_OK ? restore_unused(*simulation, game) : status;
}

static bb_status load(const bb_algorithm *algorithm, const void *bytes, size_t size,
                      const bb_options *given_options, bb_simulation **simulation,
                      bb_world_report *report) {
    bb_options options;
    if (!bb_copy_options(&options, given_options)) {
        return BB_BAD_INPUT;
    }
    options.allocator = bb_allocator_or_default(&options.allocator);
    bb_saved_game *game = NULL;
    bb_status status = bb_read_sections(bytes, size, &options.allocator, &game, report);
    if (status != BB_OK) {
        return status;
    }
    bb_simulation *made = NULL;
    status = resume(algorithm, game, &options, &made, report);
    if (status != BB_OK) {
        bb_destroy(made);
        bb_release(&options.allocator, game);
        return status;
    }
    made->loaded = game;
    *simulation = made;
    return BB_OK;
}

bb_status bb_load(const bb_algorithm *algorithm, const void *bytes, size_t size,
                  const bb_options *options, bb_simulation **simulation, bb_world_report *report) {
    bb_world_report unused;
    report = report != NULL ? report : &unused;
    *report = (bb_world_report){0};
    *simulation = NULL;
    const bb_status status = load(algorithm, bytes, size, options, simulation, report);
    if (status != BB_OK && report->message[0] == '\0') {
        bb_reject(report, BB_PART_WORLD, 0, "%s",
                  status == BB_BAD_INPUT ? "the options are not valid" : bb_status_text(status));
    }
    return status;
}
