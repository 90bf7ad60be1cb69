#include "shapes/stage.h"

void *bb_stage_create(const bb_world *world, const bb_options *options, size_t state_size) {
    bb_stage *stage = bb_allocate(&options->allocator, 1, state_size);
    if (stage == NULL) {
        return NULL;
    }
    *stage = (bb_stage){.allocator = options->allocator, .world = world, .input = world->shapes};
    stage->bodies = bb_allocate(&stage->allocator, world->body_count, sizeof *stage->bodies);
    stage->answers = bb_allocate(&stage->allocator, world->body_count, sizeof *stage->answers);
    if (stage->bodies == NULL || stage->answers == NULL) {
        bb_stage_destroy(stage);
        return NULL;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        stage->bodies[i] = bb_start_mover(&world->bodies[i], stage->input->edges);
    }
    return stage;
}

static void paint_strokes_due(bb_stage *stage, bb_terrain_calls terrain) {
    const bb_shapes_input *input = stage->input;
    while (stage->strokes_done < input->stroke_count &&
           input->strokes[stage->strokes_done].tick == stage->tick) {
        const bb_stroke *stroke = &input->strokes[stage->strokes_done++];
        const bb_stamp brush = {stroke->sprite, stroke->x - input->terrain_x,
                                stroke->y - input->terrain_y};
        terrain.paint(stage, brush, stroke->erase);
    }
}

static void move_and_touch(bb_stage *stage, bb_terrain_calls terrain) {
    const bb_shapes_input *input = stage->input;
    stage->answer_count = 0;
    for (uint32_t body = 0; body < stage->world->body_count; body++) {
        bb_mover *mover = &stage->bodies[body];
        bb_move(mover, input->edges);
        const bb_stamp stamp = {input->body_sprites[body],
                                bb_floor_div(mover->box.x, BB_UNITS_PER_PIXEL) - input->terrain_x,
                                bb_floor_div(mover->box.y, BB_UNITS_PER_PIXEL) - input->terrain_y};
        const bb_shapes_answer contact = terrain.touch(stage, stamp);
        if (contact.pixels != 0) {
            stage->answers[stage->answer_count++] = (bb_shapes_answer){
                body, contact.pixels, contact.x + input->terrain_x, contact.y + input->terrain_y};
        }
    }
    stage->found += stage->answer_count;
}

void bb_stage_step(void *state, uint32_t ticks, bb_terrain_calls terrain) {
    bb_stage *stage = state;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        stage->tick++;
        paint_strokes_due(stage, terrain);
        move_and_touch(stage, terrain);
    }
}

bb_status bb_stage_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_stage *stage = state;
    for (size_t i = 0; i < stage->answer_count; i++) {
        bb_answers_add(answers, &stage->answers[i], sizeof stage->answers[i]);
    }
    return BB_OK;
}

void bb_stage_counters(const void *state, bb_counters *counters) {
    const bb_stage *stage = state;
    counters->totals.found = stage->found;
    counters->checks = stage->checks;
    bb_count_motion(stage->world, stage->input->edges, stage->tick, counters);
}

void bb_stage_destroy(void *state) {
    bb_stage *stage = state;
    const bb_allocator allocator = stage->allocator;
    bb_release(&allocator, stage->bodies);
    bb_release(&allocator, stage->answers);
    bb_release(&allocator, stage);
}
