/* Small, crowded worlds. A third are plain (one lane of belts, sources and sinks), so that an
 * algorithm with few features gets its share. */
#include "problems/transport/random_world.h"

#include "internal/geometry.h"
#include "problems/transport/track.h"
#include "problems/transport/transport.h"

static uint8_t random_speed(const dice *dice) {
    const int32_t top = (int32_t)bb_min(dice->draft.input.spacing, BB_MAX_BELT_SPEED);
    if (chance(dice, 60)) {
        return (uint8_t)bb_min(top, 8 * (int64_t)roll(dice, 1, 4));
    }
    return (uint8_t)(chance(dice, 25) ? top : roll(dice, 1, top));
}

static void choose_rules(dice *dice, bool plain) {
    static const int32_t spacings[] = {BB_MIN_SPACING, 32, 67, 106, BB_MAX_SPACING};
    bb_transport_input *input = &dice->draft.input;
    input->lanes = !plain && chance(dice, 65) ? 2 : 1;
    if (!plain && chance(dice, 45)) {
        input->spacing = chance(dice, 50) ? spacings[roll(dice, 0, COUNT_OF(spacings) - 1)]
                                          : roll(dice, BB_MIN_SPACING, BB_MAX_SPACING);
    }
    input->insertion = chance(dice, 60) ? BB_INSERT_PUSH : (bb_insertion)roll(dice, 1, 2);
    dice->speeds[0] = random_speed(dice);
    dice->speeds[1] = chance(dice, 50) ? dice->speeds[0] : random_speed(dice);
    dice->undergrounds = !plain && chance(dice, 55);
    dice->splitters = !plain && chance(dice, 55);
    /* Around 0 and 64, where chunks of any usual size meet. */
    const int32_t corner = plain || chance(dice, 30) ? 61 : -3;
    dice->area.x = corner + roll(dice, -2, 2);
    dice->area.y = corner + roll(dice, -2, 2);
    dice->area.w = roll(dice, 2, 7);
    dice->area.h = roll(dice, 2, 6);
}

static uint8_t random_lane(const dice *dice) {
    return dice->draft.input.lanes == 2 && chance(dice, 30) ? (uint8_t)roll(dice, BB_LEFT, BB_RIGHT)
                                                            : BB_CENTER;
}

static uint16_t random_kind(const dice *dice) {
    return (uint16_t)roll(dice, 0, DRAFT_KINDS - 1);
}

static uint32_t random_every(const dice *dice) {
    return chance(dice, 50) ? 1 : (uint32_t)roll(dice, 2, 24);
}

static size_t choose_amounts(const dice *dice, bb_amount amounts[2]) {
    const uint16_t first = random_kind(dice);
    for (int32_t i = 0; i < 2; i++) {
        amounts[i] = (bb_amount){(uint16_t)((first + i) % DRAFT_KINDS), (uint16_t)roll(dice, 1, 2)};
    }
    return chance(dice, 10) ? 0 : (size_t)roll(dice, 1, 2);
}

/* Adds ports to the newest building wherever the cells around it allow one. */
static void connect_building(dice *dice) {
    draft *draft = &dice->draft;
    const size_t index = draft->input.building_count - 1;
    draft_building *parts = &draft->building_parts[index];
    const bb_area area = draft->buildings[index].area;
    for (int32_t tries = 0; tries < 12; tries++) {
        const bb_facing away = (bb_facing)roll(dice, BB_NORTH, BB_WEST);
        bb_port port = {.lane = random_lane(dice)};
        port.x = area.x + roll(dice, 0, area.w - 1) + bb_facing_dx(away);
        port.y = area.y + roll(dice, 0, area.h - 1) + bb_facing_dy(away);
        bb_building trial = draft->buildings[index];
        if (tries % 3 != 2 && trial.input_count < 2) {
            parts->inputs[trial.input_count++] = port;
        } else if (trial.output_count < 2) {
            lay_random_path(dice, port.x, port.y, away);
            parts->outputs[trial.output_count++] = port;
        }
        const bb_building before = draft->buildings[--draft->input.building_count];
        if (!try_building(draft, &trial)) {
            try_building(draft, &before);
        }
    }
}

static void try_random_building(dice *dice) {
    draft *draft = &dice->draft;
    draft_building *parts = &draft->building_parts[draft->input.building_count];
    const bb_tile feeder = random_laid_tile(dice);
    bb_building building = {.area = {feeder.x + bb_facing_dx((bb_facing)feeder.facing),
                                     feeder.y + bb_facing_dy((bb_facing)feeder.facing)},
                            .inputs = parts->inputs,
                            .input_count = 1,
                            .outputs = parts->outputs,
                            .recipe = {parts->ingredients, .products = parts->products}};
    parts->inputs[0] = (bb_port){feeder.x, feeder.y, random_lane(dice)};
    building.area.w = roll(dice, 1, 2);
    building.area.h = roll(dice, 1, 2);
    building.recipe.ingredient_count = choose_amounts(dice, parts->ingredients);
    building.recipe.product_count = choose_amounts(dice, parts->products);
    building.recipe.ticks = random_every(dice);
    building.buffer = (uint16_t)roll(dice, 1, 4);
    if (try_building(draft, &building)) {
        connect_building(dice);
    }
}

/* Mid-belt sources are often near a joint, where a window spans two tiles or a chain's end. */
static void try_random_source(dice *dice, int32_t x, int32_t y, bool mid_belt) {
    bb_source source = {.x = x, .y = y, .has_offset = mid_belt};
    source.every = random_every(dice);
    source.kind = random_kind(dice);
    source.lane = random_lane(dice);
    if (mid_belt) {
        source.offset = chance(dice, 50) ? (roll(dice, -14, 14) + BB_TILE_LENGTH) % BB_TILE_LENGTH
                                         : roll(dice, 0, 300);
    }
    try_source(&dice->draft, source);
}

static track survey(const dice *dice) {
    bb_layout *layout = must_lay_out(&dice->draft.world);
    track track = {0};
    track_survey(&track, layout);
    bb_layout_destroy(layout);
    return track;
}

static void add_sources_and_sinks(dice *dice) {
    track track = survey(dice);
    const uint32_t supply = (uint32_t)roll(dice, 10, 100);
    for (uint32_t i = 0; i < track.chain_count; i += dice->draft.input.lanes) {
        const track_chain *chain = &track.chains[i];
        const bb_item last = item_on_chain(chain, chain->info.length - 1);
        if (chain->info.end != BB_END_LOOP &&
            chance(dice, chain->stretches->first_offset ? 10 : supply)) {
            try_random_source(dice, chain->stretches->x, chain->stretches->y, false);
        }
        if (chance(dice, chain->info.end == BB_END_OPEN ? 65 : 8)) {
            bb_sink sink = {.x = last.x, .y = last.y, .every = random_every(dice)};
            sink.lane = random_lane(dice);
            try_sink(&dice->draft, sink);
        }
    }
    track_free(&track);
    for (int32_t i = roll(dice, -2, 3); i > 0 || dice->draft.input.source_count == 0; i--) {
        const bb_tile tile = random_laid_tile(dice);
        try_random_source(dice, tile.x, tile.y, chance(dice, 80));
    }
}

/* A queue, or items that have a little room or a lot. */
static void fill_chain(dice *dice, const track_chain *chain) {
    static const int32_t slacks[] = {0, 0, 3, 40, 70, 300};
    bb_transport_input *input = &dice->draft.input;
    const int32_t slack = slacks[roll(dice, 0, COUNT_OF(slacks) - 1)];
    const int64_t front = chain->info.length - 1 - roll(dice, 0, chance(dice, 40) ? 0 : 80);
    const int64_t back =
        chain->info.end == BB_END_LOOP ? bb_max(0, front + input->spacing - chain->info.length) : 0;
    const bool mixed = chance(dice, 50);
    const uint16_t kind = random_kind(dice);
    for (int64_t position = front; position >= back && input->item_count < DRAFT_ITEMS;
         position -= input->spacing + roll(dice, 0, slack)) {
        bb_item *item = &dice->draft.items[input->item_count++];
        *item = item_on_chain(chain, position);
        item->kind = mixed ? random_kind(dice) : kind;
    }
}

static void add_items(dice *dice) {
    track track = survey(dice);
    const uint32_t first = (uint32_t)bb_random_below(dice->random, track.chain_count);
    for (uint32_t i = 0; i < track.chain_count; i++) {
        if (chance(dice, 75)) {
            fill_chain(dice, &track.chains[(first + i) % track.chain_count]);
        }
    }
    track_free(&track);
}

/* A change to `old`: removed, turned, upgraded or replaced. Or a new tile anywhere. */
static bb_tile random_change(const dice *dice, bb_tile old) {
    const int32_t change = roll(dice, 0, 9);
    bb_tile tile = change >= 6 ? random_tile(dice) : old;
    if (change < 3) {
        tile = (bb_tile){.type = chance(dice, 90) ? BB_TILE_EMPTY : BB_TILE_WALL};
    } else if (change < 5) {
        tile.facing = (uint8_t)((old.facing + roll(dice, 1, 3)) % 4);
    } else if (change == 5) {
        tile.speed = random_speed(dice);
    }
    if (change < 8) {
        tile.x = old.x;
        tile.y = old.y;
    }
    return tile;
}

/* Half the changes are undone, which closes loops and joins chains again. */
static void add_edits(dice *dice, uint32_t ticks) {
    const int32_t changes = roll(dice, 1, DRAFT_EDITS / 2);
    const int32_t longest_wait = (int32_t)ticks / changes;
    uint64_t tick = 1;
    for (int32_t i = 0; i < changes; i++) {
        const bb_tile old = random_laid_tile(dice);
        tick += chance(dice, 20) ? 0 : (uint64_t)roll(dice, 1, longest_wait);
        try_edit(&dice->draft, (bb_scheduled_edit){tick, random_change(dice, old)});
        if (chance(dice, 50)) {
            tick += (uint64_t)roll(dice, 0, longest_wait / 2);
            try_edit(&dice->draft, (bb_scheduled_edit){tick, old});
        }
    }
}

void write_random_transport(bb_random *random, text *yaml) {
    dice dice = {.random = random};
    draft_start(&dice.draft);
    const bool plain = chance(&dice, 33);
    const uint32_t ticks = (uint32_t)roll(&dice, 30, 160);
    choose_rules(&dice, plain);
    if (!plain && chance(&dice, 15)) {
        /* With a wide spacing, a stub's window reaches the place where items are ready to leave. */
        dice.draft.input.spacing = roll(&dice, BB_DEFAULT_SPACING, BB_MAX_SPACING);
        dice.speeds[0] = (uint8_t)roll(&dice, 1, BB_MAX_BELT_SPEED);
        lay_random_stubs(&dice);
    } else {
        lay_random_belts(&dice);
    }
    for (int32_t tries = !plain && chance(&dice, 50) ? 16 : 0;
         tries > 0 && dice.draft.input.building_count < DRAFT_BUILDINGS; tries--) {
        try_random_building(&dice);
    }
    add_sources_and_sinks(&dice);
    add_items(&dice);
    if (!plain && chance(&dice, 55)) {
        add_edits(&dice, ticks);
    }
    write_draft(&dice.draft, ticks, yaml);
}
