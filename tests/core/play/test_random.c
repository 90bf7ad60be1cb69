/* Random worlds whose bodies change, against the oracle and against their own mirror images. */
#include "core/play/play_scene.h"
#include "play/algorithms.h"
#include "play/state.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    TICKS = 40,
    NUMBERS = 2 * PLAY_BODIES,
};

static play_scene scene, mirror;

/* The environment can ask for a longer run. */
static uint64_t world_count(void) {
    const char *asked = getenv("PLAY_WORLDS");
    return asked != NULL ? strtoull(asked, NULL, 10) : 400;
}

static bb_simulation *start(const bb_algorithm *algorithm, const play_scene *of) {
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(algorithm, &of->world, NULL, &simulation), BB_OK);
    return simulation;
}

/* A mirrored x depends on the width, so a change sets both of those or neither. */
static bb_body_change random_change(const bb_simulation *oracle, bb_random *random) {
    static const uint16_t fields[] = {BB_FIELD_DX,
                                      BB_FIELD_DX,
                                      BB_FIELD_DY,
                                      BB_MOVE_FIELDS,
                                      BB_FIELD_Y,
                                      BB_FIELD_H,
                                      BB_FIELD_X | BB_FIELD_W};
    bb_body_change change = {.number = (uint32_t)bb_random_below(random, NUMBERS)};
    change.body = random_play_body(&scene, random);
    change.fields = fields[bb_random_below(random, LENGTH(fields))];
    if (bb_get_body(oracle, change.number, &(bb_body_state){0}) != BB_OK) {
        change.action = BB_ADD_BODY;
    } else if (bb_random_percent(random, 15)) {
        change.action = BB_REMOVE_BODY;
    }
    return change;
}

/* Fills in the answers by number, with zeros for free numbers. */
static void read_by_number(const bb_simulation *simulation, bool mirrored, bb_play_answer *out) {
    bb_play_answer records[NUMBERS];
    bb_answers answers = {.records = records, .capacity = NUMBERS};
    assert_int_equal(bb_read(simulation, NULL, &answers), BB_OK);
    assert_int_equal(answers.count, bb_read_counters(simulation).objects);
    memset(out, 0, sizeof records);
    for (size_t i = 0; i < answers.count; i++) {
        bb_body_state body;
        assert_int_equal(bb_get_body(simulation, records[i].body, &body), BB_OK);
        assert_true(body.x == records[i].x && body.y == records[i].y);
        records[i].x = mirrored ? -body.x - body.w : body.x;
        records[i].dx *= mirrored ? -1 : 1;
        out[records[i].body] = records[i];
    }
}

/* Returns the first tick at which the algorithm differs from the oracle, or 0. With `mirrored`, the
 * algorithm runs in the mirror image of the oracle's world. */
static uint32_t first_difference(const bb_algorithm *algorithm, uint64_t seed, bool mirrored) {
    bb_random random = bb_seed_random(seed, 0);
    bb_random same = random;
    random_play_scene(&scene, &random, false);
    random_play_scene(&mirror, &same, mirrored);
    bb_simulation *oracle = start(bb_algorithm_at(BB_PLAY, 0), &scene);
    bb_simulation *other = start(algorithm, &mirror);
    uint32_t found = 0;
    for (uint32_t tick = 1; tick <= TICKS && found == 0; tick++) {
        while (bb_random_percent(&random, 40)) {
            bb_body_change change = random_change(oracle, &random);
            assert_int_equal(bb_change_bodies(oracle, &change, 1), BB_OK);
            change.body = mirrored ? mirrored_body(change.body) : change.body;
            assert_int_equal(bb_change_bodies(other, &change, 1), BB_OK);
        }
        const uint32_t ticks = tick % 10 == 0 ? 3 : 1;
        assert_int_equal(bb_step(oracle, ticks), BB_OK);
        assert_int_equal(bb_step(other, ticks), BB_OK);
        bb_play_answer expected[NUMBERS];
        bb_play_answer got[NUMBERS];
        read_by_number(oracle, false, expected);
        read_by_number(other, mirrored, got);
        const bool agree = memcmp(expected, got, sizeof got) == 0 &&
                           bb_read_counters(oracle).moved == bb_read_counters(other).moved;
        found = agree ? 0 : tick;
    }
    bb_destroy(oracle);
    bb_destroy(other);
    return found;
}

static void assert_agrees(const bb_algorithm *algorithm, uint64_t worlds, bool mirrored) {
    for (uint64_t seed = 0; seed < worlds; seed++) {
        const uint32_t tick = first_difference(algorithm, seed, mirrored);
        if (tick != 0) {
            fail_msg("seed %llu: %s differs at tick %u", (unsigned long long)seed, algorithm->name,
                     tick);
        }
    }
}

static void exact_algorithms_agree_with_the_oracle(void **state) {
    (void)state;
    for (size_t i = 1; bb_algorithm_at(BB_PLAY, i)->promise == BB_EXACT; i++) {
        assert_agrees(bb_algorithm_at(BB_PLAY, i), world_count(), false);
    }
}

static bb_status create_portable(const bb_world *world, const bb_options *options, void **state) {
    return bb_create_bit_window(world, options, BB_PORTABLE_PATH, state);
}

static void the_portable_path_agrees_with_the_oracle(void **state) {
    (void)state;
    bb_algorithm portable = bb_play_bit_window;
    portable.create = create_portable;
    assert_agrees(&portable, world_count() / 2, false);
}

static void a_mirrored_world_gives_the_mirror_image(void **state) {
    (void)state;
    for (size_t i = 0; bb_algorithm_at(BB_PLAY, i)->promise == BB_EXACT; i++) {
        assert_agrees(bb_algorithm_at(BB_PLAY, i), world_count() / 4, true);
    }
}

/* No call can put a body this far away, and falling there would take too long, so this reaches into
 * the state. Each distance is one at which 32-bit pixels or cells could wrap round to the level. */
static void run_far_away(const bb_algorithm *algorithm, int64_t pixels, bb_play_answer *out) {
    bb_options options = bb_default_options();
    options.allocator = bb_default_allocator();
    void *state = NULL;
    assert_int_equal(algorithm->create(&scene.world, &options, &state), BB_OK);
    bb_character *bodies = ((bb_play_state *)state)->bodies;
    for (size_t i = 0; i < scene.world.body_count; i++) {
        *(i % 2 == 0 ? &bodies[i].x : &bodies[i].y) += pixels * BB_UNITS_PER_PIXEL;
    }
    bb_answers answers = {.records = out, .capacity = PLAY_BODIES};
    assert_int_equal(algorithm->step(state, TICKS), BB_OK);
    assert_int_equal(algorithm->read(state, NULL, &answers), BB_OK);
    assert_int_equal(answers.count, scene.world.body_count);
    algorithm->destroy(state);
}

static void bodies_far_away_agree_with_the_oracle(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 28; seed++) {
        bb_random random = bb_seed_random(seed, 2);
        random_play_scene(&scene, &random, false);
        const int64_t pixels = (seed % 2 == 0 ? 1 : -1) * (INT64_C(1) << (28 + seed / 2));
        bb_play_answer expected[PLAY_BODIES];
        run_far_away(bb_algorithm_at(BB_PLAY, 0), pixels, expected);
        for (size_t i = 1; bb_algorithm_at(BB_PLAY, i)->promise == BB_EXACT; i++) {
            bb_play_answer got[PLAY_BODIES];
            run_far_away(bb_algorithm_at(BB_PLAY, i), pixels, got);
            assert_memory_equal(got, expected, scene.world.body_count * sizeof *got);
        }
    }
}

static void these_worlds_catch_the_flawed_algorithms(void **state) {
    (void)state;
    const char *const names[] = {"axis-split", "corner-probes"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        uint32_t caught = 0;
        for (uint64_t seed = 0; seed < 20; seed++) {
            caught +=
                first_difference(bb_find_algorithm(BB_PLAY, names[i], NULL), seed, false) != 0;
        }
        assert_true(caught >= 10);
    }
}

static void the_lone_mover_agrees_with_the_oracle(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        bb_random random = bb_seed_random(seed, 1);
        random_play_scene(&scene, &random, false);
        scene.world.body_count = 1;
        const bb_body *body = &scene.bodies[0];
        bb_character character = {body->x, body->y, body->w, body->h, body->dx, body->dy, 0, 0};
        const bb_tile_map map = {scene.world.tile_pixels, play_scene_pixels, &scene};
        bb_simulation *oracle = start(bb_algorithm_at(BB_PLAY, 0), &scene);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            bb_play_answer expected[NUMBERS];
            bb_play_answer got;
            assert_int_equal(bb_step(oracle, 1), BB_OK);
            read_by_number(oracle, false, expected);
            assert_int_equal(bb_move_character(&scene.input, &map, &character, &got), BB_OK);
            assert_memory_equal(&got, expected, sizeof got);
        }
        bb_destroy(oracle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_algorithms_agree_with_the_oracle),
        cmocka_unit_test(the_portable_path_agrees_with_the_oracle),
        cmocka_unit_test(a_mirrored_world_gives_the_mirror_image),
        cmocka_unit_test(bodies_far_away_agree_with_the_oracle),
        cmocka_unit_test(these_worlds_catch_the_flawed_algorithms),
        cmocka_unit_test(the_lone_mover_agrees_with_the_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
