/* The calls of layout.h. */
#include "core/transport/belt_scene.h"

#include "support/testing.h"

#include <beltbench/factory.h>
#include <beltbench/layout.h>

#include <math.h>

#define POSITION (1.0 / BB_TILE_LENGTH) /* in tiles */

static belt_scene scene;

static bb_layout *scene_layout(void) {
    bb_layout *layout = NULL;
    assert_int_equal(bb_layout_create(&scene.world, NULL, &layout), BB_OK);
    return layout;
}

static bb_pose pose_of(const bb_layout *layout, bb_item item) {
    bb_pose pose;
    assert_true(bb_item_pose(layout, &item, &pose));
    return pose;
}

static void assert_pose(bb_pose got, bb_pose expected) {
    if (!(hypot(got.x - expected.x, got.y - expected.y) < 1e-6 &&
          hypot(got.heading_x - expected.heading_x, got.heading_y - expected.heading_y) < 1e-6) ||
        got.hidden != expected.hidden) {
        fail_msg("the pose is %f, %f, heading %f, %f, hidden %d", got.x, got.y, got.heading_x,
                 got.heading_y, got.hidden);
    }
}

static void items_are_where_a_sketch_has_them(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">I.Ov\n.S..v");
    bb_layout *layout = scene_layout();
    const double aside = BB_LANE_ASIDE * POSITION;
    assert_pose(pose_of(layout, (bb_item){0, 0, 64, BB_LEFT, 0}),
                (bb_pose){0.25, 0.5 - aside, 1, 0, false});
    assert_pose(pose_of(layout, (bb_item){4, 1, 0, BB_LEFT, 0}),
                (bb_pose){4.5 + aside, 1, 0, 1, false});
    assert_pose(pose_of(layout, (bb_item){1, 0, 384, BB_RIGHT, 0}),
                (bb_pose){2.5, 0.5 + aside, 1, 0, true});
    const double diagonal = sqrt(0.5);
    const double reach = (0.5 - aside) * diagonal;
    assert_pose(pose_of(layout, (bb_item){4, 0, 53, BB_RIGHT, 0}),
                (bb_pose){4 + reach, 1 - reach, diagonal, diagonal, false});
    assert_pose(pose_of(layout, (bb_item){1, 2, 128, BB_RIGHT, 0}),
                (bb_pose){1.5, 2 + aside, 1, 0, false});
    bb_layout_destroy(layout);
}

static void an_item_on_no_lane_has_no_pose(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">v.I");
    bb_layout *layout = scene_layout();
    const bb_item items[] = {{2, 0, 0, BB_LEFT, 0},   {0, 0, 0, BB_CENTER, 0},
                             {0, 0, 0, 7, 0},         {0, 0, -1, BB_LEFT, 0},
                             {0, 0, 256, BB_LEFT, 0}, {1, 0, 106, BB_RIGHT, 0},
                             {3, 0, 128, BB_LEFT, 0}, {INT32_MIN, INT32_MAX, 0, BB_LEFT, 0}};
    for (size_t i = 0; i < LENGTH(items); i++) {
        bb_pose pose;
        assert_false(bb_item_pose(layout, &items[i], &pose));
    }
    bb_layout_destroy(layout);
}

/* One position on, an item has moved about that far along its heading, and has hardly turned. */
static void assert_smooth(bb_pose from, bb_pose to, bool in_splitter) {
    const double dx = (to.x - from.x) / POSITION;
    const double dy = (to.y - from.y) / POSITION;
    const double step = hypot(dx, dy);
    assert_true(step > 0.99 && step < (in_splitter ? 1.81 : 1.01));
    assert_true(hypot(dx / step - to.heading_x, dy / step - to.heading_y) < 0.03);
    assert_true(hypot(to.heading_x - from.heading_x, to.heading_y - from.heading_y) < 0.05);
    assert_true(fabs(hypot(to.heading_x, to.heading_y) - 1) < 1e-6);
}

static bb_item start_of(const bb_layout *layout, uint32_t chain) {
    const bb_piece piece = bb_layout_first_piece(layout, chain);
    return (bb_item){piece.x, piece.y, piece.first_offset, piece.lane, 0};
}

static void walk_chain(const bb_layout *layout, uint32_t chain, const bb_chain_info *info) {
    bb_piece piece = bb_layout_first_piece(layout, chain);
    bb_pose last = pose_of(layout, start_of(layout, chain));
    bool was_in_splitter = false;
    do {
        bb_tile_shape shape;
        assert_true(bb_layout_tile(layout, piece.x, piece.y, &shape));
        const bb_tile_lane *lane =
            &(piece.first_offset > 0 ? shape.ways_out : shape.lanes)[piece.lane == BB_RIGHT];
        assert_true(lane->chain == chain && lane->start == piece.start &&
                    lane->length == piece.length);
        if (piece.type != BB_TILE_SPLITTER || piece.first_offset > 0) {
            assert_int_equal(shape.ends[piece.lane == BB_RIGHT], info->end);
            assert_int_equal(shape.is_last, piece.start + piece.length == info->length);
        }
        for (int32_t along = piece.start == 0; along < piece.length; along++) {
            const bb_pose pose = pose_of(
                layout, (bb_item){piece.x, piece.y, piece.first_offset + along, piece.lane, 0});
            assert_smooth(last, pose, was_in_splitter || piece.type == BB_TILE_SPLITTER);
            was_in_splitter = piece.type == BB_TILE_SPLITTER;
            last = pose;
        }
    } while (bb_layout_next_piece(layout, &piece));
    if (info->end == BB_END_LOOP) {
        assert_smooth(last, pose_of(layout, start_of(layout, chain)), false);
    }
    for (size_t side = 0; side < 2 && info->end == BB_END_SPLITTER; side++) {
        assert_smooth(last, pose_of(layout, start_of(layout, info->feeds[side].chain)), true);
    }
}

static void items_move_smoothly_along_chains_and_through_splitters(void **state) {
    (void)state;
    uint32_t ends = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        random_belt_scene(&scene, seed);
        bb_layout *layout = scene_layout();
        for (uint32_t chain = 0; chain < bb_layout_chain_limit(layout); chain++) {
            bb_chain_info info;
            assert_true(bb_layout_chain(layout, chain, &info));
            walk_chain(layout, chain, &info);
            ends |= 1U << info.end;
        }
        bb_layout_destroy(layout);
    }
    assert_int_equal(ends, (2U << BB_END_SPLITTER) - 1);
}

/* An item is hidden exactly where a game's own inserter cannot see it. */
static void items_are_hidden_only_between_two_mouths(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "I.O\nO.I");
    const struct {
        int32_t x, y, offset;
        bool hidden;
    } cases[] = {{0, 0, 127, false}, {0, 0, 128, true}, {0, 0, 511, true}, {2, 0, 127, true},
                 {2, 0, 128, false}, {0, 1, 0, false},  {2, 1, 127, false}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        bb_item item = {cases[i].x, cases[i].y, cases[i].offset, BB_CENTER, 0};
        bb_simulation *simulation = NULL;
        const bb_layout *layout = NULL;
        assert_int_equal(
            bb_create(bb_algorithm_at(BB_TRANSPORT, 0), &scene.world, NULL, &simulation), BB_OK);
        assert_int_equal(bb_put(simulation, &item), BB_OK);
        assert_int_equal(bb_get_layout(simulation, &layout), BB_OK);
        assert_int_equal(pose_of(layout, item).hidden, cases[i].hidden);
        const bb_reach reach = {item.x, item.y, .offset = item.offset};
        assert_int_equal(bb_peek(simulation, &reach, &item), cases[i].hidden ? BB_BLOCKED : BB_OK);
        bb_destroy(simulation);
    }
}

static void a_tile_has_the_shape_that_its_neighbours_give_it(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, "I.Ov.S");
    tile_at(&scene, 5, 0)->output_priority = BB_RIGHT;
    bb_layout *layout = scene_layout();
    bb_tile_shape shape;
    assert_false(bb_layout_tile(layout, 1, 0, &shape));
    assert_true(bb_layout_tile(layout, 0, 0, &shape) && shape.span == 2 &&
                shape.lanes[1].length == 512);
    assert_true(bb_layout_tile(layout, 5, 1, &shape) && shape.half == BB_RIGHT);
    assert_memory_equal(&shape.tile, tile_at(&scene, 5, 0), sizeof shape.tile);
    assert_true(bb_layout_tile(layout, 3, 0, &shape) && shape.turn == BB_RIGHT);
    assert_true(shape.lanes[0].length == 295 && shape.lanes[1].length == 106 &&
                shape.ways_out[0].length == 0);
    const bb_tile behind = belt_tile(3, -1, BB_SOUTH, 8);
    assert_int_equal(bb_layout_edit(layout, &behind, 1), BB_OK);
    assert_true(bb_layout_tile(layout, 3, 0, &shape) && shape.turn == BB_CENTER &&
                shape.lanes[0].start == 256);
    bb_layout_destroy(layout);
}

static void reading_an_area_gives_each_of_its_cells_once(void **state) {
    (void)state;
    static bb_tile_shape shapes[12 * 9];
    size_t seen = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        random_belt_scene(&scene, seed);
        bb_layout *layout = scene_layout();
        const bb_tile *middle = &scene.tiles[scene.world.tile_count / 2];
        const bb_area area = {middle->x - 6, middle->y - 4, 12, 9};
        bb_answers read = {.records = shapes, .capacity = LENGTH(shapes)};
        bb_layout_read(layout, &area, &read);
        size_t cells = 0;
        for (int32_t i = 0; i < area.w * area.h; i++) {
            bb_tile_shape shape;
            const bool has_lanes =
                bb_layout_tile(layout, area.x + i % area.w, area.y + i / area.w, &shape);
            size_t times = 0;
            for (size_t j = 0; j < read.count && has_lanes; j++) {
                times += shapes[j].x == shape.x && shapes[j].y == shape.y;
            }
            assert_int_equal(times, has_lanes);
            cells += has_lanes;
        }
        assert_int_equal(read.count + read.dropped, cells);
        seen += cells;
        bb_layout_destroy(layout);
    }
    assert_true(seen > 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_where_a_sketch_has_them),
        cmocka_unit_test(an_item_on_no_lane_has_no_pose),
        cmocka_unit_test(items_move_smoothly_along_chains_and_through_splitters),
        cmocka_unit_test(items_are_hidden_only_between_two_mouths),
        cmocka_unit_test(a_tile_has_the_shape_that_its_neighbours_give_it),
        cmocka_unit_test(reading_an_area_gives_each_of_its_cells_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
