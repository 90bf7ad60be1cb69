#include "support/agreement.h"

#include "support/testing.h"

#include <stdlib.h>

static _Thread_local size_t sorted_record_size;

static int compare_bytes(const void *a, const void *b) {
    return memcmp(a, b, sorted_record_size);
}

static bool double_capacity(bb_answers *answers) {
    answers->capacity *= 2;
    answers->records = realloc(answers->records, answers->capacity * sorted_record_size);
    return answers->records != NULL;
}

bb_answers read_sorted(const bb_simulation *simulation, bb_problem problem, const bb_area *area) {
    sorted_record_size = bb_record_size(problem);
    bb_answers answers = {.capacity = 64, .make_room = double_capacity};
    answers.records = calloc(answers.capacity, sorted_record_size);
    assert_int_equal(bb_read(simulation, area, &answers), BB_OK);
    assert_int_equal(answers.dropped, 0);
    qsort(answers.records, answers.count, sorted_record_size, compare_bytes);
    return answers;
}

static bool same_answers(const bb_simulation *a, const bb_simulation *b, bb_problem problem) {
    const bb_answers first = read_sorted(a, problem, NULL);
    const bb_answers second = read_sorted(b, problem, NULL);
    const bb_totals first_totals = bb_read_counters(a).totals;
    const bb_totals second_totals = bb_read_counters(b).totals;
    const bool same =
        first.count == second.count &&
        memcmp(first.records, second.records, first.count * bb_record_size(problem)) == 0 &&
        memcmp(&first_totals, &second_totals, sizeof first_totals) == 0;
    free(first.records);
    free(second.records);
    return same;
}

static bb_simulation *create(const bb_algorithm *algorithm, const bb_options *options,
                             const bb_world *world) {
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(algorithm, world, options, &simulation), BB_OK);
    return simulation;
}

static bool same_bodies(const bb_simulation *a, const bb_simulation *b,
                        const random_changes *changes) {
    const bb_counters first_counters = bb_read_counters(a);
    const bb_counters second_counters = bb_read_counters(b);
    bool same = first_counters.objects == second_counters.objects &&
                first_counters.moved == second_counters.moved;
    for (uint32_t i = 0; same && i < changes->spare_count; i++) {
        const uint32_t number = changed_number(changes, i);
        bb_body_state first = {0};
        bb_body_state second = {0};
        same = bb_get_body(a, number, &first) == bb_get_body(b, number, &second) &&
               memcmp(&first, &second, sizeof first) == 0;
    }
    return same;
}

static bool agree(const bb_simulation *a, const bb_simulation *b, bb_problem problem,
                  const random_changes *changes) {
    return same_answers(a, b, problem) && (changes == NULL || same_bodies(a, b, changes));
}

/* Runs to tick `last`, in as few steps as the changes allow. */
static bb_status run_to(bb_simulation *simulation, const random_changes *changes, uint32_t last) {
    bb_status status = BB_OK;
    while (status == BB_OK && bb_tick(simulation) < last) {
        const uint32_t first = (uint32_t)bb_tick(simulation) + 1;
        uint32_t end = first + 1;
        while (end <= last && (changes == NULL || !has_changes(changes, end))) {
            end++;
        }
        status = changes != NULL ? make_changes(changes, simulation, first) : BB_OK;
        status = status == BB_OK ? bb_step(simulation, end - first) : status;
    }
    return status;
}

uint32_t first_disagreement_with_changes(const bb_algorithm *algorithm, const bb_options *options,
                                         const bb_world *world, const random_changes *changes,
                                         uint32_t ticks) {
    bb_simulation *oracle = create(bb_algorithm_at(world->problem, 0), NULL, world);
    bb_simulation *read_each_tick = create(algorithm, options, world);
    bb_simulation *read_at_end = create(algorithm, options, world);
    uint32_t found = 0;
    for (uint32_t tick = 1; tick <= ticks && found == 0; tick++) {
        assert_int_equal(run_to(oracle, changes, tick), BB_OK);
        assert_int_equal(run_to(read_each_tick, changes, tick), BB_OK);
        found = agree(oracle, read_each_tick, world->problem, changes) ? 0 : tick;
    }
    if (found == 0) {
        assert_int_equal(run_to(read_at_end, changes, ticks), BB_OK);
        found = agree(oracle, read_at_end, world->problem, changes) ? 0 : ticks;
    }
    bb_destroy(oracle);
    bb_destroy(read_each_tick);
    bb_destroy(read_at_end);
    return found;
}

uint32_t first_disagreement(const bb_algorithm *algorithm, const bb_options *options,
                            const bb_world *world, uint32_t ticks) {
    return first_disagreement_with_changes(algorithm, options, world, NULL, ticks);
}

void assert_agrees_with_changes(const bb_algorithm *algorithm, const bb_options *options,
                                const bb_world *world, const random_changes *changes,
                                uint32_t ticks) {
    const uint32_t tick =
        first_disagreement_with_changes(algorithm, options, world, changes, ticks);
    if (tick != 0) {
        fail_msg("seed %llu: %s leaves the oracle at tick %u", (unsigned long long)changes->seed,
                 algorithm->name, tick);
    }
}

void assert_exact_algorithms_agree(const bb_world *world, uint32_t ticks, uint64_t seed) {
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 1; (algorithm = bb_algorithm_at(world->problem, i)) != NULL; i++) {
        const uint32_t most_threads = algorithm->threaded && seed % 8 == 0 ? 3 : 1;
        bb_options options = bb_default_options();
        for (; algorithm->promise == BB_EXACT && options.threads <= most_threads;
             options.threads += 2) {
            const uint32_t tick = first_disagreement(algorithm, &options, world, ticks);
            if (tick != 0) {
                fail_msg("seed %llu: %s on %u thread(s) leaves the oracle at tick %u",
                         (unsigned long long)seed, algorithm->name, options.threads, tick);
            }
        }
    }
}

void *resize_limited(void *context, void *block, size_t size) {
    limited_memory *memory = context;
    if (size == 0) {
        memory->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (memory->allocations_left == 0) {
        memory->refused = true;
        return NULL;
    }
    memory->allocations_left--;
    memory->live_blocks += block == NULL;
    return realloc(block, size);
}

/* Returns true if the run asked for more than `allowed` allocations. */
static bool run_limited(const bb_algorithm *algorithm, const bb_world *world,
                        const random_changes *changes, uint32_t ticks, size_t allowed) {
    limited_memory memory = {.allocations_left = allowed};
    bb_options options = bb_default_options();
    options.allocator = (bb_allocator){resize_limited, &memory};
    bb_simulation *simulation = NULL;
    bb_status status = bb_create(algorithm, world, &options, &simulation);
    if (status == BB_OK) {
        status = run_to(simulation, changes, ticks);
    }
    if (simulation != NULL && status != BB_OK) {
        memory.allocations_left = SIZE_MAX;
        assert_int_equal(bb_step(simulation, ticks), BB_OUT_OF_MEMORY);
        assert_int_equal(bb_read(simulation, NULL, &(bb_answers){0}), BB_OUT_OF_MEMORY);
        assert_int_equal(bb_remove_body(simulation, 0), BB_OUT_OF_MEMORY);
        assert_int_equal(bb_read_counters(simulation).objects, 0);
    }
    bb_destroy(simulation);
    assert_int_equal(status, memory.refused ? BB_OUT_OF_MEMORY : BB_OK);
    assert_int_equal(memory.live_blocks, 0);
    return memory.refused;
}

void assert_failures_are_clean(const bb_algorithm *algorithm, const bb_world *world,
                               const random_changes *changes, uint32_t ticks) {
    size_t allowed = 0;
    while (run_limited(algorithm, world, changes, ticks, allowed)) {
        allowed++;
    }
    assert_true(allowed > 0);
}

void assert_out_of_memory_is_clean(const bb_world *world, uint32_t ticks) {
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(world->problem, i)) != NULL; i++) {
        assert_failures_are_clean(algorithm, world, NULL, ticks);
    }
}
