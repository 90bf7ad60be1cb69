#include "shapes/state.h"

void *bb_shapes_state_create(const bb_world *world, const bb_options *options, size_t state_size) {
    bb_shapes_state *common = bb_allocate(&options->allocator, 1, state_size);
    if (common == NULL) {
        return NULL;
    }
    *common =
        (bb_shapes_state){.allocator = options->allocator, .world = world, .input = world->shapes};
    common->bodies = bb_allocate(&common->allocator, world->body_count, sizeof *common->bodies);
    common->answers = bb_allocate(&common->allocator, world->body_count, sizeof *common->answers);
    if (common->bodies == NULL || common->answers == NULL) {
        bb_shapes_state_destroy(common);
        return NULL;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        common->bodies[i] = bb_start_mover(&world->bodies[i]);
    }
    return common;
}

static void paint_strokes_due(bb_shapes_state *common, bb_terrain_calls terrain) {
    const bb_shapes_input *input = common->input;
    while (common->strokes_done < input->stroke_count &&
           input->strokes[common->strokes_done].tick == common->tick) {
        const bb_stroke *stroke = &input->strokes[common->strokes_done++];
        const bb_stamp brush = {stroke->sprite, stroke->x - input->terrain_x,
                                stroke->y - input->terrain_y};
        terrain.paint(common, brush, stroke->erase);
    }
}

static void move_and_touch(bb_shapes_state *common, bb_terrain_calls terrain) {
    const bb_shapes_input *input = common->input;
    common->answer_count = 0;
    for (uint32_t body = 0; body < common->world->body_count; body++) {
        bb_mover *mover = &common->bodies[body];
        bb_move(mover, input->edges);
        const bb_stamp stamp = {input->body_sprites[body],
                                bb_floor_div(mover->box.x, BB_UNITS_PER_PIXEL) - input->terrain_x,
                                bb_floor_div(mover->box.y, BB_UNITS_PER_PIXEL) - input->terrain_y};
        const bb_shapes_answer contact = terrain.touch(common, stamp);
        if (contact.pixels != 0) {
            common->answers[common->answer_count++] = (bb_shapes_answer){
                body, contact.pixels, contact.x + input->terrain_x, contact.y + input->terrain_y};
        }
    }
    common->found += common->answer_count;
}

void bb_shapes_state_step(void *state, uint32_t ticks, bb_terrain_calls terrain) {
    bb_shapes_state *common = state;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        common->tick++;
        paint_strokes_due(common, terrain);
        move_and_touch(common, terrain);
    }
}

bb_status bb_shapes_state_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_shapes_state *common = state;
    for (size_t i = 0; i < common->answer_count; i++) {
        bb_answers_add(answers, &common->answers[i], sizeof common->answers[i]);
    }
    return BB_OK;
}

void bb_shapes_state_counters(const void *state, bb_counters *counters) {
    const bb_shapes_state *common = state;
    counters->totals.found = common->found;
    counters->checks = common->checks;
    bb_count_motion(common->world, common->input->edges, common->tick, counters);
}

void bb_shapes_state_destroy(void *state) {
    bb_shapes_state *common = state;
    const bb_allocator allocator = common->allocator;
    bb_release(&allocator, common->bodies);
    bb_release(&allocator, common->answers);
    bb_release(&allocator, common);
}
