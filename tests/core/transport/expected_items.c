#include "core/transport/expected_items.h"

#include "support/agreement.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

static int compare_places(const void *left, const void *right) {
    const bb_item *a = left;
    const bb_item *b = right;
    const int32_t orders[] = {a->y - b->y, a->x - b->x, a->lane - b->lane, a->offset - b->offset};
    size_t i = 0;
    while (i < 3 && orders[i] == 0) {
        i++;
    }
    return orders[i];
}

void describe_items(const bb_simulation *simulation, char *text, size_t size) {
    const bb_answers answers = read_sorted(simulation, BB_TRANSPORT, NULL);
    const bb_item *items = answers.records;
    qsort(answers.records, answers.count, sizeof *items, compare_places);
    size_t used = 0;
    text[0] = '\0';
    for (size_t i = 0; i < answers.count; i++) {
        assert_true(used + 40 < size);
        used += snprintf(text + used, size - used, "%s%d,%d%c%d", i > 0 ? " " : "", items[i].x,
                         items[i].y, "@LR"[items[i].lane], items[i].offset);
        used += items[i].kind != 0 ? snprintf(text + used, size - used, "/%d", items[i].kind) : 0;
    }
    free(answers.records);
}

bb_totals expect_items(const belt_scene *scene, int line, uint32_t ticks, const char *expected) {
    bb_totals totals = {0};
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TRANSPORT, i))->promise == BB_EXACT; i++) {
        bb_simulation *simulation = NULL;
        assert_int_equal(bb_create(algorithm, &scene->world, NULL, &simulation), BB_OK);
        assert_int_equal(bb_step(simulation, ticks), BB_OK);
        char got[600];
        describe_items(simulation, got, sizeof got);
        const bb_totals own = bb_read_counters(simulation).totals;
        bb_destroy(simulation);
        totals = i == 0 ? own : totals;
        if (strcmp(got, expected) != 0 || memcmp(&own, &totals, sizeof own) != 0) {
            fail_msg("line %d: %s gives \"%s\"", line, algorithm->name, got);
        }
    }
    return totals;
}
