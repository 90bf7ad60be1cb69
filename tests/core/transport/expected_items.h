/* Comparing the items of a small world with a line of text. */
#ifndef TESTS_CORE_TRANSPORT_EXPECTED_ITEMS_H
#define TESTS_CORE_TRANSPORT_EXPECTED_ITEMS_H

#include "core/transport/belt_scene.h"

/* Each item as `x,y` and `L`, `R` or `@` for its lane, then its offset, then `/kind` unless 0. */
void describe_items(const bb_simulation *simulation, char *text, size_t size);

/* Asks every exact algorithm, and returns the totals on which they agree. */
bb_totals expect_items(const belt_scene *scene, int line, uint32_t ticks, const char *expected);

#endif
