#include "shapes/state.h"

void *bb_shapes_state_create(const bb_world *world, const bb_options *options, size_t state_size) {
    bb_shapes_state *common = bb_allocate(&options->allocator, 1, state_size);
    if (common == NULL) {
        return NULL;
    }
    common->move = bb_movers_move;
    common->input = world->shapes;
    if (!bb_movers_init(&common->movers, world, &options->allocator)) {
        bb_shapes_state_destroy(common);
        return NULL;
    }
    return common;
}

static void paint_strokes_due(bb_shapes_state *common, bb_terrain_calls terrain) {
    const bb_shapes_input *input = common->input;
    while (common->strokes_done < input->stroke_count &&
           input->strokes[common->strokes_done].tick == common->movers.tick) {
        const bb_stroke *stroke = &input->strokes[common->strokes_done++];
        const bb_stamp brush = {stroke->sprite, stroke->x - input->terrain_x,
                                stroke->y - input->terrain_y};
        terrain.paint(common, brush, stroke->erase);
    }
}

static void touch_terrain(bb_shapes_state *common, bb_terrain_calls terrain) {
    const bb_shapes_input *input = common->input;
    common->answer_count = 0;
    for (uint32_t slot = 0; slot < common->movers.count; slot++) {
        const bb_mover *mover = &common->movers.bodies[slot];
        const bb_stamp stamp = {common->movers.sprites[slot],
                                bb_floor_div(mover->box.x, BB_UNITS_PER_PIXEL) - input->terrain_x,
                                bb_floor_div(mover->box.y, BB_UNITS_PER_PIXEL) - input->terrain_y};
        const bb_shapes_answer contact = terrain.touch(common, stamp);
        if (contact.pixels != 0) {
            common->answers[common->answer_count++] =
                (bb_shapes_answer){common->movers.numbers[slot], contact.pixels,
                                   contact.x + input->terrain_x, contact.y + input->terrain_y};
        }
    }
    common->found += common->answer_count;
}

bb_status bb_shapes_state_step(void *state, uint32_t ticks, bb_terrain_calls terrain) {
    bb_shapes_state *common = state;
    if (!bb_reserve(&common->movers.allocator, &common->answers, &common->answer_capacity,
                    common->movers.count, sizeof *common->answers)) {
        return BB_OUT_OF_MEMORY;
    }
    for (uint32_t tick = 0; tick < ticks; tick++) {
        common->move(&common->movers);
        paint_strokes_due(common, terrain);
        touch_terrain(common, terrain);
    }
    return BB_OK;
}

bb_status bb_shapes_state_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_shapes_state *common = state;
    bb_answers_add_all(answers, common->answers, common->answer_count, sizeof *common->answers);
    return BB_OK;
}

void bb_shapes_state_counters(const void *state, bb_counters *counters) {
    const bb_shapes_state *common = state;
    counters->totals.found = common->found;
    counters->checks = common->checks;
    bb_movers_count(&common->movers, counters);
}

void bb_shapes_state_destroy(void *state) {
    bb_shapes_state *common = state;
    const bb_allocator allocator = common->movers.allocator;
    bb_movers_free(&common->movers);
    bb_release(&allocator, common->answers);
    bb_release(&allocator, common);
}
