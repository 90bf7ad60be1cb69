/* The calls that change bodies: what they accept, what they refuse, and what a refusal leaves. */
#include "internal/motion.h"
#include "internal/random.h"
#include "support/testing.h"

#include <beltbench/beltbench.h>

#define BOX(left, top, side)                                                                       \
    { left, top, side, side, 0, 0, BB_DEFAULT_LAYER, BB_DEFAULT_MASK }

enum {
    NUMBERS_SEEN = 8
};

static const bb_body bodies[] = {BOX(0, 0, 10), BOX(5, 5, 10), BOX(50, 50, 30)};
static const bb_edges edges = {100, 100};
static const bb_edges no_edges = {0, 0};

static const bb_algorithm *oracle(void) {
    return bb_algorithm_at(BB_PAIRS, 0);
}

static bb_simulation *start_with(const bb_algorithm *algorithm, bb_edges its_edges,
                                 const bb_body *three) {
    bb_pairs_input input = bb_default_pairs_input();
    input.edges = its_edges;
    bb_world world = bb_default_world(BB_PAIRS);
    world.pairs = &input;
    world.bodies = three;
    world.body_count = 3;
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(algorithm, &world, NULL, &simulation), BB_OK);
    return simulation;
}

static bb_simulation *start(const bb_algorithm *algorithm, bb_edges its_edges) {
    return start_with(algorithm, its_edges, bodies);
}

static bb_body_state body_of(const bb_simulation *simulation, uint32_t number) {
    bb_body_state body = {0};
    assert_int_equal(bb_get_body(simulation, number, &body), BB_OK);
    return body;
}

static void assert_same_bodies(const bb_simulation *a, const bb_simulation *b) {
    for (uint32_t number = 0; number < NUMBERS_SEEN; number++) {
        bb_body_state first = {0};
        bb_body_state second = {0};
        assert_int_equal(bb_get_body(a, number, &first), bb_get_body(b, number, &second));
        assert_memory_equal(&first, &second, sizeof first);
    }
}

static uint32_t add(bb_simulation *simulation) {
    uint32_t number = UINT32_MAX;
    assert_int_equal(bb_add_body(simulation, &bodies[0], &number), BB_OK);
    return number;
}

static void numbers_stay_put_and_the_lowest_free_one_is_used(void **state) {
    (void)state;
    for (size_t i = 0; bb_algorithm_at(BB_PAIRS, i) != NULL; i++) {
        bb_simulation *simulation = start(bb_algorithm_at(BB_PAIRS, i), edges);
        assert_int_equal(bb_get_body(simulation, 3, &(bb_body_state){0}), BB_BAD_INPUT);
        assert_int_equal(bb_remove_body(simulation, 0), BB_OK);
        assert_int_equal(bb_get_body(simulation, 0, &(bb_body_state){0}), BB_BAD_INPUT);
        assert_int_equal(body_of(simulation, 2).w, 30);
        const bb_body_change far = {.number = 4, .action = BB_ADD_BODY, .body = BOX(70, 70, 1)};
        assert_int_equal(bb_change_bodies(simulation, &far, 1), BB_OK);
        assert_int_equal(bb_step(simulation, 1), BB_OK);
        bb_pairs_answer pairs[2];
        bb_answers answers = {.records = pairs, .capacity = 2};
        assert_int_equal(bb_read(simulation, NULL, &answers), BB_OK);
        assert_int_equal(answers.count, 1);
        assert_true(pairs[0].a == 2 && pairs[0].b == 4);
        assert_int_equal(bb_read_counters(simulation).objects, 3);
        assert_int_equal(add(simulation), 0);
        assert_int_equal(add(simulation), 3);
        assert_int_equal(add(simulation), 5);
        bb_destroy(simulation);
    }
}

typedef struct refusal {
    bb_body_change change;
    const char *message;
} refusal;

static const refusal refusals[] = {
    {{.number = 7}, "body 7 does not exist"},
    {{.number = 1}, "body 1 does not exist"}, /* the batch has removed it */
    {{.number = UINT32_MAX, .action = BB_REMOVE_BODY}, "does not exist"},
    {{.number = 5, .action = BB_ADD_BODY, .body = BOX(0, 0, 1)}, "body 5 exists already"},
    {{.number = BB_MAX_BODIES, .action = BB_ADD_BODY, .body = BOX(0, 0, 1)}, "19,999,999"},
    {{.number = 6, .action = BB_ADD_BODY}, "positive size"},
    {{.action = 3}, "unknown action"},
    {{.fields = BB_FIELD_SPRITE}, "do not have"},
    {{.fields = 1 << 15}, "do not have"},
    {{.fields = BB_FIELD_H, .body.h = -1}, "positive size"},
    {{.fields = BB_FIELD_DY, .body.dy = INT32_MIN}, "beyond 1,000,000 pixels"},
    {{.fields = BB_FIELD_DX, .body.dx = BB_MAX_UNITS + 1}, "beyond 1,000,000 pixels"},
    {{.fields = BB_FIELD_W, .body.w = 101}, "inside the world's edges"},
    {{.fields = BB_FIELD_Y, .body.y = -1}, "inside the world's edges"},
    {{.fields = BB_FIELD_X, .body.x = 61},
     "inside the world's edges"}, /* the batch has widened it */
};

static void a_refused_batch_names_its_change_and_leaves_no_trace(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(refusals); i++) {
        const bb_body_change batch[] = {
            {.number = 0, .fields = BB_FIELD_W, .body.w = 40},
            {.number = 1, .action = BB_REMOVE_BODY},
            {.number = 3, .action = BB_ADD_BODY, .body = BOX(1, 1, 1)},
            {.number = 3, .action = BB_REMOVE_BODY},
            {.number = 5, .action = BB_ADD_BODY, .body = BOX(1, 1, 1)},
            refusals[i].change,
            {.number = 2, .action = BB_REMOVE_BODY},
        };
        bb_simulation *refused = start(oracle(), edges);
        bb_simulation *untouched = start(oracle(), edges);
        assert_int_equal(bb_change_bodies(refused, batch, LENGTH(batch)), BB_BAD_INPUT);
        assert_int_equal(bb_last_error(refused)->part, BB_PART_CHANGE);
        assert_int_equal(bb_last_error(refused)->index, 5);
        assert_non_null(strstr(bb_last_error(refused)->message, refusals[i].message));
        assert_same_bodies(refused, untouched);
        assert_int_equal(bb_set_positions(refused, &(bb_body_vector){0, 90, 0}, 1), BB_OK);
        assert_int_equal(add(refused), 3);
        assert_int_equal(bb_step(refused, 1), BB_OK);
        bb_destroy(refused);
        bb_destroy(untouched);
    }
}

static void field_bits_that_do_not_fit_a_change_are_refused(void **state) {
    (void)state;
    bb_simulation *simulation = start(oracle(), edges);
    assert_int_equal(bb_set_body(simulation, 0, 1U << 16 | BB_FIELD_X, &bodies[1]), BB_BAD_INPUT);
    assert_int_equal(bb_set_body(simulation, 0, BB_FIELD_X, &bodies[1]), BB_OK);
    assert_true(body_of(simulation, 0).x == 5 && body_of(simulation, 0).y == 0);
    assert_int_equal(bb_change_bodies(simulation, NULL, 0), BB_OK);
    assert_int_equal(bb_set_moves(simulation, NULL, 0), BB_OK);
    bb_destroy(simulation);
}

static bb_body_vector borderline_vector(bb_random *random) {
    static const uint32_t numbers[] = {0, 0, 0, 0, 2, 2, 2, 2, 1, 3, UINT32_MAX};
    static const int32_t values[] = {0,
                                     70,
                                     71,
                                     90,
                                     91,
                                     -1,
                                     BB_MAX_UNITS,
                                     -BB_MAX_UNITS,
                                     BB_MAX_UNITS + 1,
                                     -BB_MAX_UNITS - 1,
                                     INT32_MAX,
                                     INT32_MIN};
    bb_body_vector vector = {numbers[bb_random_below(random, LENGTH(numbers))], 1, 1};
    int32_t *axis = bb_random_percent(random, 50) ? &vector.x : &vector.y;
    *axis = values[bb_random_below(random, LENGTH(values))];
    return vector;
}

/* Gives the same vectors to one simulation as vectors, and to the other as changes. */
static bb_status set_both_ways(bb_simulation *fast, bb_simulation *general, bb_random *random) {
    const uint32_t fields = bb_random_percent(random, 50) ? BB_MOVE_FIELDS : BB_POSITION_FIELDS;
    const size_t count = 1 + bb_random_below(random, 3);
    bb_body_vector vectors[3];
    bb_body_change changes[3];
    for (size_t i = 0; i < count; i++) {
        vectors[i] = borderline_vector(random);
        changes[i] = bb_change_of_vector(fields, vectors[i]);
    }
    const bb_status status = bb_change_bodies(general, changes, count);
    assert_int_equal(
        (fields == BB_MOVE_FIELDS ? bb_set_moves : bb_set_positions)(fast, vectors, count), status);
    assert_int_equal(bb_last_error(fast)->index, bb_last_error(general)->index);
    assert_string_equal(bb_last_error(fast)->message, bb_last_error(general)->message);
    assert_same_bodies(fast, general);
    return status;
}

static void vectors_are_accepted_exactly_when_changes_are(void **state) {
    (void)state;
    bb_random random = bb_seed_random(1, 0);
    uint32_t outcomes[BB_UNSUPPORTED + 1] = {0};
    for (uint32_t variant = 0; variant < 4; variant++) {
        bb_algorithm algorithm = *oracle();
        algorithm.features &= variant < 2 ? UINT32_MAX : ~(uint32_t)BB_FEATURE_NEGATIVE_COORDINATES;
        bb_simulation *fast = start(&algorithm, variant % 2 == 0 ? edges : no_edges);
        bb_simulation *general = start(&algorithm, variant % 2 == 0 ? edges : no_edges);
        assert_int_equal(bb_remove_body(fast, 1), BB_OK);
        assert_int_equal(bb_remove_body(general, 1), BB_OK);
        for (uint32_t round = 0; round < 2000; round++) {
            outcomes[set_both_ways(fast, general, &random)]++;
        }
        bb_destroy(fast);
        bb_destroy(general);
    }
    assert_true(outcomes[BB_OK] > 500 && outcomes[BB_BAD_INPUT] > 500 &&
                outcomes[BB_UNSUPPORTED] > 50);
}

static void a_long_list_of_vectors_reaches_an_algorithm_with_no_call_for_them(void **state) {
    (void)state;
    bb_algorithm algorithm = *oracle();
    algorithm.set_moves = NULL;
    bb_simulation *simulation = start(&algorithm, edges);
    bb_body_vector moves[200];
    for (uint32_t i = 0; i < LENGTH(moves); i++) {
        moves[i] = (bb_body_vector){i < 3 ? i : add(simulation), (int32_t)i, 1};
    }
    assert_int_equal(bb_set_moves(simulation, moves, LENGTH(moves)), BB_OK);
    for (uint32_t i = 0; i < LENGTH(moves); i++) {
        assert_int_equal(body_of(simulation, i).dx, i);
    }
    bb_destroy(simulation);
}

static void an_algorithm_from_the_first_release_is_given_no_change(void **state) {
    (void)state;
    bb_algorithm released = *oracle();
    released.struct_size = offsetof(bb_algorithm, change_bodies);
    released.features &= BB_ALL_FEATURES;
    bb_simulation *simulation = start(&released, edges);
    const bb_body_vector vector = {0, 1, 1};
    assert_int_equal(bb_set_moves(simulation, &vector, 1), BB_UNSUPPORTED);
    assert_int_equal(bb_set_positions(simulation, &vector, 1), BB_UNSUPPORTED);
    assert_int_equal(bb_add_body(simulation, &bodies[0], &(uint32_t){0}), BB_UNSUPPORTED);
    assert_int_equal(bb_remove_body(simulation, 0), BB_UNSUPPORTED);
    assert_int_equal(bb_get_body(simulation, 0, &(bb_body_state){0}), BB_UNSUPPORTED);
    assert_non_null(strstr(bb_last_error(simulation)->message, "cannot change bodies"));
    assert_int_equal(bb_step(simulation, 1), BB_OK);
    assert_int_equal(bb_read_counters(simulation).totals.found, 1);
    bb_destroy(simulation);
}

/* Among bodies that all have layer 2 and mask 2, it is the default layer that rules pairs out. */
static void a_change_that_makes_layers_matter_needs_that_feature(void **state) {
    (void)state;
    bb_algorithm algorithm = *oracle();
    algorithm.features &= ~(uint32_t)BB_FEATURE_LAYERS;
    const bb_body other = {.w = 1, .h = 1, .layer = 2, .mask = 2};
    const bb_body others[] = {other, other, other};
    bb_simulation *plain = start(&algorithm, edges);
    bb_simulation *layered = start_with(&algorithm, edges, others);
    assert_int_equal(bb_set_body(plain, 0, BB_FIELD_LAYER, &bodies[0]), BB_OK);
    assert_int_equal(bb_set_body(plain, 0, BB_FIELD_MASK, &other), BB_UNSUPPORTED);
    assert_non_null(strstr(bb_last_error(plain)->message, "layers"));
    assert_int_equal(bb_set_body(layered, 0, BB_FIELD_X, &bodies[0]), BB_OK);
    assert_int_equal(bb_set_body(layered, 0, BB_FIELD_LAYER, &bodies[0]), BB_UNSUPPORTED);
    assert_int_equal(bb_add_body(layered, &bodies[0], &(uint32_t){0}), BB_UNSUPPORTED);
    bb_destroy(plain);
    bb_destroy(layered);
}

typedef struct bounce {
    int32_t x, dx, end_x, end_dx;
} bounce;

/* The body is 10 wide in a world of 100. */
static const bounce bounces[] = {
    {85, 5, 90, 5},   {90, 5, 85, -5},    {3, -4, 1, 4},     {0, 180, 0, -180},
    {0, 181, 1, 181}, {5, -365, 0, -365}, {5, -366, 1, 366}, {90, 0, 90, 0},
};

static void a_bounce_reverses_the_move_and_growth_keeps_a_body_inside(void **state) {
    (void)state;
    for (size_t i = 0; bb_algorithm_at(BB_PAIRS, i) != NULL; i++) {
        bb_simulation *simulation = start(bb_algorithm_at(BB_PAIRS, i), edges);
        for (const bounce *next = bounces; next < bounces + LENGTH(bounces); next++) {
            const bb_body values = {.x = next->x, .dx = next->dx};
            assert_int_equal(bb_set_body(simulation, 0, BB_FIELD_X | BB_FIELD_DX, &values), BB_OK);
            assert_int_equal(bb_step(simulation, 1), BB_OK);
            assert_int_equal(body_of(simulation, 0).x, next->end_x);
            assert_int_equal(body_of(simulation, 0).dx, next->end_dx);
        }
        assert_int_equal(bb_set_body(simulation, 0, BB_FIELD_W, &(bb_body){.w = 25}), BB_OK);
        assert_int_equal(body_of(simulation, 0).x, 75);
        const bb_body widest = {.w = 100, .dx = 7};
        assert_int_equal(bb_set_body(simulation, 0, BB_FIELD_W | BB_FIELD_DX, &widest), BB_OK);
        assert_int_equal(bb_step(simulation, 1), BB_OK);
        assert_true(body_of(simulation, 0).x == 0 && body_of(simulation, 0).dx == 7);
        bb_destroy(simulation);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_stay_put_and_the_lowest_free_one_is_used),
        cmocka_unit_test(a_refused_batch_names_its_change_and_leaves_no_trace),
        cmocka_unit_test(field_bits_that_do_not_fit_a_change_are_refused),
        cmocka_unit_test(vectors_are_accepted_exactly_when_changes_are),
        cmocka_unit_test(a_long_list_of_vectors_reaches_an_algorithm_with_no_call_for_them),
        cmocka_unit_test(an_algorithm_from_the_first_release_is_given_no_change),
        cmocka_unit_test(a_change_that_makes_layers_matter_needs_that_feature),
        cmocka_unit_test(a_bounce_reverses_the_move_and_growth_keeps_a_body_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
