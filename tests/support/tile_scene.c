#include "support/tile_scene.h"

#include "internal/geometry.h"
#include "internal/random.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <beltbench/beltbench.h>

#include <stdlib.h>

_Static_assert(sizeof(bb_lookup_answer) == sizeof(bb_tunnel_answer) &&
                   offsetof(bb_lookup_answer, body) == offsetof(bb_tunnel_answer, body),
               "one function sorts both kinds of record");

int compare_by_body(const void *a, const void *b) {
    uint32_t first = 0;
    uint32_t second = 0;
    memcpy(&first, (const char *)a + offsetof(bb_lookup_answer, body), sizeof first);
    memcpy(&second, (const char *)b + offsetof(bb_lookup_answer, body), sizeof second);
    return (first > second) - (first < second);
}

static void begin_scene(tile_scene *scene, bb_problem problem) {
    scene->world = bb_default_world(problem);
    scene->world.tiles = scene->tiles;
    scene->world.bodies = scene->bodies;
    scene->left = scene->top = 0;
}

static void add_tile(tile_scene *scene, int32_t x, int32_t y, uint8_t facing, uint8_t speed) {
    assert_true(scene->world.tile_count < SCENE_MOST_TILES);
    const uint8_t type = scene->world.problem == BB_LOOKUP ? BB_TILE_BELT : BB_TILE_WALL;
    scene->tiles[scene->world.tile_count++] =
        (bb_tile){.x = x, .y = y, .type = type, .facing = facing, .speed = speed};
}

void add_scene_body(tile_scene *scene, bb_body body) {
    assert_true(scene->world.body_count < SCENE_MOST_BODIES);
    scene->bodies[scene->world.body_count++] = body;
}

void draw_tile_scene(tile_scene *scene, bb_problem problem, const char *map, int32_t left,
                     int32_t top) {
    static const char symbols[] = "^>v<#";
    begin_scene(scene, problem);
    for (int32_t x = left, y = top; *map != '\0'; map++) {
        const char *symbol = strchr(symbols, *map);
        if (symbol != NULL) {
            add_tile(scene, x, y, (uint8_t)((symbol - symbols) % 4), 32);
        }
        x = *map == '\n' ? left : x + 1;
        y += *map == '\n';
    }
}

static void add_random_tile(tile_scene *scene, bb_random *random, int32_t x, int32_t y) {
    const uint8_t facing = (uint8_t)bb_random_below(random, 4);
    const int32_t speed = bb_random_percent(random, 60) ? 64 : bb_random_between(random, 1, 64);
    add_tile(scene, x, y, facing, (uint8_t)speed);
}

/* Returns a length that is usually a multiple of a quarter tile, or one unit off it. */
static int32_t random_length(bb_random *random, int32_t units, int32_t low, int32_t high) {
    if (bb_random_percent(random, 20)) {
        return bb_random_between(random, low * units, high * units);
    }
    const int32_t parts = 1 << bb_random_below(random, 3);
    const int32_t length = bb_random_between(random, low * parts, high * parts) * (units / parts);
    return bb_random_percent(random, 15) ? length + bb_random_between(random, -1, 1) : length;
}

bb_body random_scene_body(bb_random *random, int32_t units, int32_t left, int32_t top) {
    const int32_t largest = bb_random_percent(random, 75) ? 1 : bb_random_between(random, 2, 10);
    const int32_t reach = bb_random_percent(random, 80) ? 4 : 20;
    bb_body body = {0};
    body.x = random_length(random, units, left - 3, left + 19);
    body.y = random_length(random, units, top - 3, top + 19);
    body.w = (int32_t)bb_max(random_length(random, units, 0, largest), 1);
    body.h = (int32_t)bb_max(random_length(random, units, 0, largest), 1);
    body.dx = random_length(random, units, -reach, reach);
    body.dy =
        bb_random_percent(random, 25) ? -body.dx : random_length(random, units, -reach, reach);
    return body;
}

void random_tile_scene(tile_scene *scene, bb_problem problem, uint64_t seed) {
    static const int32_t sizes[] = {1, 3, 8, 8, 8, 10, 16, 24, 64, 127, 128, 1000, 1024};
    bb_random random = bb_seed_random(seed, 0);
    begin_scene(scene, problem);
    scene->world.tile_pixels = sizes[bb_random_below(&random, LENGTH(sizes))];
    const int32_t far =
        bb_random_percent(&random, 25) ? BB_MAX_PIXELS / scene->world.tile_pixels - 32 : 16;
    const int32_t left = bb_random_between(&random, -far, far);
    const int32_t top = bb_random_between(&random, -far, far);
    scene->left = left;
    scene->top = top;
    const uint32_t density =
        (uint32_t)bb_random_between(&random, 2, problem == BB_LOOKUP ? 100 : 50);
    for (int32_t cell = 0; cell < 18 * 18; cell++) {
        if (bb_random_percent(&random, density)) {
            add_random_tile(scene, &random, left + cell % 18, top + cell / 18);
        }
    }
    if (bb_random_percent(&random, 30)) {
        add_random_tile(scene, &random, -BB_MAX_TILE_COORDINATE + 1, BB_MAX_TILE_COORDINATE - 1);
    }
    for (int32_t left_to_add = bb_random_between(&random, 1, SCENE_MOST_BODIES); left_to_add > 0;
         left_to_add--) {
        add_scene_body(
            scene, random_scene_body(&random, (int32_t)bb_tile_units(&scene->world), left, top));
    }
}

static int32_t random_extreme(bb_random *random) {
    static const int32_t values[] = {
        0, 1, 256, 32767, 32768, BB_MAX_UNITS / 2, BB_MAX_UNITS - 1, BB_MAX_UNITS};
    const int32_t value = values[bb_random_below(random, LENGTH(values))];
    return bb_random_percent(random, 50) ? value : -value;
}

void extreme_tile_scene(tile_scene *scene, bb_problem problem, uint64_t seed) {
    static const int32_t sizes[] = {1, 1, 7, 127, 1023, BB_MAX_TILE_PIXELS};
    bb_random random = bb_seed_random(seed, 1);
    begin_scene(scene, problem);
    scene->world.tile_pixels = sizes[seed % LENGTH(sizes)];
    const int32_t far = BB_MAX_PIXELS / scene->world.tile_pixels;
    const int32_t places[] = {-BB_MAX_TILE_COORDINATE,
                              -2 * far,
                              -far - 1,
                              -far,
                              -far / 2,
                              -1,
                              0,
                              1,
                              far / 2,
                              far,
                              2 * far - 1,
                              3 * far - 1,
                              BB_MAX_TILE_COORDINATE};
    for (size_t i = 0; i < LENGTH(places) * LENGTH(places); i++) {
        if (bb_random_percent(&random, 40)) {
            add_random_tile(scene, &random, places[i % LENGTH(places)], places[i / LENGTH(places)]);
        }
    }
    while (scene->world.body_count < SCENE_MOST_BODIES) {
        int32_t v[6];
        for (size_t i = 0; i < LENGTH(v); i++) {
            v[i] = random_extreme(&random);
        }
        add_scene_body(scene, (bb_body){v[0], v[1], (int32_t)bb_max(bb_abs(v[2]), 1),
                                        (int32_t)bb_max(bb_abs(v[3]), 1), v[4], v[5], 0, 0});
    }
}

void mirror_tile_scene(tile_scene *scene) {
    for (size_t i = 0; i < scene->world.tile_count; i++) {
        bb_tile *tile = &scene->tiles[i];
        tile->x = -1 - tile->x;
        tile->facing = (uint8_t)((4 - tile->facing) % 4);
    }
    bb_sort_tiles(scene->tiles, scene->world.tile_count);
    for (size_t i = 0; i < scene->world.body_count; i++) {
        bb_body *body = &scene->bodies[i];
        body->x = -body->x - body->w;
        body->dx = -body->dx;
    }
}

void transpose_tile_scene(tile_scene *scene) {
    for (size_t i = 0; i < scene->world.tile_count; i++) {
        const bb_tile tile = scene->tiles[i];
        scene->tiles[i].x = tile.y;
        scene->tiles[i].y = tile.x;
        scene->tiles[i].facing = (uint8_t)(3 - tile.facing);
    }
    bb_sort_tiles(scene->tiles, scene->world.tile_count);
    for (size_t i = 0; i < scene->world.body_count; i++) {
        const bb_body old = scene->bodies[i];
        scene->bodies[i] = (bb_body){old.y, old.x, old.h, old.w, old.dy, old.dx, 0, 0};
    }
}

static bb_counters run(const bb_algorithm *algorithm, const bb_options *options,
                       const bb_world *world, uint32_t ticks, void *records) {
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(algorithm, world, options, &simulation), BB_OK);
    assert_int_equal(bb_step(simulation, ticks), BB_OK);
    if (records != NULL) {
        bb_answers answers = {.records = records, .capacity = world->body_count};
        assert_int_equal(bb_read(simulation, NULL, &answers), BB_OK);
        assert_int_equal(answers.count + answers.dropped, world->body_count);
        qsort(records, answers.count, sizeof(bb_lookup_answer), compare_by_body);
    }
    const bb_counters counters = bb_read_counters(simulation);
    bb_destroy(simulation);
    return counters;
}

bb_counters run_named(const char *name, const bb_world *world, uint32_t ticks, void *records) {
    bb_options options = bb_default_options();
    const bb_algorithm *algorithm = bb_find_algorithm(world->problem, name, &options.parameter);
    return run(algorithm, &options, world, ticks, records);
}

void assert_paths_agree(const bb_algorithm *first, const bb_algorithm *second,
                        const bb_world *world, uint32_t threads, uint32_t ticks) {
    bb_options options = bb_default_options();
    options.threads = threads;
    assert_int_equal(first_disagreement(second, &options, world, ticks), 0);
    const bb_counters expected = run(first, NULL, world, ticks, NULL);
    const bb_counters got = run(second, &options, world, ticks, NULL);
    assert_memory_equal(&expected, &got, sizeof got);
    assert_int_equal(got.moved, run_named("naive", world, ticks, NULL).moved);
}
