#include "core/pairs/scenes.h"

#include "internal/movers.h"
#include "internal/random.h"
#include "pairs/algorithms.h"
#include "support/testing.h"

#include <stdlib.h>

pairs_scene *new_pairs_scene(size_t count) {
    pairs_scene *scene = calloc(1, sizeof *scene + count * sizeof(bb_body));
    scene->world = bb_default_world(BB_PAIRS);
    scene->input = bb_default_pairs_input();
    scene->world.pairs = &scene->input;
    scene->world.bodies = scene->bodies;
    scene->world.body_count = count;
    for (size_t i = 0; i < count; i++) {
        scene->bodies[i] = (bb_body){.layer = BB_DEFAULT_LAYER, .mask = BB_DEFAULT_MASK};
    }
    return scene;
}

/* Every length is a multiple of `grain`, so that edges often touch exactly. */
typedef struct style {
    int32_t grain, field, size, speed;
    bool bounded, layered;
    uint32_t percent_odd; /* of sizes and moves that may be anything at all */
} style;

static int32_t some_length(bb_random *random, const style *look, int32_t low, int32_t high) {
    int64_t grains = bb_random_between(random, low, high);
    if (bb_random_percent(random, look->percent_odd)) {
        grains *= INT64_C(1) << bb_random_below(random, 24);
    }
    const int32_t most = BB_MAX_UNITS;
    return (int32_t)bb_max(bb_min(grains * look->grain, most), -most);
}

static void place_on_axis(bb_random *random, const style *look, int32_t *position, int32_t *size,
                          int32_t *move) {
    *size = some_length(random, look, 1, look->size);
    *move = some_length(random, look, -look->speed, look->speed);
    if (look->bounded) {
        *size = (int32_t)bb_min(*size, (int64_t)look->field * look->grain);
        *position = bb_random_between(random, 0, look->field - *size / look->grain) * look->grain;
    } else {
        *position = some_length(random, look, -look->field / 2, look->field / 2);
    }
}

pairs_scene *random_pairs_scene(uint64_t seed, size_t most_bodies) {
    static const int32_t grains[] = {1, 3, 64, 256, 1000, 1 << 19};
    static const int32_t speeds[] = {0, 1, 1, 3, 40};
    bb_random random = bb_seed_random(seed, 0);
    pairs_scene *scene = new_pairs_scene(bb_random_below(&random, most_bodies + 1));
    style look;
    look.grain = grains[bb_random_below(&random, LENGTH(grains))];
    look.size = 1 << bb_random_below(&random, 5);
    look.field = look.size * bb_random_between(&random, 1, 30);
    look.speed = speeds[bb_random_below(&random, LENGTH(speeds))];
    look.bounded = bb_random_percent(&random, 50);
    look.layered = bb_random_percent(&random, 40);
    look.percent_odd = bb_random_percent(&random, 50) ? 5 : 0;
    if (look.bounded) {
        scene->input.edges = (bb_edges){look.field * look.grain, look.field * look.grain};
    }
    for (bb_body *body = scene->bodies; body < scene->bodies + scene->world.body_count; body++) {
        place_on_axis(&random, &look, &body->x, &body->w, &body->dx);
        place_on_axis(&random, &look, &body->y, &body->h, &body->dy);
        if (look.layered) {
            body->layer = (uint32_t)bb_random_below(&random, 4) << 30;
            body->mask = (uint32_t)bb_random_below(&random, 4) << 30;
        }
    }
    return scene;
}

pairs_scene *uniform_pairs_scene(int32_t side) {
    bb_random random = bb_seed_random(1, 0);
    pairs_scene *scene = new_pairs_scene((size_t)side * (size_t)side / 256);
    const style look = {.grain = 1, .field = PX(side), .speed = PX(1), .size = 1, .bounded = true};
    scene->input.edges = (bb_edges){PX(side + 8), PX(side + 8)};
    for (bb_body *body = scene->bodies; body < scene->bodies + scene->world.body_count; body++) {
        place_on_axis(&random, &look, &body->x, &body->w, &body->dx);
        place_on_axis(&random, &look, &body->y, &body->h, &body->dy);
        body->w = body->h = PX(8);
    }
    return scene;
}

pairs_scene *extreme_pairs_scene(void) {
    static const int32_t extremes[] = {-BB_MAX_UNITS, 0, BB_MAX_UNITS};
    pairs_scene *scene = new_pairs_scene(54);
    for (size_t i = 0; i < scene->world.body_count; i++) {
        bb_body *body = &scene->bodies[i];
        body->x = body->y = extremes[i % 3];
        body->dx = extremes[i / 3 % 3];
        body->dy = extremes[i / 9 % 3];
        body->w = body->h = i < 27 ? 1 : BB_MAX_UNITS;
    }
    return scene;
}

random_changes split_off_spares(pairs_scene *scene, uint64_t seed) {
    const uint32_t count = (uint32_t)scene->world.body_count;
    for (uint32_t i = 0; seed % 2 == 1 && i < count; i += 2) {
        scene->bodies[i].dx = scene->bodies[i].dy = 0;
    }
    scene->world.body_count = seed % 8 == 0 ? 0 : count * 3 / 4;
    return (random_changes){seed, BB_PAIRS_BODY_FIELDS, scene->bodies, NULL, count};
}

bb_counters pairs_counters_after(const bb_algorithm *algorithm, const bb_options *options,
                                 const pairs_scene *scene, uint32_t ticks) {
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(algorithm, &scene->world, options, &simulation), BB_OK);
    assert_int_equal(bb_step(simulation, ticks), BB_OK);
    const bb_counters counters = bb_read_counters(simulation);
    bb_destroy(simulation);
    return counters;
}

static bb_status create_portable(const bb_world *world, const bb_options *options, void **state) {
    return bb_sorted_grid_create(world, options, BB_PORTABLE_PATH, state);
}

bb_algorithm portable_sorted_grid(void) {
    bb_algorithm algorithm = bb_pairs_sorted_grid;
    algorithm.create = create_portable;
    return algorithm;
}
