/* Makes small, crowded worlds. A third are plain (one lane of belts, sources and sinks), so that an
 * algorithm with few features is tested too. */
#include "problems/transport/random_world/world_builder.h"

#include "internal/geometry.h"
#include "problems/transport/chain_table.h"
#include "problems/transport/transport.h"

static uint8_t random_speed(const world_maker *maker) {
    const int32_t top = (int32_t)bb_min(maker->builder.input.spacing, BB_MAX_BELT_SPEED);
    if (chance(maker, 60)) {
        return (uint8_t)bb_min(top, 8 * (int64_t)random_between(maker, 1, 4));
    }
    return (uint8_t)(chance(maker, 25) ? top : random_between(maker, 1, top));
}

static void choose_rules(world_maker *maker, bool plain) {
    static const int32_t spacings[] = {BB_MIN_SPACING, 32, 67, 106, BB_MAX_SPACING};
    bb_transport_input *input = &maker->builder.input;
    input->lanes = !plain && chance(maker, 65) ? 2 : 1;
    if (!plain && chance(maker, 45)) {
        input->spacing = chance(maker, 50)
                             ? spacings[random_between(maker, 0, COUNT_OF(spacings) - 1)]
                             : random_between(maker, BB_MIN_SPACING, BB_MAX_SPACING);
    }
    input->insertion =
        chance(maker, 60) ? BB_INSERT_PUSH : (bb_insertion)random_between(maker, 1, 2);
    maker->speeds[0] = random_speed(maker);
    maker->speeds[1] = chance(maker, 50) ? maker->speeds[0] : random_speed(maker);
    maker->undergrounds = !plain && chance(maker, 55);
    maker->splitters = !plain && chance(maker, 55);
    /* Worlds lie around 0 or 64, where chunks of any usual size meet. */
    const int32_t corner = plain || chance(maker, 30) ? 61 : -3;
    maker->area.x = corner + random_between(maker, -2, 2);
    maker->area.y = corner + random_between(maker, -2, 2);
    maker->area.w = random_between(maker, 2, 7);
    maker->area.h = random_between(maker, 2, 6);
}

static uint32_t random_every(const world_maker *maker) {
    return chance(maker, 50) ? 1 : (uint32_t)random_between(maker, 2, 24);
}

static size_t choose_amounts(const world_maker *maker, bb_amount amounts[2]) {
    const uint16_t first = random_kind(maker);
    for (int32_t i = 0; i < 2; i++) {
        amounts[i] = (bb_amount){(uint16_t)((first + i) % BUILT_KINDS),
                                 (uint16_t)random_between(maker, 1, 2)};
    }
    return chance(maker, 10) ? 0 : (size_t)random_between(maker, 1, 2);
}

/* Adds ports to the newest building wherever the cells around it allow one. */
static void connect_building(world_maker *maker) {
    world_builder *builder = &maker->builder;
    const size_t index = builder->input.building_count - 1;
    building_arrays *parts = &builder->building_parts[index];
    const bb_area area = builder->buildings[index].area;
    for (int32_t tries = 0; tries < 12; tries++) {
        const bb_facing away = (bb_facing)random_between(maker, BB_NORTH, BB_WEST);
        bb_port port = {.lane = random_lane(maker)};
        port.x = area.x + random_between(maker, 0, area.w - 1) + bb_facing_dx(away);
        port.y = area.y + random_between(maker, 0, area.h - 1) + bb_facing_dy(away);
        bb_building trial = builder->buildings[index];
        if (tries % 3 != 2 && trial.input_count < 2) {
            parts->inputs[trial.input_count++] = port;
        } else if (trial.output_count < 2) {
            lay_random_path(maker, port.x, port.y, away);
            parts->outputs[trial.output_count++] = port;
        }
        const bb_building before = builder->buildings[--builder->input.building_count];
        if (!try_building(builder, &trial)) {
            try_building(builder, &before);
        }
    }
}

static void try_random_building(world_maker *maker) {
    world_builder *builder = &maker->builder;
    building_arrays *parts = &builder->building_parts[builder->input.building_count];
    const bb_tile feeder = random_laid_tile(maker);
    bb_building building = {.area = {.x = feeder.x + bb_facing_dx((bb_facing)feeder.facing),
                                     .y = feeder.y + bb_facing_dy((bb_facing)feeder.facing)},
                            .inputs = parts->inputs,
                            .input_count = 1,
                            .outputs = parts->outputs,
                            .recipe = {parts->ingredients, .products = parts->products}};
    parts->inputs[0] = (bb_port){feeder.x, feeder.y, random_lane(maker)};
    building.area.w = random_between(maker, 1, 2);
    building.area.h = random_between(maker, 1, 2);
    building.recipe.ingredient_count = choose_amounts(maker, parts->ingredients);
    building.recipe.product_count = choose_amounts(maker, parts->products);
    building.recipe.ticks = random_every(maker);
    building.buffer = (uint16_t)random_between(maker, 1, 4);
    if (try_building(builder, &building)) {
        connect_building(maker);
    }
}

/* Mid-belt sources are often near a joint, where a window spans two tiles or a chain's end. */
static void try_random_source(world_maker *maker, int32_t x, int32_t y, bool mid_belt) {
    bb_source source = {.x = x, .y = y, .has_offset = mid_belt};
    source.every = random_every(maker);
    source.kind = random_kind(maker);
    source.lane = random_lane(maker);
    if (mid_belt) {
        source.offset = chance(maker, 50)
                            ? (random_between(maker, -14, 14) + BB_TILE_LENGTH) % BB_TILE_LENGTH
                            : random_between(maker, 0, 300);
    }
    try_source(&maker->builder, source);
}

static void add_sources_and_sinks(world_maker *maker) {
    chain_table table = chains_at_tick(&maker->builder.world, 0);
    const uint32_t supply = (uint32_t)random_between(maker, 10, 100);
    for (uint32_t i = 0; i < table.chain_count; i += maker->builder.input.lanes) {
        const chain_path *chain = &table.chains[i];
        const bb_item last = item_on_chain(chain, chain->info.length - 1);
        if (chain->info.end != BB_END_LOOP &&
            chance(maker, chain->stretches->first_offset ? 10 : supply)) {
            try_random_source(maker, chain->stretches->x, chain->stretches->y, false);
        }
        if (chance(maker, chain->info.end == BB_END_OPEN ? 65 : 8)) {
            bb_sink sink = {.x = last.x, .y = last.y, .every = random_every(maker)};
            sink.lane = random_lane(maker);
            try_sink(&maker->builder, sink);
        }
    }
    chain_table_free(&table);
    for (int32_t i = random_between(maker, -2, 3); i > 0 || maker->builder.input.source_count == 0;
         i--) {
        const bb_tile tile = random_laid_tile(maker);
        try_random_source(maker, tile.x, tile.y, chance(maker, 80));
    }
}

/* Fills the chain with a tight queue, or with items that have small or large gaps. */
static void fill_chain(world_maker *maker, const chain_path *chain) {
    static const int32_t slacks[] = {0, 0, 3, 40, 70, 300};
    bb_transport_input *input = &maker->builder.input;
    const int32_t slack = slacks[random_between(maker, 0, COUNT_OF(slacks) - 1)];
    const int64_t front =
        chain->info.length - 1 - random_between(maker, 0, chance(maker, 40) ? 0 : 80);
    const int64_t back =
        chain->info.end == BB_END_LOOP ? bb_max(0, front + input->spacing - chain->info.length) : 0;
    const bool mixed = chance(maker, 50);
    const uint16_t kind = random_kind(maker);
    for (int64_t position = front; position >= back && input->item_count < MAX_BUILT_ITEMS;
         position -= input->spacing + random_between(maker, 0, slack)) {
        bb_item *item = &maker->builder.items[input->item_count++];
        *item = item_on_chain(chain, position);
        item->kind = mixed ? random_kind(maker) : kind;
    }
}

static void add_items(world_maker *maker) {
    chain_table table = chains_at_tick(&maker->builder.world, 0);
    const uint32_t first = (uint32_t)bb_random_below(maker->random, table.chain_count);
    for (uint32_t i = 0; i < table.chain_count; i++) {
        if (chance(maker, 75)) {
            fill_chain(maker, &table.chains[(first + i) % table.chain_count]);
        }
    }
    chain_table_free(&table);
}

/* Returns `old` removed, turned, upgraded or replaced, or else a new tile anywhere. */
static bb_tile random_change(const world_maker *maker, bb_tile old) {
    const int32_t change = random_between(maker, 0, 9);
    bb_tile tile = change >= 6 ? random_tile(maker) : old;
    if (change < 3) {
        tile = (bb_tile){.type = chance(maker, 90) ? BB_TILE_EMPTY : BB_TILE_WALL};
    } else if (change < 5) {
        tile.facing = (uint8_t)((old.facing + random_between(maker, 1, 3)) % 4);
    } else if (change == 5) {
        tile.speed = random_speed(maker);
    }
    if (change < 8) {
        tile.x = old.x;
        tile.y = old.y;
    }
    return tile;
}

/* Half the changes are undone, which closes loops and joins chains again. */
static void add_edits(world_maker *maker, uint32_t ticks) {
    const int32_t changes = random_between(maker, 1, MAX_BUILT_EDITS / 2);
    const int32_t longest_wait = (int32_t)ticks / changes;
    uint64_t tick = 1;
    for (int32_t i = 0; i < changes; i++) {
        const bb_tile old = random_laid_tile(maker);
        tick += chance(maker, 20) ? 0 : (uint64_t)random_between(maker, 1, longest_wait);
        try_edit(&maker->builder, (bb_scheduled_edit){tick, random_change(maker, old)});
        if (chance(maker, 50)) {
            tick += (uint64_t)random_between(maker, 0, longest_wait / 2);
            try_edit(&maker->builder, (bb_scheduled_edit){tick, old});
        }
    }
}

void write_random_transport(bb_random *random, uint32_t features, text *yaml) {
    world_maker maker = {.random = random};
    world_builder_init(&maker.builder);
    const bool plain = chance(&maker, 33);
    const uint32_t ticks = (uint32_t)random_between(&maker, 30, 160);
    choose_rules(&maker, plain);
    if (!plain && chance(&maker, 15)) {
        /* With a wide spacing, a stub's window reaches the place where items are ready to leave. */
        maker.builder.input.spacing = random_between(&maker, BB_DEFAULT_SPACING, BB_MAX_SPACING);
        maker.speeds[0] = (uint8_t)random_between(&maker, 1, BB_MAX_BELT_SPEED);
        lay_random_stubs(&maker);
    } else {
        lay_random_belts(&maker);
    }
    for (int32_t tries = !plain && chance(&maker, 50) ? 16 : 0;
         tries > 0 && maker.builder.input.building_count < MAX_BUILT_BUILDINGS; tries--) {
        try_random_building(&maker);
    }
    add_sources_and_sinks(&maker);
    add_items(&maker);
    if (!plain && chance(&maker, 55)) {
        add_edits(&maker, ticks);
    }
    if ((features & BB_FEATURE_ARMS) != 0 && chance(&maker, plain ? 40 : 70)) {
        add_random_arms(&maker);
    }
    write_built_world(&maker.builder, ticks, yaml);
    if ((features & RANDOM_CALLS) != 0 && chance(&maker, 15)) {
        text_format(yaml, "calls: %d\n", random_between(&maker, 3, 8));
    }
}
