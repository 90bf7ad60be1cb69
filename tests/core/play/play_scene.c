#include "core/play/play_scene.h"

#include "internal/tiles.h"
#include "support/testing.h"

#define PICK(random, values) ((values)[bb_random_below(random, LENGTH(values))])

/* The first four are `# / \ =`, then come two gentle slopes, and the rest are scattered pixels. */
static uint8_t shape_pixel(size_t shape, int32_t x, int32_t y, int32_t side, bb_random *random) {
    const bool fixed[] = {true,   x + y >= side - 1,     y >= x,
                          y == 0, x / 2 + y >= side - 1, y >= x / 2};
    if (shape < LENGTH(fixed)) {
        return (uint8_t)(fixed[shape] * (shape == 3 ? BB_PIXEL_LEDGE : BB_PIXEL_SOLID));
    }
    return bb_random_below(random, (uint64_t)side * 2) == 0 ? (uint8_t)bb_random_below(random, 3)
                                                            : 0;
}

static void start_scene(play_scene *scene, int32_t side, bb_random *random, bool mirrored) {
    scene->world = bb_default_world(BB_PLAY);
    scene->world.tile_pixels = side;
    scene->world.tiles = scene->tiles;
    scene->world.bodies = scene->bodies;
    scene->world.play = &scene->input;
    scene->input = bb_default_play_input();
    scene->input.shapes = scene->shapes;
    scene->input.shape_count = PLAY_SHAPES;
    scene->input.tile_shapes = scene->tile_shapes;
    for (size_t shape = 0; shape < PLAY_SHAPES; shape++) {
        scene->shapes[shape] = (bb_bitmap){side, side, scene->pixels[shape]};
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                scene->pixels[shape][y * side + (mirrored ? side - 1 - x : x)] =
                    shape_pixel(shape, x, y, side, random);
            }
        }
    }
}

static void add_wall(play_scene *scene, int32_t x, int32_t y, size_t shape) {
    scene->tile_shapes[scene->world.tile_count] = (uint32_t)shape;
    scene->tiles[scene->world.tile_count++] = (bb_tile){.x = x, .y = y, .type = BB_TILE_WALL};
}

void draw_play_scene(play_scene *scene, const char *map, bb_body body) {
    static const char walls[] = "#/\\=";
    start_scene(scene, 8, &(bb_random){0}, false);
    for (int32_t x = 0, y = 0; *map != '\0'; map++) {
        if (strchr(walls, *map) != NULL) {
            add_wall(scene, x, y, (size_t)(strchr(walls, *map) - walls));
        }
        x = *map == ';' ? 0 : x + 1;
        y += *map == ';';
    }
    scene->bodies[0] = body;
    scene->world.body_count = 1;
}

static int32_t random_speed(bb_random *random) {
    static const int32_t limits[] = {0, 1, 2, 3, 3, 4, 9, 70};
    const int32_t most = PX(PICK(random, limits));
    return bb_random_between(random, -most, most);
}

bb_body random_play_body(const play_scene *scene, bb_random *random) {
    static const int32_t sizes[] = {2, 8, 8, 8, 16, 34, 70};
    const int32_t reach = (PLAY_SIDE / 2 + 1) * scene->world.tile_pixels;
    bb_body body = {.x = PX(bb_random_between(random, -reach, reach))};
    body.y = PX(bb_random_between(random, -reach, reach / 2));
    const int32_t largest = PICK(random, sizes);
    body.w = PX(bb_random_between(random, 1, largest));
    body.h = PX(bb_random_between(random, 1, largest));
    body.dx = random_speed(random);
    body.dy = random_speed(random);
    return body;
}

bb_body mirrored_body(bb_body body) {
    body.x = -body.x - body.w;
    body.dx = -body.dx;
    return body;
}

/* Every fourth row is mostly floor, with slopes on it, and the other rows are mostly empty. */
static void add_random_row(play_scene *scene, int32_t y, bb_random *random, bool mirrored) {
    size_t shapes[PLAY_SIDE];
    for (int32_t x = 0; x < PLAY_SIDE; x++) {
        const size_t any = (size_t)bb_random_below(random, PLAY_SHAPES);
        const bool has_any = bb_random_percent(random, (y & 3) == 2 ? 40 : 12);
        shapes[mirrored ? PLAY_SIDE - 1 - x : x] = has_any ? any : (y & 3) == 3 ? 0 : PLAY_SHAPES;
    }
    for (int32_t x = 0; x < PLAY_SIDE; x++) {
        if (shapes[x] < PLAY_SHAPES) {
            add_wall(scene, x - PLAY_SIDE / 2, y, shapes[x]);
        }
    }
}

void random_play_scene(play_scene *scene, bb_random *random, bool mirrored) {
    static const int32_t sides[] = {8, 8, 8, 8, 8, 16, 16, 4, 1, 3, 12, 33, PLAY_LARGEST_TILE};
    static const int32_t gravities[] = {0, 25, 64, 64, 256, 700};
    static const int32_t falls[] = {0, 100, PX(8), PX(8), PX(8), PX(8), PX(70)};
    static const int32_t climbs[] = {0, 1, 1, 1, 2, 3, 8, BB_MAX_CLIMB};
    start_scene(scene, PICK(random, sides), random, mirrored);
    scene->input.gravity = PICK(random, gravities);
    scene->input.max_fall = PICK(random, falls);
    scene->input.climb = PICK(random, climbs);
    scene->input.tile_shapes = bb_random_percent(random, 5) ? NULL : scene->tile_shapes;
    for (int32_t y = -PLAY_SIDE / 2; y < PLAY_SIDE / 2; y++) {
        add_random_row(scene, y, random, mirrored);
    }
    scene->world.body_count = 1 + (size_t)bb_random_below(random, PLAY_BODIES);
    for (size_t i = 0; i < scene->world.body_count; i++) {
        const bb_body body = random_play_body(scene, random);
        scene->bodies[i] = mirrored ? mirrored_body(body) : body;
    }
}

const uint8_t *play_scene_pixels(const void *scene, int32_t x, int32_t y) {
    const play_scene *self = scene;
    const bb_tile *tile = bb_find_tile(self->tiles, self->world.tile_count, x, y);
    if (tile == NULL) {
        return NULL;
    }
    return self
        ->pixels[self->input.tile_shapes != NULL ? self->tile_shapes[tile - self->tiles] : 0];
}
