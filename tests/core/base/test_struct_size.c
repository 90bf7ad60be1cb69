/* Structs from older and newer headers. Each one fills an allocation of exactly its `struct_size`,
 * so that a sanitizer sees any read beyond it. */
#include "support/testing.h"

#include <beltbench/beltbench.h>

#include <stdlib.h>

/* NOLINTNEXTLINE(bugprone-sizeof-expression): a field may be a pointer to a struct. */
#define END_OF(type, field) (offsetof(type, field) + sizeof(((type *)NULL)->field))

typedef enum which {
    WORLD,
    PAIRS,
    SHAPES,
    TRANSPORT,
    OPTIONS,
    ALGORITHM,
} which;

static const size_t oldest[] = {
    END_OF(bb_world, transport),           END_OF(bb_pairs_input, edges),
    END_OF(bb_shapes_input, stroke_count), END_OF(bb_transport_input, item_stream_context),
    END_OF(bb_options, handover_context),  END_OF(bb_algorithm, destroy)};
static const size_t current[] = {sizeof(bb_world),        sizeof(bb_pairs_input),
                                 sizeof(bb_shapes_input), sizeof(bb_transport_input),
                                 sizeof(bb_options),      sizeof(bb_algorithm)};

static void *resized(which target, const void *full, size_t size, int newer_bytes) {
    uint32_t *block = malloc(size);
    memset(block, newer_bytes, size);
    memcpy(block, full, size < current[target] ? size : current[target]);
    *block = (uint32_t)size;
    return block;
}

/* Runs the problem's oracle, after checking that it was given whole structs with their values. */
static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    assert_int_equal(world->struct_size, sizeof *world);
    assert_int_equal(world->tile_pixels, 16);
    assert_int_equal(options->struct_size, sizeof *options);
    assert_int_equal(options->parameter, 7);
    if (world->problem == BB_PAIRS) {
        assert_int_equal(world->pairs->struct_size, sizeof *world->pairs);
        assert_int_equal(world->pairs->edges.h, 9);
    } else if (world->problem == BB_SHAPES) {
        assert_int_equal(world->shapes->struct_size, sizeof *world->shapes);
        assert_int_equal(world->shapes->terrain.w, 1);
    } else {
        assert_int_equal(world->transport->struct_size, sizeof *world->transport);
        assert_int_equal(world->transport->lanes, 2);
    }
    return bb_algorithm_at(world->problem, 0)->create(world, options, state);
}

/* Runs a world in which one struct has another size, and returns the status of creating it. */
static bb_status run_with(which target, size_t size, int newer_bytes, bool checked) {
    const bb_problem problem = target == PAIRS    ? BB_PAIRS
                               : target == SHAPES ? BB_SHAPES
                                                  : BB_TRANSPORT;
    bb_pairs_input pairs = bb_default_pairs_input();
    pairs.edges = (bb_edges){9, 9};
    bb_shapes_input shapes = bb_default_shapes_input();
    shapes.terrain = (bb_bitmap){1, 1, (const uint8_t *)"#"};
    bb_transport_input transport = bb_default_transport_input();
    transport.lanes = 2;
    bb_options options = bb_default_options();
    options.parameter = 7;
    bb_algorithm algorithm = *bb_algorithm_at(problem, 0);
    algorithm.create = create;
    bb_world world = bb_default_world(problem);
    world.tile_pixels = 16;
    world.transport = &transport;

    const void *given[] = {&world, &pairs, &shapes, &transport, &options, &algorithm};
    void *block = resized(target, given[target], size, newer_bytes);
    given[target] = block;
    world.pairs = given[PAIRS];
    world.shapes = given[SHAPES];
    world.transport = given[TRANSPORT];
    bb_simulation *simulation = NULL;
    const bb_status status = (checked ? bb_create : bb_create_unchecked)(
        given[ALGORITHM], given[WORLD], given[OPTIONS], &simulation);
    bb_world_report report;
    assert_int_equal(bb_check_world(given[WORLD], NULL, &report),
                     target < OPTIONS ? status : BB_OK);
    assert_true(report.message[0] == '\0' || strstr(report.message, "struct_size") != NULL);
    free(block);
    if (status == BB_OK) {
        assert_int_equal(bb_step(simulation, 2), BB_OK);
    }
    if (status == BB_OK && target == ALGORITHM) {
        assert_int_equal(bb_edit(simulation, NULL, 0) == BB_UNSUPPORTED, size == oldest[target]);
    }
    bb_destroy(simulation);
    return status;
}

static void assert_status(which target, size_t size, int newer_bytes, bb_status wanted) {
    assert_int_equal(run_with(target, size, newer_bytes, true), wanted);
    assert_int_equal(run_with(target, size, newer_bytes, false), wanted);
}

static void the_oldest_size_is_accepted_and_a_smaller_one_refused(void **state) {
    (void)state;
    for (which target = WORLD; target <= ALGORITHM; target++) {
        assert_status(target, oldest[target], 0, BB_OK);
        assert_status(target, oldest[target] - 4, 0, BB_BAD_INPUT);
        assert_status(target, 4, 0, BB_BAD_INPUT);
    }
}

static void a_newer_input_is_refused_only_if_it_uses_a_newer_field(void **state) {
    (void)state;
    for (which target = WORLD; target <= ALGORITHM; target++) {
        assert_status(target, current[target] + 8, 0, BB_OK);
        assert_status(target, current[target] + 8, 1, target == ALGORITHM ? BB_OK : BB_BAD_INPUT);
    }
}

static void zeroed_options_and_an_unsized_algorithm_work_as_first_released(void **state) {
    (void)state;
    bb_algorithm algorithm = *bb_algorithm_at(BB_PAIRS, 0);
    algorithm.struct_size = 0;
    const bb_world world = bb_default_world(BB_PAIRS);
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(&algorithm, &world, &(bb_options){0}, &simulation), BB_OK);
    assert_int_equal(bb_step(simulation, 1), BB_OK);
    bb_destroy(simulation);
}

static void a_field_that_the_caller_lacks_keeps_its_default(void **state) {
    (void)state;
    bb_transport_input input = bb_default_transport_input();
    input.lanes = 2;
    input.spacing = 99;
    void *block = resized(TRANSPORT, &input, END_OF(bb_transport_input, lanes), 0);
    bb_world world = bb_default_world(BB_TRANSPORT);
    world.transport = block;
    input = bb_transport_input_of(&world);
    assert_int_equal(input.struct_size, sizeof input);
    assert_int_equal(input.lanes, 2);
    assert_int_equal(input.spacing, BB_DEFAULT_SPACING);
    free(block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oldest_size_is_accepted_and_a_smaller_one_refused),
        cmocka_unit_test(a_newer_input_is_refused_only_if_it_uses_a_newer_field),
        cmocka_unit_test(zeroed_options_and_an_unsized_algorithm_work_as_first_released),
        cmocka_unit_test(a_field_that_the_caller_lacks_keeps_its_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
