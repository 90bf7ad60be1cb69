/* Turns a level into the scenario keys that a person would have written for it. */
#ifndef BENCH_LOAD_IMPORT_FRAGMENT_H
#define BENCH_LOAD_IMPORT_FRAGMENT_H

#include "load/import/level.h"

/* Adds `origin`, `legend` and `map` to `keys`, or `tiles` for a level that is mostly empty space.
 * `listed` are the scenario's own tiles, if any; the level has nothing at their cells. The map has
 * `margin` empty cells on every side. */
void add_layout_keys(arena *arena, const level *level, const node *listed, int32_t margin,
                     node *keys);

/* Adds `sources` and `sinks` for the open ends of the level's belts. */
void add_open_end_keys(arena *arena, const level *level, node *keys);

#endif
