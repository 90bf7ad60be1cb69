#include "core/transport/belt_scene.h"

#include "internal/geometry.h"
#include "support/testing.h"

bb_tile belt_tile(int32_t x, int32_t y, bb_facing facing, uint8_t speed) {
    return (bb_tile){.x = x, .y = y, .type = BB_TILE_BELT, .facing = facing, .speed = speed};
}

static bb_tile drawn_tile(char symbol, int32_t x, int32_t y, uint8_t speed) {
    static const char arrows[] = "^>v<";
    static const char others[] = "IOS";
    const char *arrow = strchr(arrows, symbol);
    bb_tile tile = belt_tile(x, y, arrow != NULL ? (bb_facing)(arrow - arrows) : BB_EAST, speed);
    if (arrow == NULL) {
        const char *other = strchr(others, symbol);
        assert_non_null(other);
        tile.type = (uint8_t)(BB_TILE_UNDERGROUND_IN + (other - others));
    }
    return tile;
}

void draw_belts(belt_scene *scene, uint32_t lanes, uint8_t speed, const char *map) {
    scene->world = bb_default_world(BB_TRANSPORT);
    scene->world.tiles = scene->tiles;
    scene->world.transport = &scene->input;
    scene->input = bb_default_transport_input();
    scene->input.lanes = lanes;
    scene->input.sources = scene->sources;
    scene->input.sinks = scene->sinks;
    scene->input.buildings = scene->buildings;
    scene->input.arms = scene->arms;
    scene->input.edits = scene->edits;
    scene->input.items = scene->items;
    int32_t x = 0;
    int32_t y = 0;
    for (const char *symbol = map; *symbol != '\0'; symbol++) {
        if (*symbol == '\n') {
            x = 0;
            y++;
            continue;
        }
        if (*symbol != '.') {
            set_tile(scene, drawn_tile(*symbol, x, y, speed));
        }
        x++;
    }
}

bb_tile *tile_at(belt_scene *scene, int32_t x, int32_t y) {
    for (size_t i = 0; i < scene->world.tile_count; i++) {
        if (scene->tiles[i].x == x && scene->tiles[i].y == y) {
            return &scene->tiles[i];
        }
    }
    return NULL;
}

void set_tile(belt_scene *scene, bb_tile tile) {
    bb_tile *old = tile_at(scene, tile.x, tile.y);
    if (old != NULL) {
        *old = tile;
        return;
    }
    assert_true(scene->world.tile_count < MOST_TILES);
    size_t slot = scene->world.tile_count++;
    for (; slot > 0 && (scene->tiles[slot - 1].y > tile.y ||
                        (scene->tiles[slot - 1].y == tile.y && scene->tiles[slot - 1].x > tile.x));
         slot--) {
        scene->tiles[slot] = scene->tiles[slot - 1];
    }
    scene->tiles[slot] = tile;
}

bb_source *add_source(belt_scene *scene, int32_t x, int32_t y, uint32_t every) {
    assert_true(scene->input.source_count < MOST_FIXTURES);
    bb_source *source = &scene->sources[scene->input.source_count++];
    *source = (bb_source){.x = x, .y = y, .every = every};
    return source;
}

bb_sink *add_sink(belt_scene *scene, int32_t x, int32_t y, uint32_t every) {
    assert_true(scene->input.sink_count < MOST_FIXTURES);
    bb_sink *sink = &scene->sinks[scene->input.sink_count++];
    *sink = (bb_sink){.x = x, .y = y, .every = every};
    return sink;
}

bb_arm *add_arm(belt_scene *scene, bb_arm arm) {
    assert_true(scene->input.arm_count < MOST_FIXTURES);
    scene->arms[scene->input.arm_count] = arm;
    return &scene->arms[scene->input.arm_count++];
}

void add_item(belt_scene *scene, bb_item item) {
    assert_true(scene->input.item_count < MOST_ITEMS);
    scene->items[scene->input.item_count++] = item;
}

void add_edit(belt_scene *scene, uint64_t tick, bb_tile tile) {
    assert_true(scene->input.edit_count < MOST_EDITS);
    scene->edits[scene->input.edit_count++] = (bb_scheduled_edit){tick, tile};
}

bb_building *add_building(belt_scene *scene, bb_area area, uint32_t ticks, uint16_t buffer) {
    assert_true(scene->input.building_count < MOST_BUILDINGS);
    const building_parts *parts = &scene->parts[scene->input.building_count];
    bb_building *building = &scene->buildings[scene->input.building_count++];
    *building = (bb_building){
        .area = area,
        .inputs = parts->inputs,
        .outputs = parts->outputs,
        .recipe = {.ingredients = parts->ingredients, .products = parts->products, .ticks = ticks},
        .buffer = buffer};
    return building;
}

static void rotate_cell(int32_t *x, int32_t *y) {
    const int32_t old_x = *x;
    *x = -*y;
    *y = old_x;
}

static void rotate_tile(bb_tile *tile) {
    rotate_cell(&tile->x, &tile->y);
    tile->facing = bb_turn_right((bb_facing)tile->facing);
}

static void rotate_and_reverse_arms(bb_arm *arms, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rotate_cell(&arms[i].from_x, &arms[i].from_y);
        rotate_cell(&arms[i].to_x, &arms[i].to_y);
    }
    for (size_t i = 0; i < count / 2; i++) {
        const bb_arm first = arms[i];
        arms[i] = arms[count - 1 - i];
        arms[count - 1 - i] = first;
    }
}

void rotate_belt_scene(belt_scene *scene) {
    rotate_and_reverse_arms(scene->arms, scene->input.arm_count);
    const bb_transport_input *input = &scene->input;
    for (size_t i = 0; i < scene->world.tile_count; i++) {
        rotate_tile(&scene->tiles[i]);
    }
    bb_sort_tiles(scene->tiles, scene->world.tile_count);
    for (size_t i = 0; i < input->edit_count; i++) {
        rotate_tile(&scene->edits[i].tile);
    }
    for (size_t i = 0; i < input->source_count; i++) {
        rotate_cell(&scene->sources[i].x, &scene->sources[i].y);
    }
    for (size_t i = 0; i < input->sink_count; i++) {
        rotate_cell(&scene->sinks[i].x, &scene->sinks[i].y);
    }
    for (size_t i = 0; i < input->item_count; i++) {
        rotate_cell(&scene->items[i].x, &scene->items[i].y);
    }
    for (size_t i = 0; i < input->building_count; i++) {
        const bb_area area = scene->buildings[i].area;
        scene->buildings[i].area = (bb_area){1 - area.y - area.h, area.x, area.h, area.w};
        building_parts *parts = &scene->parts[i];
        for (size_t port = 0; port < scene->buildings[i].input_count; port++) {
            rotate_cell(&parts->inputs[port].x, &parts->inputs[port].y);
        }
        for (size_t port = 0; port < scene->buildings[i].output_count; port++) {
            rotate_cell(&parts->outputs[port].x, &parts->outputs[port].y);
        }
    }
}
