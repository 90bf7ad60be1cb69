#include "problems/play/play.h"

#include "check/body_facts.h"
#include "scenario/bodies.h"
#include "yaml/fields.h"

#include <math.h>

static int32_t as_fall(error *error, const node *value, int32_t fallback) {
    as_real(error, value, 0, 0, BB_MAX_PLAY_PIXELS);
    return as_length(error, value, fallback);
}

void play_prepare(scenario *scenario, error *error) {
    const node *root = scenario->root;
    play_level *level = arena_allocate(&scenario->arena, 1, sizeof *level);
    bb_play_input *input = &level->input;
    *input = bb_default_play_input();
    input->gravity = as_fall(error, child(root, "gravity"), input->gravity);
    input->max_fall = as_fall(error, child(root, "max_fall"), input->max_fall);
    input->climb = (int32_t)as_integer(error, child(root, "climb"), input->climb, 0, BB_MAX_CLIMB);
    level->steer = (uint32_t)as_integer(error, child(root, "steer"), 0, 0, MAX_TICKS);
    scenario->details = level;
    scenario->world.play = input;
    add_built_in_shapes(scenario);
}

static void list_tile_shapes(scenario *scenario) {
    const bb_world *world = &scenario->world;
    uint32_t *shapes = arena_allocate(&scenario->arena, world->tile_count, sizeof *shapes);
    for (size_t i = 0; i < world->tile_count; i++) {
        shapes[i] = world->tiles[i].filter;
    }
    ((play_level *)scenario->details)->input.tile_shapes = shapes;
}

/* Under gravity, a group that names no `angle` runs left or right at its speed. */
static void start_groups_running(scenario *scenario) {
    for (size_t i = 0; i < scenario->group_count; i++) {
        const body_group *group = &scenario->groups[i];
        if (child(group->entry, "count") == NULL || child(group->entry, "angle") != NULL) {
            continue;
        }
        for (size_t number = group->first; number < group->first + group->count; number++) {
            bb_body *body = &scenario->bodies[number];
            const int64_t squared = (int64_t)body->dx * body->dx + (int64_t)body->dy * body->dy;
            body->dx = (int32_t)llround(sqrt((double)squared)) * (body->dx < 0 ? -1 : 1);
            body->dy = 0;
        }
    }
}

void play_load(scenario *scenario, error *error) {
    if (scenario->world.tile_count == 0) {
        fail_at(error, scenario->root->place,
                "there are no walls, so nothing would be checked; add a `map` or `generate`");
    }
    list_tile_shapes(scenario);
    if (load_bodies(scenario, &(body_rules){.moving = true}, error)) {
        if (scenario->world.play->gravity > 0) {
            start_groups_running(scenario);
        }
        check_body_facts_form(scenario, error);
    }
}
