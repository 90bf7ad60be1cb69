/* Good scenarios become the world that they describe. */
#include "bench/scenario/loaded.h"
#include "internal/geometry.h"
#include "internal/tiles.h"
#include "support/testing.h"

#include <math.h>
#include <string.h>

static void assert_belt(const bb_world *world, int32_t x, int32_t y, bb_facing facing, int speed) {
    const bb_tile *tile = bb_find_tile(world->tiles, world->tile_count, x, y);
    assert_non_null(tile);
    assert_int_equal(tile->type, BB_TILE_BELT);
    assert_int_equal(tile->facing, facing);
    assert_int_equal(tile->speed, speed);
}

static void map_legend_and_tiles_combine(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, "Problem: Lookup\nspeed: express\norigin: [-2, -1]\n"
                          "map: |\n  >f<  \n\n  é #v\n# a comment\n"
                          "legend: {f: &fast {type: belt, facing: north, speed: fast}, é: *fast}\n"
                          "tiles: [{at: [0, -1], type: empty}, {at: [-9, 1], type: belt, facing: "
                          "WEST, speed: 1}, {at: [1, 1], type: belt, facing: east}]\n"
                          "bodies: [{x: 0.1, y: -1.5, w: 3}]\n");
    const bb_world *world = &file.scenario.world;
    assert_int_equal(world->tile_count, 5);
    assert_belt(world, -2, -1, BB_EAST, 24);
    assert_belt(world, -1, -1, BB_NORTH, 16);
    assert_belt(world, -2, 1, BB_NORTH, 16);
    assert_belt(world, -9, 1, BB_WEST, 1);
    assert_belt(world, 1, 1, BB_EAST, 24);
    assert_int_equal(file.scenario.tile_count, 6);
    const bb_body wanted = {26, -384, PX(3), PX(8), 0, 0, 1, UINT32_MAX};
    assert_memory_equal(world->bodies, &wanted, sizeof wanted);
    unload(&file);
}

static void placed_bodies_are_clear_of_walls_and_move_at_their_speed(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, "problem: tunnel\ngenerate: {kind: scatter, width: 20, walls: 0.25}\n"
                          "bodies: {count: {per_wall: 20}, size: {min: 2, max: 12}, speed: 32}\n");
    const bb_world *world = &file.scenario.world;
    assert_int_equal(world->tile_count, 100);
    assert_int_equal(world->body_count, 2000);
    uint32_t quadrants[4] = {0};
    for (const bb_body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        for (const bb_tile *wall = world->tiles; wall < world->tiles + world->tile_count; wall++) {
            assert_false(bb_boxes_overlap(bb_body_box(body), bb_cell_box(wall->x, wall->y, PX(8))));
        }
        assert_in_range(body->w, PX(2), PX(12));
        assert_in_range(body->x, 0, PX(160) - body->w);
        assert_true(fabs(hypot(body->dx, body->dy) - PX(32)) < 1);
        quadrants[(body->dx < 0) * 2 + (body->dy < 0)]++;
    }
    for (size_t i = 0; i < LENGTH(quadrants); i++) {
        assert_in_range(quadrants[i], 420, 580);
    }
    unload(&file);
}

static void a_group_on_an_open_plane_makes_its_own_room(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, "problem: pairs\nbodies: {count: 400, size: 4}\n");
    int64_t right = 0;
    for (size_t i = 0; i < file.scenario.body_count; i++) {
        right = bb_max(right, file.scenario.bodies[i].x + PX(4));
    }
    assert_in_range(right, PX(150), PX(160));
    unload(&file);
}

static void circuits_are_closed_and_have_the_belts_asked_for(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, "problem: lookup\ngenerate: {kind: circuits, belts: 1000}\n"
                          "bodies: {count: 5, aligned: true}\n");
    const bb_world *world = &file.scenario.world;
    assert_int_equal(world->tile_count, 1000);
    bool fed[1000] = {false};
    for (const bb_tile *belt = world->tiles; belt < world->tiles + world->tile_count; belt++) {
        const bb_tile *next =
            bb_find_tile(world->tiles, world->tile_count, belt->x + bb_facing_dx(belt->facing),
                         belt->y + bb_facing_dy(belt->facing));
        assert_non_null(next);
        assert_false(fed[next - world->tiles]);
        fed[next - world->tiles] = true;
    }
    assert_int_equal(world->bodies[4].x % PX(8), 0);
    unload(&file);
}

#define SWEPT                                                                                      \
    "problem: tunnel\nmap: |\n  #\nbodies: [{x: 9, y: 0}, {x: 20, y: 0}]\n"                        \
    "vary: {bodies.0.dx: [1, 2, 3], tile: [4, 8]}\nexpect: [{body: 0, hit: no, when: {tile: "      \
    "8}}]\n"

static void vary_runs_every_combination_with_the_size_slowest(void **state) {
    (void)state;
    loaded file;
    load_yaml_set(&file, SWEPT, NULL, 3);
    assert_int_equal(sweep_set_count(&file.sweep), 6);
    assert_string_equal(file.scenario.params, "bodies.0.dx=2;tile=8");
    assert_int_equal(file.scenario.bodies[0].dx, PX(2));
    assert_int_equal(file.scenario.bodies[1].dx, 0);
    assert_int_equal(file.scenario.expect->count, 1);
    unload(&file);
    load_yaml_set(&file, SWEPT, NULL, 2);
    assert_int_equal(file.scenario.world.tile_pixels, 4);
    assert_int_equal(file.scenario.expect->count, 0);
    unload(&file);
}

static void settings_replace_varied_lists_and_reach_into_lists(void **state) {
    (void)state;
    loaded file;
    load_yaml_set(&file, SWEPT,
                  (const char *const[]){"bodies.0.dx", "7", "bodies.dy", "-1", "ticks", "3",
                                        "vary.seed", "[5, 6]", NULL},
                  3);
    assert_int_equal(sweep_set_count(&file.sweep), 4);
    assert_string_equal(file.scenario.params, "bodies.0.dx=7;tile=8;seed=6;bodies.dy=-1");
    assert_int_equal(file.scenario.bodies[1].dy, PX(-1));
    assert_int_equal(file.scenario.ticks, 3);
    unload(&file);
    load_yaml_set(&file, SWEPT,
                  (const char *const[]){"bodies", "[{x: 1, y: 9}]", "expect", "null", NULL}, 1);
    assert_string_equal(file.scenario.params, "tile=8;bodies=[{x: 1, y: 9}]");
    assert_int_equal(file.scenario.expect->count, 0);
    unload(&file);
    load_yaml_set(&file, SWEPT, (const char *const[]){"bodies.2.x", "1", NULL}, 0);
    assert_non_null(strstr(file.error.message, "--set: `bodies` has 2 entries"));
    unload(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_legend_and_tiles_combine),
        cmocka_unit_test(placed_bodies_are_clear_of_walls_and_move_at_their_speed),
        cmocka_unit_test(a_group_on_an_open_plane_makes_its_own_room),
        cmocka_unit_test(circuits_are_closed_and_have_the_belts_asked_for),
        cmocka_unit_test(vary_runs_every_combination_with_the_size_slowest),
        cmocka_unit_test(settings_replace_varied_lists_and_reach_into_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
