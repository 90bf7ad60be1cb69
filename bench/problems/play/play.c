#include "problems/play/play.h"

#include "check/body_facts.h"
#include "external/export.h"
#include "scenario/bodies.h"
#include "scenario/changes.h"
#include "scenario/layout.h"
#include "util/number.h"

enum {
    BODY,
    X,
    Y,
    DX,
    DY,
    GROUND
};

static const answer_column columns[] = {
    [BODY] = {.name = "body", .type = CELL_INTEGER, .identifies = true},
    [X] = {.name = "x", .type = CELL_PIXELS},
    [Y] = {.name = "y", .type = CELL_PIXELS},
    [DX] = {.name = "dx", .type = CELL_PIXELS},
    [DY] = {.name = "dy", .type = CELL_PIXELS},
    [GROUND] = {.name = "ground", .type = CELL_FLAG, .has_law = true},
    {0},
};

static void to_cells(const void *record, cell *cells) {
    const bb_play_answer *answer = record;
    cells[BODY] = cell_of(answer->body);
    cells[X] = cell_of(answer->x);
    cells[Y] = cell_of(answer->y);
    cells[DX] = cell_of(answer->dx);
    cells[DY] = cell_of(answer->dy);
    cells[GROUND] = cell_of(answer->ground);
}

static void from_cells(const cell *cells, void *record) {
    *(bb_play_answer *)record = (bb_play_answer){.x = cells[X].value,
                                                 .y = cells[Y].value,
                                                 .body = (uint32_t)cells[BODY].value,
                                                 .dx = (int32_t)cells[DX].value,
                                                 .dy = (int32_t)cells[DY].value,
                                                 .ground = (uint32_t)cells[GROUND].value};
}

static int by_body(const void *a, const void *b) {
    return compare_numbers(((const bb_play_answer *)a)->body, ((const bb_play_answer *)b)->body);
}

static void export_level(exporter *self) {
    const bb_world *world = &self->scenario->world;
    const bb_play_input *input = world->play;
    fprintf(self->out, ",\n  \"gravity\": %s,\n  \"max_fall\": %s,\n  \"climb\": %d",
            format_pixels(input->gravity).text, format_pixels(input->max_fall).text, input->climb);
    open_json_list(self, "shapes");
    for (size_t i = 0; i < input->shape_count; i++) {
        next_json_entry(self);
        fputc('{', self->out);
        export_bitmap(self, &input->shapes[i]);
    }
    close_json_list(self);
}

static void export_shape_of_tile(const exporter *self, size_t tile) {
    fprintf(self->out, "\"shape\": %u, ", self->scenario->world.play->tile_shapes[tile]);
}

extern const struct painter play_painter;

const problem play_problem = {
    .id = BB_PLAY,
    .keys = LAYOUT_KEYS " bodies gravity max_fall climb " CHANGE_KEYS,
    .inner_keys = BODY_INNER_KEYS,
    .default_ticks = 60,
    .scenery = ~(1U << BB_TILE_WALL),
    .wall_shapes = &play_wall_shapes,
    .whole_pixels = true,
    .generators = play_generators,
    .prepare = play_prepare,
    .load = play_load,
    .changes = &play_changes,
    .columns = columns,
    .to_cells = to_cells,
    .from_cells = from_cells,
    .compare = by_body,
    .laws = {MOVE_LAW_NAMES, [LAW_SPEED] = "speed", [LAW_GROUND] = "ground"},
    .terrain_of = play_terrain,
    .check_expect = check_body_facts,
    .compare_loosely = compare_characters_loosely,
    .random_world = play_random_world,
    .painter = &play_painter,
    .export_tile = export_shape_of_tile,
    .export_world = export_level,
};
