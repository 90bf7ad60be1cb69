/* Hundreds of full lines, streamed in: enough to fill `event`'s batches and lists, and to show what
 * it costs in checks and memory. */
#include "core/transport/belt_scene.h"

#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    LINES = 320,
    LONGEST = 100,
    A_TILE = 4, /* items on one lane */
};

static struct {
    bb_world world;
    bb_transport_input input;
    int32_t length;
    bb_tile tiles[LINES * LONGEST];
    bb_source sources[LINES];
    bb_sink sinks[LINES];
} lines;

static bool stream_lines(const void *stream_context, bb_item_visitor visit, void *context) {
    (void)stream_context;
    bool more = true;
    for (int32_t lane = 0; lane < 2 * LINES && more; lane++) {
        bb_item items[LONGEST * A_TILE];
        const int32_t count = lines.length * A_TILE;
        for (int32_t i = 0; i < count; i++) {
            items[i] = (bb_item){i / A_TILE, lane / 2, i % A_TILE * 64 + lane % 2 * 24,
                                 BB_LEFT + lane % 2, i % 3};
        }
        more = visit(context, items, count);
    }
    return more;
}

static void lay_lines(int32_t length, bool drained) {
    lines.length = length;
    for (int32_t y = 0; y < LINES; y++) {
        for (int32_t x = 0; x < length; x++) {
            lines.tiles[y * length + x] = belt_tile(x, y, BB_EAST, 8);
        }
        lines.sources[y] = (bb_source){.y = y, .every = y < LINES * 3 / 4 ? 1 : 5 + y % 9};
        lines.sinks[y] = (bb_sink){.x = length - 1, .y = y, .every = 1};
    }
    lines.input = bb_default_transport_input();
    lines.input.lanes = 2;
    lines.input.sources = lines.sources;
    lines.input.source_count = LINES;
    lines.input.sinks = lines.sinks;
    lines.input.sink_count = drained ? LINES : 0;
    lines.input.item_stream = stream_lines;
    lines.world = bb_default_world(BB_TRANSPORT);
    lines.world.tiles = lines.tiles;
    lines.world.tile_count = (size_t)LINES * length;
    lines.world.transport = &lines.input;
}

static bb_simulation *run(const char *name, const bb_options *options, uint32_t ticks) {
    bb_simulation *simulation = NULL;
    const bb_algorithm *algorithm = bb_find_algorithm(BB_TRANSPORT, name, NULL);
    assert_int_equal(bb_create(algorithm, &lines.world, options, &simulation), BB_OK);
    assert_int_equal(bb_step(simulation, ticks), BB_OK);
    return simulation;
}

static void any_number_of_threads_gives_the_plain_answer(void **state) {
    (void)state;
    lay_lines(2, true);
    bb_simulation *plain = run("keyed-grid", NULL, 150);
    const bb_answers expected = read_sorted(plain, BB_TRANSPORT, NULL);
    const bb_totals totals = bb_read_counters(plain).totals;
    bb_options options = bb_default_options();
    for (; options.threads <= 3; options.threads++) {
        bb_simulation *tuned = run("event", &options, 150);
        const bb_answers got = read_sorted(tuned, BB_TRANSPORT, NULL);
        const bb_totals got_totals = bb_read_counters(tuned).totals;
        assert_int_equal(got.count, expected.count);
        assert_memory_equal(got.records, expected.records, got.count * sizeof(bb_item));
        assert_memory_equal(&got_totals, &totals, sizeof totals);
        free(got.records);
        bb_destroy(tuned);
    }
    free(expected.records);
    bb_destroy(plain);
}

static void a_jam_costs_no_checks(void **state) {
    (void)state;
    lay_lines(2, false);
    bb_simulation *simulation = run("event", NULL, 200);
    const uint64_t checks = bb_read_counters(simulation).checks;
    assert_int_equal(bb_step(simulation, 100000), BB_OK);
    assert_int_equal(bb_read_counters(simulation).checks, checks);
    assert_int_equal(bb_read_counters(simulation).moved, 0);
    bb_destroy(simulation);
}

/* Each block carries its size in front. */
static void *resize_counted(void *context, void *block, size_t size) {
    size_t *held = context;
    max_align_t *header = block != NULL ? (max_align_t *)block - 1 : NULL;
    size_t old_size = 0;
    if (header != NULL) {
        memcpy(&old_size, header, sizeof old_size);
    }
    *held += size - old_size;
    if (size == 0) {
        free(header);
        return NULL;
    }
    max_align_t *resized = realloc(header, sizeof *header + size);
    if (resized == NULL) {
        abort();
    }
    memcpy(resized, &size, sizeof size);
    return resized + 1;
}

static void full_lines_take_at_most_8_bytes_an_item(void **state) {
    (void)state;
    lay_lines(LONGEST, true);
    size_t held = 0;
    bb_options options = bb_default_options();
    options.allocator = (bb_allocator){resize_counted, &held};
    bb_simulation *simulation = run("event", &options, 300);
    assert_in_range(held, 1, 8 * bb_read_counters(simulation).objects);
    bb_destroy(simulation);
    assert_int_equal(held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_plain_answer),
        cmocka_unit_test(a_jam_costs_no_checks),
        cmocka_unit_test(full_lines_take_at_most_8_bytes_an_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
