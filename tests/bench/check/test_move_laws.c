/* The move laws on slopes and ledges, against movers that go a pixel at a time. */
#include "check/move_laws.h"
#include "scenario/problem.h"

#include "support/testing.h"

enum {
    SIDE = 64,
    PIXEL = BB_UNITS_PER_PIXEL,
    LEVELS = 60,
    MOVES_A_LEVEL = 150,
};

typedef enum pixel {
    EMPTY,
    SOLID,
    LEDGE
} pixel;

typedef struct level {
    uint8_t pixels[SIDE][SIDE];
    int32_t climb;
} level;

typedef enum design {
    X_THEN_Y,
    Y_THEN_X,
    NEVER_CLIMBS,
    FALLS_THROUGH_LEDGES,
    BUMPS_INTO_LEDGES,
    CLIMBS_TOO_HIGH,
} design;

typedef struct character {
    const level *level;
    design design;
    int32_t x, y, w, h;
} character;

static pixel pixel_at(const level *level, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < SIDE && y < SIDE ? (pixel)level->pixels[y][x] : EMPTY;
}

static void find_pixels(const void *level, bb_box area, barrier_list *found) {
    const bb_cell_range cells = bb_covered_cells(area, PIXEL);
    for (int64_t y = cells.min_y; y <= cells.max_y; y++) {
        for (int64_t x = cells.min_x; x <= cells.max_x; x++) {
            if (pixel_at(level, x, y) != EMPTY) {
                add_barrier(found,
                            (barrier){bb_cell_box(x, y, PIXEL), pixel_at(level, x, y) == LEDGE});
            }
        }
    }
}

static void make_level(level *level, bb_random *random) {
    *level = (struct level){.climb = bb_random_between(random, 1, 2)};
    for (int32_t x = 0, ground = 40; x < SIDE; x++) {
        const int32_t change = bb_random_percent(random, 12) ? 7 : 1;
        ground =
            (int32_t)bb_max(24, bb_min(56, ground + bb_random_between(random, -change, change)));
        for (int32_t y = ground; y < SIDE; y++) {
            level->pixels[y][x] = SOLID;
        }
    }
    for (int32_t bar = 0; bar < 8; bar++) {
        const int32_t left = bb_random_between(random, 0, SIDE - 9);
        const int32_t y = bb_random_between(random, 12, 40);
        for (int32_t x = left; x < left + 8; x++) {
            level->pixels[y][x] = bar < 2 || level->pixels[y][x] == SOLID ? SOLID : LEDGE;
        }
    }
}

static bool is_blocked(const character *self, int32_t dx, int32_t dy) {
    const bool ledges_block =
        self->design == BUMPS_INTO_LEDGES || (dy > 0 && self->design != FALLS_THROUGH_LEDGES);
    for (int32_t i = 0; i < (dx != 0 ? self->h : self->w); i++) {
        const pixel met =
            dx != 0 ? pixel_at(self->level, dx > 0 ? self->x + self->w : self->x - 1, self->y + i)
                    : pixel_at(self->level, self->x + i, dy > 0 ? self->y + self->h : self->y - 1);
        if (met == SOLID || (met == LEDGE && ledges_block)) {
            return true;
        }
    }
    return false;
}

static bool step_along(character *self, int32_t direction, int32_t climb) {
    character moved = *self;
    for (int32_t rise = 0; is_blocked(&moved, direction, 0); rise++, moved.y--) {
        if (rise == climb || is_blocked(&moved, 0, -1)) {
            return false;
        }
    }
    moved.x += direction;
    character dropped = moved;
    for (int32_t drop = 0; moved.y == self->y && drop < climb && !is_blocked(&dropped, 0, 1);
         drop++) {
        dropped.y++;
    }
    *self = is_blocked(&dropped, 0, 1) ? dropped : moved;
    return true;
}

static void move_along(character *self, int32_t dx, int32_t dy) {
    int32_t climb = self->design == NEVER_CLIMBS ? 0 : self->level->climb;
    climb += self->design == CLIMBS_TOO_HIGH ? 6 : 0;
    for (int64_t left = bb_abs(dx); left > 0; left--) {
        if (!step_along(self, dx < 0 ? -1 : 1, dy >= 0 && is_blocked(self, 0, 1) ? climb : 0)) {
            return;
        }
    }
}

static void move_vertically(character *self, int32_t dy) {
    const int32_t direction = dy < 0 ? -1 : 1;
    for (int64_t left = bb_abs(dy); left > 0 && !is_blocked(self, 0, direction); left--) {
        self->y += direction;
    }
}

static move random_move(const level *level, design design, bb_random *random) {
    character self = {level, design, .x = bb_random_between(random, 0, SIDE - 8)};
    self.y = bb_random_between(random, 0, 40);
    self.w = bb_random_between(random, 1, 6);
    self.h = bb_random_between(random, 1, 8);
    move_vertically(&self, bb_random_percent(random, 60) ? SIDE : 0);
    const character start = self;
    const int32_t dx = bb_random_between(random, -8, 8);
    const int32_t dy = bb_random_between(random, -5, 8);
    move_vertically(&self, design == Y_THEN_X ? dy : 0);
    move_along(&self, dx, dy);
    move_vertically(&self, design == Y_THEN_X ? 0 : dy);
    const int64_t unit = PIXEL;
    return (move){{start.x * unit, start.y * unit, start.w * unit, start.h * unit},
                  {dx * unit, dy * unit},
                  {(self.x - start.x) * unit, (self.y - start.y) * unit}};
}

static findings judge_design(design design, int64_t tolerance) {
    static const problem moving = {.laws = {MOVE_LAW_NAMES}};
    const scenario scenario = {.problem = &moving};
    findings found = {0};
    for (uint64_t seed = 1; seed <= LEVELS; seed++) {
        bb_random random = bb_seed_random(seed, 0);
        level level;
        make_level(&level, &random);
        move_judge judge = {&scenario,
                            {&level, find_pixels, level.climb},
                            {.units = tolerance, .laws = true},
                            .findings = &found};
        for (uint64_t row = 1; row <= MOVES_A_LEVEL; row++) {
            const move made = random_move(&level, design, &random);
            found.checked += judge_move(&judge, &made, (move_origin){.row = row, .line = seed});
        }
        move_judge_free(&judge);
    }
    assert_true(found.checked > LEVELS * MOVES_A_LEVEL / 2);
    return found;
}

static void either_order_of_axes_keeps_the_laws(void **state) {
    (void)state;
    assert_string_equal(judge_design(X_THEN_Y, 0).first, "");
    assert_string_equal(judge_design(Y_THEN_X, 0).first, "");
    assert_string_equal(judge_design(X_THEN_Y, 10).first, "");
}

static void faults_on_slopes_and_ledges_are_caught(void **state) {
    (void)state;
    assert_non_null(strstr(judge_design(NEVER_CLIMBS, 0).first, "a rise that it could walk up"));
    assert_true(judge_design(FALLS_THROUGH_LEDGES, 0).by_law[LAW_THROUGH] > 0);
    assert_true(judge_design(BUMPS_INTO_LEDGES, 0).by_law[LAW_SHORT] > 0);
    const findings too_high = judge_design(CLIMBS_TOO_HIGH, 0);
    assert_true(too_high.by_law[LAW_THROWN] > 0 && too_high.by_law[LAW_THROUGH] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_order_of_axes_keeps_the_laws),
        cmocka_unit_test(faults_on_slopes_and_ledges_are_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
