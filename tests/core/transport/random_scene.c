/* Belts are laid by random walks and rings, so that they meet. Sources, sinks and ports are then
 * proposed at random, and kept if the world is still valid. */
#include "core/transport/belt_scene.h"

#include "internal/geometry.h"
#include "support/testing.h"

enum {
    KINDS = 3
};

typedef struct maker {
    belt_scene *scene;
    bb_random random;
    bb_area area;
    uint8_t speed;
    uint32_t speed_change_percent;
    int32_t stretch; /* the most plain belts that follow each tile of a walk */
} maker;

static int32_t between(maker *m, int32_t low, int32_t high) {
    return bb_random_between(&m->random, low, high);
}

static bool chance(maker *m, uint32_t percent) {
    return bb_random_percent(&m->random, percent);
}

static uint8_t random_speed(bb_random *random, int32_t top) {
    const int32_t usual = 8 * bb_random_between(random, 1, 4);
    const int32_t odd = bb_random_percent(random, 50) ? 64 - bb_random_between(random, 0, 8)
                                                      : bb_random_between(random, 1, 64);
    return (uint8_t)bb_min(bb_random_percent(random, 60) ? usual : odd, top);
}

static void randomise_splitter(bb_random *random, bb_tile *tile) {
    tile->input_priority = bb_random_percent(random, 30) ? bb_random_between(random, 1, 2) : 0;
    tile->output_priority = bb_random_percent(random, 30) ? bb_random_between(random, 1, 2) : 0;
    tile->has_filter = bb_random_percent(random, 20);
    tile->filter = bb_random_between(random, 0, KINDS - 1);
}

bb_tile random_belt_tile(bb_random *random, bb_area area, int32_t top_speed) {
    static const uint8_t types[] = {
        BB_TILE_EMPTY, BB_TILE_EMPTY, BB_TILE_WALL,           BB_TILE_BELT,
        BB_TILE_BELT,  BB_TILE_BELT,  BB_TILE_UNDERGROUND_IN, BB_TILE_UNDERGROUND_OUT,
        BB_TILE_BELT,  BB_TILE_BELT,  BB_TILE_SPLITTER};
    bb_tile tile = {.type = types[bb_random_below(random, LENGTH(types))]};
    tile.x = area.x + bb_random_between(random, 0, area.w - 1);
    tile.y = area.y + bb_random_between(random, 0, area.h - 1);
    tile.facing = bb_random_between(random, 0, 3);
    tile.speed = bb_random_percent(random, 70) ? top_speed : random_speed(random, top_speed);
    randomise_splitter(random, &tile);
    return tile;
}

static bool is_valid(const belt_scene *scene) {
    bb_world_report report;
    return bb_check_world(&scene->world, NULL, &report) == BB_OK;
}

static bool covers(const bb_tile *tile, int32_t x, int32_t y) {
    const bb_facing right = bb_turn_right((bb_facing)tile->facing);
    const int32_t width = tile->type == BB_TILE_SPLITTER;
    return (tile->x == x && tile->y == y) || (tile->x + width * bb_facing_dx(right) == x &&
                                              tile->y + width * bb_facing_dy(right) == y);
}

static bool is_on_building(const belt_scene *scene, const bb_tile *tile) {
    bool on = false;
    for (size_t i = 0; i < scene->input.building_count; i++) {
        const bb_area area = scene->buildings[i].area;
        for (int32_t cell = 0; cell < area.w * area.h; cell++) {
            on = on || covers(tile, area.x + cell % area.w, area.y + cell / area.w);
        }
    }
    return on;
}

static bool lay(maker *m, bb_tile tile) {
    const bb_facing right = bb_turn_right((bb_facing)tile.facing);
    const int32_t width = tile.type == BB_TILE_SPLITTER;
    bool is_free = m->scene->world.tile_count < MOST_TILES && !is_on_building(m->scene, &tile);
    for (size_t i = 0; i < m->scene->world.tile_count && is_free; i++) {
        const bb_tile *old = &m->scene->tiles[i];
        is_free = !covers(old, tile.x, tile.y) && !covers(old, tile.x + width * bb_facing_dx(right),
                                                          tile.y + width * bb_facing_dy(right));
    }
    if (is_free) {
        set_tile(m->scene, tile);
    }
    return is_free;
}

static void step_on(maker *m, bb_tile *tile, int32_t tiles) {
    tile->x += tiles * bb_facing_dx((bb_facing)tile->facing);
    tile->y += tiles * bb_facing_dy((bb_facing)tile->facing);
    if (tile->type != BB_TILE_UNDERGROUND_IN && chance(m, m->speed_change_percent)) {
        tile->speed = random_speed(&m->random, m->scene->input.spacing);
    }
}

/* False if it ran into something. */
static bool lay_stretch(maker *m, bb_tile *tile) {
    tile->type = BB_TILE_BELT;
    for (int32_t left = m->stretch > 0 ? between(m, 0, m->stretch) : 0; left > 0; left--) {
        if (!lay(m, *tile)) {
            return false;
        }
        step_on(m, tile, 1);
    }
    return true;
}

static void lay_walk(maker *m) {
    bb_tile tile = random_belt_tile(&m->random, m->area, m->speed);
    tile.speed = m->speed;
    for (int32_t left = between(m, 2, 14); left > 0; left--) {
        const int32_t roll = between(m, 0, 99);
        tile.type = roll < 12 ? BB_TILE_SPLITTER : BB_TILE_BELT;
        randomise_splitter(&m->random, &tile);
        if (roll >= 90) {
            tile.type = BB_TILE_UNDERGROUND_IN;
            lay(m, tile);
            step_on(m, &tile, between(m, 1, 4));
            tile.type = BB_TILE_UNDERGROUND_OUT;
        } else if (roll >= 60) {
            tile.facing = (tile.facing + (chance(m, 50) ? 1 : 3)) % 4;
        }
        if (!lay(m, tile) || !bb_area_contains(&m->area, tile.x, tile.y)) {
            return;
        }
        step_on(m, &tile, 1);
        if (!lay_stretch(m, &tile)) {
            return;
        }
    }
}

static void lay_ring(maker *m) {
    bb_tile tile = random_belt_tile(&m->random, m->area, m->speed);
    tile.type = BB_TILE_BELT;
    const int32_t turn = chance(m, 50) ? 1 : 3;
    int32_t sides[2];
    sides[0] = between(m, 1, 3 + m->stretch);
    sides[1] = between(m, 1, 4);
    for (int32_t side = 0; side < 4; side++) {
        for (int32_t i = 0; i < sides[side % 2]; i++) {
            lay(m, tile);
            step_on(m, &tile, 1);
        }
        tile.facing = (tile.facing + turn) % 4;
    }
}

static uint8_t random_lane(maker *m) {
    return m->scene->input.lanes == 2 && chance(m, 40) ? between(m, 1, 2) : BB_CENTER;
}

static uint32_t random_every(maker *m) {
    if (chance(m, 50)) {
        return 1;
    }
    return chance(m, 90) ? between(m, 2, 24) : between(m, 100, 200);
}

static void place_building(maker *m) {
    const bb_tile corner = random_belt_tile(&m->random, m->area, 8);
    bb_area area = {corner.x, corner.y, between(m, 1, 2), 0};
    area.h = between(m, 1, 2);
    const uint32_t ticks = chance(m, 90) ? between(m, 1, 20) : between(m, 120, 140);
    building_parts *parts = &m->scene->parts[m->scene->input.building_count];
    bb_building *building = add_building(m->scene, area, ticks, between(m, 1, 3));
    building->recipe.ingredient_count = between(m, 0, 2);
    building->recipe.product_count = between(m, building->recipe.ingredient_count == 0, 2);
    for (uint16_t i = 0; i < 2; i++) {
        parts->ingredients[i] = (bb_amount){i, between(m, 1, 2)};
        parts->products[i] = (bb_amount){2 * i, between(m, 1, 3)};
    }
    m->scene->input.building_count -= !is_valid(m->scene);
}

static void add_ports(maker *m, size_t index, bool inputs) {
    bb_building *building = &m->scene->buildings[index];
    bb_port *ports = inputs ? m->scene->parts[index].inputs : m->scene->parts[index].outputs;
    size_t *count = inputs ? &building->input_count : &building->output_count;
    const bb_area around = {building->area.x - 1, building->area.y - 1, building->area.w + 2,
                            building->area.h + 2};
    for (size_t i = 0; i < m->scene->world.tile_count && *count < MOST_PORTS; i++) {
        const bb_tile *tile = &m->scene->tiles[i];
        if (bb_area_contains(&around, tile->x, tile->y) && chance(m, inputs ? 90 : 40)) {
            ports[(*count)++] = (bb_port){tile->x, tile->y, random_lane(m)};
            *count -= !is_valid(m->scene);
        }
    }
}

static void add_random_source(maker *m, int32_t x, int32_t y, bool has_offset) {
    if (m->scene->input.source_count < MOST_FIXTURES) {
        bb_source *source = add_source(m->scene, x, y, random_every(m));
        source->lane = random_lane(m);
        source->kind = chance(m, 50) ? 0 : between(m, 0, KINDS - 1);
        source->has_offset = has_offset;
        source->offset = chance(m, 50) ? between(m, 0, 300) : between(m, 243, 268) % 256;
        m->scene->input.source_count -= !is_valid(m->scene);
    }
}

static bb_layout *layout_of(const belt_scene *scene) {
    bb_layout *layout = NULL;
    assert_int_equal(bb_layout_create(&scene->world, NULL, &layout), BB_OK);
    return layout;
}

static void add_sources(maker *m) {
    bb_layout *layout = layout_of(m->scene);
    for (uint32_t chain = 0; chain < bb_layout_chain_limit(layout);
         chain += m->scene->input.lanes) {
        const bb_piece first = bb_layout_first_piece(layout, chain);
        for (int32_t i = 0; i < 2 && first.turn == BB_CENTER && chance(m, 45); i++) {
            add_random_source(m, first.x, first.y, false);
        }
    }
    bb_layout_destroy(layout);
    for (int32_t i = between(m, 0, 4); i > 0 && m->scene->world.tile_count > 0; i--) {
        const bb_tile *tile =
            &m->scene->tiles[bb_random_below(&m->random, m->scene->world.tile_count)];
        add_random_source(m, tile->x, tile->y, chance(m, 80));
    }
}

/* Returns the chain's last piece. */
static bb_piece fill_chain(maker *m, const bb_layout *layout, uint32_t chain) {
    bb_chain_info info;
    assert_true(bb_layout_chain(layout, chain, &info));
    const int32_t spacing = m->scene->input.spacing;
    const uint32_t tight_percent = 50 * between(m, 0, 2);
    int64_t next = chance(m, 25) ? info.length : between(m, 0, spacing);
    const int64_t end = info.end == BB_END_LOOP ? next + info.length - spacing + 1 : info.length;
    bb_piece piece = bb_layout_first_piece(layout, chain);
    do {
        while (next < bb_min(end, piece.start + piece.length) &&
               m->scene->input.item_count < MOST_ITEMS / 10) {
            const int32_t offset = (int32_t)(next - piece.start) + piece.first_offset;
            add_item(m->scene, (bb_item){piece.x, piece.y, offset, piece.lane, between(m, 0, 2)});
            next += spacing + (chance(m, tight_percent) ? 0 : between(m, 0, 3 * spacing));
        }
    } while (bb_layout_next_piece(layout, &piece));
    return piece;
}

static void add_sinks_and_items(maker *m) {
    belt_scene *scene = m->scene;
    bb_layout *layout = layout_of(scene);
    bb_piece ends[MOST_FIXTURES];
    size_t end_count = 0;
    for (uint32_t chain = 0; chain < bb_layout_chain_limit(layout); chain++) {
        bb_chain_info info;
        bb_layout_chain(layout, chain, &info);
        const bb_piece last = fill_chain(m, layout, chain);
        if (end_count < MOST_FIXTURES && chance(m, info.end == BB_END_OPEN ? 50 : 8)) {
            ends[end_count++] = last;
        }
    }
    bb_layout_destroy(layout);
    const size_t items = scene->input.item_count;
    scene->input.item_count = 0; /* to keep the checks quick */
    for (size_t i = 0; i < end_count; i++) {
        bb_sink *sink = add_sink(scene, ends[i].x, ends[i].y, random_every(m));
        sink->lane = random_lane(m);
        scene->input.sink_count -= !is_valid(scene);
    }
    scene->input.item_count = items;
}

/* Often a cell at which an arm works already, so that arms compete. */
static void choose_arm_cell(const belt_scene *scene, bb_random *random, int32_t *x, int32_t *y) {
    const bb_transport_input *input = &scene->input;
    const bb_tile *tile = &scene->tiles[bb_random_below(random, scene->world.tile_count)];
    *x = tile->x;
    *y = tile->y;
    if (input->building_count > 0 && bb_random_percent(random, 30)) {
        const bb_area area = scene->buildings[bb_random_below(random, input->building_count)].area;
        *x = area.x + bb_random_between(random, 0, area.w - 1);
        *y = area.y + bb_random_between(random, 0, area.h - 1);
    } else if (input->arm_count > 0 && bb_random_percent(random, 25)) {
        const bb_arm *other = &scene->arms[bb_random_below(random, input->arm_count)];
        const bool at_to = bb_random_percent(random, 50);
        *x = at_to ? other->to_x : other->from_x;
        *y = at_to ? other->to_y : other->from_y;
    }
}

bb_arm random_arm(const belt_scene *scene, bb_random *random) {
    static const uint32_t swings[] = {1, 2, 7, 26, 26, 45, 150};
    static const uint16_t kinds[] = {0, 1, 2, 17}; /* `event` keeps 1 and 17 in one bit */
    bb_arm arm = {.every = swings[bb_random_below(random, LENGTH(swings))]};
    choose_arm_cell(scene, random, &arm.from_x, &arm.from_y);
    choose_arm_cell(scene, random, &arm.to_x, &arm.to_y);
    arm.has_to = bb_random_percent(random, 75);
    arm.has_kind = bb_random_percent(random, 40);
    arm.kind = kinds[bb_random_below(random, LENGTH(kinds))];
    if (scene->input.lanes == 2) {
        arm.from_lane = bb_random_percent(random, 30) ? bb_random_between(random, 1, 2) : BB_CENTER;
        arm.to_lane = bb_random_percent(random, 30) ? bb_random_between(random, 1, 2) : BB_CENTER;
    }
    return arm;
}

static void add_arms(maker *m) {
    belt_scene *scene = m->scene;
    const size_t items = scene->input.item_count;
    scene->input.item_count = 0; /* to keep the checks quick */
    for (int32_t i = chance(m, 70) ? between(m, 1, 12) : 0; i > 0 && scene->world.tile_count > 0;
         i--) {
        add_arm(scene, random_arm(scene, &m->random));
        scene->input.arm_count -= !is_valid(scene);
    }
    scene->input.item_count = items;
}

static void add_edits(maker *m) {
    belt_scene *scene = m->scene;
    uint64_t tick = 1;
    for (int32_t i = chance(m, 50) ? between(m, 1, 20) : 0; i > 0; i--) {
        tick += chance(m, 30) ? 0 : between(m, 1, 20);
        bb_tile tile = random_belt_tile(&m->random, m->area, m->speed);
        if (scene->world.tile_count > 0 && chance(m, 60)) {
            const bb_tile old = scene->tiles[bb_random_below(&m->random, scene->world.tile_count)];
            tile.x = old.x;
            tile.y = old.y;
            tile = chance(m, 40) ? old : tile; /* which may undo an earlier edit */
        }
        if (!is_on_building(scene, &tile)) {
            add_edit(scene, tick, tile);
        }
    }
}

static void make_scene(belt_scene *scene, uint64_t seed, int32_t stretch) {
    static const int32_t spacings[] = {64, 64, 64, 16, 128, 0, 0};
    maker made = {.scene = scene, .random = bb_seed_random(seed, 0), .stretch = stretch};
    maker *m = &made;
    draw_belts(scene, between(m, 1, 2), 0, "");
    const int32_t spacing = spacings[between(m, 0, LENGTH(spacings) - 1)];
    scene->input.spacing = spacing != 0 ? spacing : between(m, 16, 128);
    scene->input.insertion = chance(m, 60) ? BB_INSERT_PUSH : between(m, 1, 2);
    m->speed = random_speed(&m->random, scene->input.spacing);
    m->speed_change_percent = chance(m, 50) ? 0 : between(m, 5, 90) / (1 + stretch / 3);
    m->area.w = m->area.h = between(m, 3, 7) + 2 * stretch;
    m->area.x = between(m, -9, 3);
    m->area.y = between(m, -9, 3);
    for (int32_t i = between(m, -1, 2); i > 0; i--) {
        place_building(m);
    }
    if (chance(m, 40)) {
        lay_ring(m);
    }
    for (int32_t i = between(m, 1, 9) + stretch; i > 0; i--) {
        lay_walk(m);
    }
    add_sources(m);
    for (size_t pass = 0; pass < 2 * scene->input.building_count; pass++) {
        add_ports(m, pass % scene->input.building_count, pass >= scene->input.building_count);
    }
    add_sinks_and_items(m);
    add_edits(m);
    add_arms(m);
}

void random_belt_scene(belt_scene *scene, uint64_t seed) {
    make_scene(scene, seed, 0);
}

void random_roomy_scene(belt_scene *scene, uint64_t seed) {
    make_scene(scene, seed, 1 + (int32_t)(seed % 7));
}
