#include "problems/transport/transport.h"

#include "scenario/layout.h"
#include "yaml/fields.h"

enum {
    X,
    Y,
    LANE,
    OFFSET,
    KIND
};

static const answer_column columns[] = {
    [X] = {.name = "x", .type = CELL_INTEGER, .identifies = true},
    [Y] = {.name = "y", .type = CELL_INTEGER, .identifies = true},
    [LANE] = {.name = "lane", .type = CELL_WORD, .identifies = true, .words = LANE_WORDS},
    [OFFSET] = {.name = "offset", .type = CELL_INTEGER, .identifies = true, .is_distance = true},
    [KIND] = {.name = "kind", .type = CELL_KIND},
    {0},
};

static const generator generators[] = {
    {"lines", "lines length belts feed drain edits", "Straight lines, each fed and drained",
     generate_lines},
    {"loops", "belts edits", "Closed rings of many sizes", generate_loops},
    {"factory", "belts arms edits", "A base with every kind of tile, partly backed up",
     generate_factory},
    {0},
};

static void prepare(scenario *scenario, error *error) {
    const node *root = scenario->root;
    scenario->details = arena_allocate(&scenario->arena, 1, sizeof(transport_details));
    bb_transport_input *input = &details_of(scenario)->input;
    *input = bb_default_transport_input();
    input->lanes = (uint32_t)as_integer(error, child(root, "lanes"), input->lanes, 1, 2);
    input->spacing = (int32_t)as_integer(error, child(root, "spacing"), input->spacing,
                                         BB_MIN_SPACING, BB_MAX_SPACING);
    input->insertion = (bb_insertion)as_choice(error, child(root, "insertion"), INSERTION_WORDS,
                                               (int32_t)input->insertion);
    number_arm_kinds(scenario, error);
}

static void check_something_moves(const scenario *scenario, error *error) {
    const bb_transport_input *input = scenario->world.transport;
    const bool has_stream = input->item_stream != NULL;
    /* Items to be spread have no stream if the layout is impossible, and the world's check reports
     * that. */
    const node *items = child(scenario->root, "items");
    if (scenario->object_count + input->source_count + input->building_count == 0 &&
        (has_stream || items == NULL || items->kind != NODE_MAP)) {
        fail_at(error, items != NULL ? items->place : scenario->root->place,
                "there are no items, so nothing would be checked; add `items`, `sources` or an S");
    }
}

static void load(scenario *scenario, error *error) {
    if (scenario->world.tile_count == 0) {
        fail_at(error, scenario->root->place,
                "there are no belts, so nothing would be checked; add a `map` or `generate`");
    }
    load_parts(scenario, error);
    load_calls(scenario, error);
    check_something_moves(scenario, error);
    check_transport_facts_form(scenario, error);
}

static place locate(const scenario *scenario, bb_input_part part, size_t index) {
    const transport_details *details = details_of(scenario);
    const part_list *const lists[BB_PART_ARM + 1] = {
        [BB_PART_ITEM] = &details->items, [BB_PART_SOURCE] = &details->sources,
        [BB_PART_SINK] = &details->sinks, [BB_PART_BUILDING] = &details->buildings,
        [BB_PART_EDIT] = &details->edits, [BB_PART_ARM] = &details->arms};
    const part_list *list = lists[part];
    return list != NULL && index < list->count ? list->places[index] : scenario->root->place;
}

static void to_cells(const void *record, cell *cells) {
    const bb_item *item = record;
    cells[X] = cell_of(item->x);
    cells[Y] = cell_of(item->y);
    cells[LANE] = cell_of(item->lane);
    cells[OFFSET] = cell_of(item->offset);
    cells[KIND] = cell_of(item->kind);
}

static void from_cells(const cell *cells, void *record) {
    *(bb_item *)record = (bb_item){.x = (int32_t)cells[X].value,
                                   .y = (int32_t)cells[Y].value,
                                   .offset = (int32_t)cells[OFFSET].value,
                                   .lane = (uint16_t)cells[LANE].value,
                                   .kind = (uint16_t)cells[KIND].value};
}

static bool add_items(void *answers, const bb_item *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bb_answers_add(answers, &items[i], sizeof items[i]);
    }
    return true;
}

static bb_status read_start(const bb_world *world, bb_answers *answers) {
    return bb_visit_items(world->transport, add_items, answers) ? BB_OK : BB_OUT_OF_MEMORY;
}

int compare_items(const void *left, const void *right) {
    const bb_item *a = left;
    const bb_item *b = right;
    if (a->y != b->y || a->x != b->x) {
        return a->y != b->y ? compare_numbers(a->y, b->y) : compare_numbers(a->x, b->x);
    }
    return a->lane != b->lane ? compare_numbers(a->lane, b->lane)
                              : compare_numbers(a->offset, b->offset);
}

extern const struct painter transport_painter;

const problem transport_problem = {
    .id = BB_TRANSPORT,
    .keys =
        LAYOUT_KEYS " speed lanes spacing insertion items sources sinks buildings arms edits calls",
    .inner_keys = "items.fill items.count items.gaps items.phase sources.every",
    .default_ticks = 600,
    .scenery = 1U << BB_TILE_WALL,
    .takes_marks = true,
    .generators = generators,
    .prepare = prepare,
    .load = load,
    .locate = locate,
    .calls_edit = true,
    .columns = columns,
    .to_cells = to_cells,
    .from_cells = from_cells,
    .compare = compare_items,
    .read_start = read_start,
    .laws = {[LAW_CONSERVATION] = "conservation",
             [LAW_MOTION] = "motion",
             [LAW_SPACING] = "spacing",
             [LAW_WRONG_KIND] = "wrong-kind",
             [LAW_IDLE] = "idle",
             [LAW_STALLED] = "stalled",
             [LAW_TOO_OFTEN] = "too-often",
             [LAW_OVER_RATE] = "over-rate",
             [LAW_UNDER_RATE] = "under-rate"},
    .compare_loosely = compare_items_loosely,
    .check_expect = check_transport_facts,
    .check_laws = check_transport_laws,
    .random_world = write_random_transport,
    .painter = &transport_painter,
    .export_world = export_transport,
    .screen = typical_screen,
    .is_on_screen = is_item_on_screen,
    .counts_handovers = true,
    .time_extras = time_transport_extras,
};
