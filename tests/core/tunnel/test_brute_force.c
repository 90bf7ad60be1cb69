/* The oracle against a second reading of the rule, with no intervals and no fractions: scale the
 * world up until every moment of contact falls on a whole step, and move one step at a
 * time. */
#include "internal/geometry.h"
#include "internal/random.h"
#include "support/testing.h"
#include "support/tile_scene.h"

#include <beltbench/tunnel.h>

/* Every length in these worlds is a multiple of GRAIN. */
#define GRAIN INT64_C(512)
#define TILE INT64_C(2048)

typedef struct stepped_move {
    const bb_world *world;
    const bb_body *body;
    int64_t steps; /* in the whole move */
} stepped_move;

static bb_box scaled(bb_box box, int64_t scale) {
    return (bb_box){box.x * scale, box.y * scale, box.w * scale, box.h * scale};
}

/* Returns true if the body overlaps a wall after that many half steps along each axis. */
static bool is_blocked(const stepped_move *self, int64_t halves_x, int64_t halves_y) {
    bb_box box = scaled(bb_body_box(self->body), 2 * self->steps);
    box.x += self->body->dx * halves_x;
    box.y += self->body->dy * halves_y;
    for (size_t i = 0; i < self->world->tile_count; i++) {
        const bb_box wall = bb_cell_box(self->world->tiles[i].x, self->world->tiles[i].y, TILE);
        if (bb_boxes_overlap(box, scaled(wall, 2 * self->steps)) &&
            !bb_boxes_overlap(bb_body_box(self->body), wall)) {
            return true;
        }
    }
    return false;
}

/* Nudging one axis alone shows its face, if the wall met is still beside the body once both have
 * been nudged. */
static bool meets_face(const stepped_move *self, int64_t step, bool along_x) {
    for (size_t i = 0; i < self->world->tile_count; i++) {
        bb_world one_wall = *self->world;
        one_wall.tiles = &self->world->tiles[i];
        one_wall.tile_count = 1;
        const stepped_move alone = {&one_wall, self->body, self->steps};
        if (is_blocked(&alone, 2 * step + along_x, 2 * step + !along_x) &&
            is_blocked(&alone, 2 * step + 1, 2 * step + 1)) {
            return true;
        }
    }
    return false;
}

static bb_tunnel_answer answer_by_steps(const bb_world *world, uint32_t index) {
    const bb_body *body = &world->bodies[index];
    const stepped_move self = {
        world, body, bb_max(bb_abs(body->dx) / GRAIN, 1) * bb_max(bb_abs(body->dy) / GRAIN, 1)};
    bb_tunnel_answer answer = {.body = index};
    int64_t x = 0;
    while (x < self.steps && !is_blocked(&self, 2 * x + 1, 2 * x + 1)) {
        x++;
    }
    int64_t y = x;
    if (x < self.steps) {
        const uint64_t common = bb_gcd((uint64_t)x, (uint64_t)self.steps);
        answer.t_numerator = (uint32_t)((uint64_t)x / common);
        answer.t_denominator = (uint32_t)((uint64_t)self.steps / common);
        answer.face = (meets_face(&self, x, true) ? BB_FACE_X : 0) |
                      (meets_face(&self, x, false) ? BB_FACE_Y : 0);
        answer.face = answer.face != BB_FACE_NONE ? answer.face : BB_FACE_CORNER;
    }
    while (answer.face == BB_FACE_X && y < self.steps && !is_blocked(&self, 2 * x, 2 * y + 1)) {
        y++;
    }
    while ((answer.face & BB_FACE_X) == 0 && x < self.steps &&
           !is_blocked(&self, 2 * x + 1, 2 * y)) {
        x++;
    }
    answer.x = body->x + body->dx * x / self.steps;
    answer.y = body->y + body->dy * y / self.steps;
    return answer;
}

static void make_scene(tile_scene *scene, uint64_t seed) {
    bb_random random = bb_seed_random(seed, 0);
    char map[8 * 7 + 1] = {0};
    for (size_t i = 0; i + 1 < sizeof map; i++) {
        map[i] = "#...\n"[i % 8 == 7 ? 4 : bb_random_below(&random, 4)];
    }
    draw_tile_scene(scene, BB_TUNNEL, map, -4, -4);
    while (scene->world.body_count < SCENE_MOST_BODIES) {
        int32_t v[6];
        for (size_t i = 0; i < LENGTH(v); i++) {
            const bool is_size = i / 2 == 1;
            v[i] = (int32_t)GRAIN * bb_random_between(&random, is_size ? 1 : -12, is_size ? 6 : 12);
        }
        add_scene_body(scene, (bb_body){v[0], v[1], v[2], v[3], v[4], v[5], 0, 0});
    }
}

static void the_oracle_matches_small_steps(void **state) {
    (void)state;
    uint32_t faces[BB_FACE_CORNER + 1] = {0};
    for (uint64_t seed = 0; seed < 400; seed++) {
        tile_scene scene;
        make_scene(&scene, seed);
        bb_tunnel_answer answers[SCENE_MOST_BODIES];
        run_named("naive", &scene.world, 1, answers);
        for (uint32_t i = 0; i < SCENE_MOST_BODIES; i++) {
            const bb_tunnel_answer expected = answer_by_steps(&scene.world, i);
            assert_memory_equal(&answers[i], &expected, sizeof expected);
            faces[expected.face]++;
        }
    }
    for (size_t face = 0; face < LENGTH(faces); face++) {
        assert_true(faces[face] >= 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oracle_matches_small_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
