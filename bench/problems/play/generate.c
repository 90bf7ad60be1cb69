/* A platform game's level: a closed room with a floor every few rows. Each floor has hills, steps,
 * gaps and bridges, and ledges hang above it. */
#include "problems/play/play.h"

#include "scenario/layout.h"
#include "yaml/fields.h"

enum {
    LONGEST_SIDE = 100000,
    STOREY = 8,       /* rows from one floor to the next */
    HIGHEST_HILL = 2, /* in tiles */
    LEDGE_HEIGHT = 3, /* above the floor, which a jump of `steer` reaches */
};

typedef struct floor_builder {
    scenario *scenario;
    bb_random *random;
    uint16_t gentle[2][2]; /* two tiles that rise by one, and two that fall by one */
    int32_t x, end;        /* the next column, and the right wall's */
    int32_t y, height;     /* the floor's lowest row, and how many tiles lie on that */
} floor_builder;

static void add_wall(scenario *scenario, int32_t x, int32_t y, uint16_t shape) {
    add_tile(scenario, (bb_tile){.x = x, .y = y, .type = BB_TILE_WALL, .filter = shape});
}

/* Adds a column that is whole up to the floor's height, where it has the shape. */
static void add_column(floor_builder *self, uint16_t top) {
    for (int32_t up = 0; up <= self->height && self->x < self->end; up++) {
        add_wall(self->scenario, self->x, self->y - up, up == self->height ? top : WHOLE_TILE);
    }
    self->x++;
}

static void add_run(floor_builder *self, uint16_t top, int32_t shortest, int32_t longest) {
    for (int32_t left = bb_random_between(self->random, shortest, longest); left > 0; left--) {
        add_column(self, top);
    }
}

static void add_slope(floor_builder *self, bool rises) {
    self->height += rises;
    if (bb_random_percent(self->random, 50)) {
        add_column(self, rises ? RISING_SLOPE : FALLING_SLOPE);
    } else {
        add_column(self, self->gentle[!rises][0]);
        add_column(self, self->gentle[!rises][1]);
    }
    self->height -= !rises;
}

static void add_floor(floor_builder *self, bool is_lowest) {
    while (self->x < self->end) {
        add_run(self, WHOLE_TILE, 2, 8);
        const uint64_t choice = bb_random_below(self->random, 10);
        const bool coin = bb_random_percent(self->random, 40);
        const bool rises = self->height == 0 || (self->height < HIGHEST_HILL && coin);
        if (choice < 4 && self->height == 0 && !is_lowest) {
            if (coin) {
                self->x += bb_random_between(self->random, 1, 3);
            } else {
                add_run(self, LEDGE_TILE, 2, 5);
            }
        } else if (choice < 8) {
            add_slope(self, rises);
        } else {
            self->height += rises ? 1 : -1;
        }
    }
}

static void add_ledges(const floor_builder *self) {
    for (int32_t x = 1; x < self->end;) {
        x += bb_random_between(self->random, 4, 16);
        const int32_t y = self->y - LEDGE_HEIGHT - bb_random_between(self->random, 0, 1);
        for (int32_t left = bb_random_between(self->random, 2, 5); left > 0 && x < self->end;
             left--) {
            add_wall(self->scenario, x++, y, LEDGE_TILE);
        }
    }
}

static void generate_platforms(scenario *scenario, const node *request, bb_random *random,
                               error *error) {
    const int32_t w =
        (int32_t)as_integer(error, child(request, "width"), 256, STOREY, LONGEST_SIDE);
    const int32_t h = (int32_t)as_integer(error, child(request, "height"), w, STOREY, LONGEST_SIDE);
    if (!check_tile_count(error, request, (uint64_t)w * (uint64_t)h)) {
        return;
    }
    const int64_t side = scenario->world.tile_pixels;
    floor_builder self = {.scenario = scenario, .random = random, .end = w - 1};
    self.gentle[0][0] = sloping_floor(scenario, 0, side / 2, request->place, error);
    self.gentle[0][1] = sloping_floor(scenario, side / 2, side, request->place, error);
    self.gentle[1][0] = sloping_floor(scenario, side, side / 2, request->place, error);
    self.gentle[1][1] = sloping_floor(scenario, side / 2, 0, request->place, error);
    for (self.y = h - 1; self.y >= STOREY - 1; self.y -= STOREY) {
        self.x = 1;
        self.height = 0;
        add_floor(&self, self.y == h - 1);
        add_ledges(&self);
    }
    for (int32_t x = 1; x < w - 1; x++) {
        add_wall(scenario, x, 0, WHOLE_TILE);
    }
    for (int32_t y = 0; y < h; y++) {
        add_wall(scenario, 0, y, WHOLE_TILE);
        add_wall(scenario, w - 1, y, WHOLE_TILE);
    }
}

const generator play_generators[] = {
    {"platforms", "width height", "A closed room of floors with slopes, steps, gaps and ledges",
     generate_platforms},
    {0},
};
