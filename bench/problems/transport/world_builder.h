/* A small world that is built by trial: a part that would make it impossible is left out. */
#ifndef BENCH_PROBLEMS_TRANSPORT_WORLD_BUILDER_H
#define BENCH_PROBLEMS_TRANSPORT_WORLD_BUILDER_H

#include "util/text.h"

#include <beltbench/transport.h>

enum {
    DRAFT_TILES = 48,
    DRAFT_FIXTURES = 16,
    DRAFT_BUILDINGS = 2,
    DRAFT_EDITS = 24,
    DRAFT_ITEMS = 120,
    DRAFT_KINDS = 3,
};

typedef struct draft_building {
    bb_port inputs[2], outputs[2];
    bb_amount ingredients[2], products[2];
} draft_building;

/* It points into itself, so it must stay where it is. */
typedef struct draft {
    bb_world world;
    bb_transport_input input;
    bb_tile tiles[DRAFT_TILES];
    bb_source sources[DRAFT_FIXTURES];
    bb_sink sinks[DRAFT_FIXTURES];
    bb_building buildings[DRAFT_BUILDINGS];
    draft_building building_parts[DRAFT_BUILDINGS];
    bb_scheduled_edit edits[DRAFT_EDITS];
    bb_item items[DRAFT_ITEMS];
} draft;

void draft_start(draft *draft);

/* Each returns whether the part was added. Edits go in order of tick. */
bool try_tile(draft *draft, bb_tile tile);
bool try_source(draft *draft, bb_source source);
bool try_sink(draft *draft, bb_sink sink);
bool try_building(draft *draft, const bb_building *building);
bool try_edit(draft *draft, bb_scheduled_edit edit);

/* As a scenario with every tile and item in a list. */
void write_draft(const draft *draft, uint32_t ticks, text *yaml);

#endif
