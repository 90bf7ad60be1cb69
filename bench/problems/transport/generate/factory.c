/* Generates a base of many districts. Each is a bus of two belts that runs east, with a feature
 * every 3 to 40 tiles: a splitter, branch, side-load, crossing, bend, upgrade or workshop. Some
 * districts are drained slowly or not at all, and start out backed up. */
#include "problems/transport/generate/generators.h"

#include "internal/geometry.h"
#include "scenario/layout.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHORTEST_RUN = 3,
    LONGEST_RUN = 40,
    MOST_FEATURES = 12,
    SPUR = 4,                    /* tiles from the bus to the end of a side belt */
    HEIGHT = 2 * (SPUR + 1) + 3, /* of a row of districts, with room for a bend */
    CELLS_A_BELT = 5,            /* on average */
    BACKED_UP_ONE_IN = 5,        /* districts; being full, they hold a third of the items */
    BUS_PERCENT = 60,            /* of a lane's capacity, that the bus starts with */
    SPUR_PERCENT = 15,           /* that a side-load brings on each of its lanes */
    WORKSHOP_RUN = 8,            /* the room that a workshop needs beside the bus */
};

typedef struct district {
    scenario *scenario;
    bb_random *random;
    place place;
    bus_runs *runs;
    uint16_t kinds[4];   /* iron, copper, coal, gear */
    belt_cursor rows[2]; /* the bus: north, south */
    int32_t loads[2];    /* the percent of capacity that each row is thought to carry */
    int32_t run;         /* plain tiles behind the cursors */
    bool bent, backed_up;
    uint32_t drain_every; /* 0 if nothing drains it */
} district;

static int32_t random_between(const district *self, int32_t low, int32_t high) {
    return bb_random_between(self->random, low, high);
}

/* Returns the ticks between items at this share of a lane's capacity. */
static uint32_t period_at(const belt_cursor *cursor, int32_t percent) {
    const int32_t spacing = details_of(cursor->scenario)->input.spacing;
    return (uint32_t)bb_max(1, 100 * spacing / (percent * cursor->speed));
}

/* Records how to fill the chain that starts at the cursor. Only a workshop needs a `kind`. */
static void begin_chain(const district *self, const belt_cursor *cursor, int32_t kind) {
    add_chain_fill(self->scenario, (chain_fill){cursor->x, cursor->y, kind, self->backed_up});
}

static void feed(const district *self, const belt_cursor *cursor, int32_t percent, uint16_t kind) {
    const uint32_t period = period_at(cursor, percent);
    const uint32_t every = period + (uint32_t)random_between(self, 0, (int32_t)period / 4);
    add_source(self->scenario, (bb_source){cursor->x, cursor->y, every, .kind = kind}, self->place);
}

static void feed_ore(const district *self, const belt_cursor *cursor, int32_t percent) {
    begin_chain(self, cursor, ANY_KIND);
    feed(self, cursor, percent, self->kinds[random_between(self, 0, 2)]);
}

static void lay_to_sink(const district *self, belt_cursor *cursor, int32_t tiles) {
    lay_belts(cursor, tiles - 1);
    if (self->drain_every > 0) {
        add_sink(self->scenario, (bb_sink){cursor->x, cursor->y, self->drain_every, BB_CENTER},
                 self->place);
    }
    lay_belts(cursor, 1);
}

static void lay_bus(district *self, int32_t tiles) {
    lay_belts(&self->rows[0], tiles);
    lay_belts(&self->rows[1], tiles);
}

static void note_run(const district *self, int32_t tiles) {
    bus_runs *runs = self->runs;
    runs->areas = must_reserve(runs->areas, &runs->capacity, runs->count + 1, sizeof(bb_area));
    runs->areas[runs->count++] = (bb_area){self->rows[0].x, self->rows[0].y, tiles, 2};
}

static void lay_splitter(const district *self, belt_cursor *left, belt_cursor *right,
                         bb_tile settings) {
    begin_chain(self, left, ANY_KIND);
    begin_chain(self, right, ANY_KIND);
    settings.type = BB_TILE_SPLITTER;
    lay_tile(left, settings);
    right->x++;
}

static void add_bus_splitter(district *self) {
    bb_tile settings = {.input_priority = (uint8_t)bb_max(0, random_between(self, -3, BB_RIGHT))};
    lay_splitter(self, &self->rows[0], &self->rows[1], settings);
    self->loads[0] = self->loads[1] = (self->loads[0] + self->loads[1]) / 2;
}

/* Splits a row off to a sink, which gets half of its items, or one kind, or only the overflow. */
static void add_branch(district *self, size_t row) {
    const bb_side outer = row == 0 ? BB_LEFT : BB_RIGHT;
    const int32_t style = random_between(self, 0, 3);
    bb_tile settings = {.has_filter = style == 0, .filter = style == 0 ? self->kinds[2] : 0};
    if (style < 2) {
        settings.output_priority = (uint8_t)(style == 0 ? outer : BB_LEFT + BB_RIGHT - outer);
    }
    belt_cursor *bus = &self->rows[row];
    belt_cursor spur = *bus;
    spur.y += row == 0 ? -1 : 1;
    lay_splitter(self, row == 0 ? &spur : bus, row == 0 ? bus : &spur, settings);
    lay_belts(&self->rows[1 - row], 1);
    spur.facing = row == 0 ? BB_NORTH : BB_SOUTH;
    lay_to_sink(self, &spur, SPUR);
    lay_bus(self, 1);
    self->loads[row] -= style == 1 ? 0 : self->loads[row] / (style == 0 ? 4 : 2);
}

static void add_side_load(district *self, size_t row) {
    belt_cursor spur = self->rows[row];
    spur.y += row == 0 ? -SPUR : SPUR;
    spur.facing = row == 0 ? BB_SOUTH : BB_NORTH;
    feed_ore(self, &spur, SPUR_PERCENT);
    lay_belts(&spur, SPUR);
    lay_bus(self, 1);
    self->loads[row] += SPUR_PERCENT;
}

/* Adds a source that drops items onto the middle of a tile, as an inserter would. */
static void add_inserter(district *self, size_t row) {
    const belt_cursor *bus = &self->rows[row];
    const bb_source source = {bus->x,
                              bus->y,
                              period_at(bus, SPUR_PERCENT),
                              BB_TILE_LENGTH / 2,
                              self->kinds[random_between(self, 0, 2)],
                              .has_offset = true};
    add_source(self->scenario, source, self->place);
    lay_bus(self, 1);
    self->loads[row] += SPUR_PERCENT;
}

/* Makes gears of iron and copper north of the run just laid, and side-loads them onto the bus. */
static void add_workshop(district *self) {
    arena *arena = &self->scenario->arena;
    bb_port *ports = arena_allocate(arena, 3, sizeof *ports);
    bb_amount *amounts = arena_allocate(arena, 3, sizeof *amounts);
    belt_cursor belt = self->rows[0];
    const bb_area area = {belt.x - 3, belt.y - SPUR, 2, 2};
    for (int32_t i = 0; i < 2; i++) {
        const int32_t tiles =
            random_between(self, SHORTEST_RUN, self->run - (WORKSHOP_RUN - SHORTEST_RUN));
        belt_cursor supply = {self->scenario, area.x - tiles, area.y + i, BB_EAST, belt.speed};
        add_chain_fill(self->scenario, (chain_fill){supply.x, supply.y, self->kinds[i], true});
        feed(self, &supply, BUS_PERCENT, self->kinds[i]);
        lay_belts(&supply, tiles);
        ports[i] = (bb_port){area.x - 1, area.y + i, BB_CENTER};
        amounts[i] = (bb_amount){self->kinds[i], (uint16_t)(2 - i)};
    }
    belt.x--;
    belt.y = area.y;
    ports[2] = (bb_port){belt.x, belt.y, BB_CENTER};
    amounts[2] = (bb_amount){self->kinds[3], 1};
    const bb_recipe recipe = {amounts, 2, &amounts[2], 1, period_at(&belt, 2 * SPUR_PERCENT)};
    add_building(self->scenario, (bb_building){area, ports, 2, &ports[2], 1, recipe, 2},
                 self->place);
    begin_chain(self, &belt, self->kinds[3]);
    lay_belts(&belt, 1);
    belt.facing = BB_SOUTH;
    lay_belts(&belt, SPUR);
    lay_bus(self, 1);
    self->loads[0] += SPUR_PERCENT;
}

/* Takes the bus under another belt. */
static void add_crossing(district *self) {
    const int32_t hidden = random_between(self, 1, 2);
    belt_cursor across = {self->scenario, self->rows[0].x + 1, self->rows[0].y - SPUR, BB_SOUTH,
                          self->rows[0].speed};
    feed_ore(self, &across, BUS_PERCENT);
    lay_to_sink(self, &across, 2 * SPUR + 2);
    for (belt_cursor *row = self->rows; row < self->rows + 2; row++) {
        lay_tile(row, (bb_tile){.type = BB_TILE_UNDERGROUND_IN});
        row->x += hidden;
        lay_tile(row, (bb_tile){.type = BB_TILE_UNDERGROUND_OUT});
    }
}

/* The bus steps one tile south, or back north, through two curves a row. */
static void add_bend(district *self) {
    for (size_t i = 0; i < 2; i++) {
        belt_cursor *row = &self->rows[i];
        const bool leads = (i == 1) != self->bent;
        lay_belts(row, leads ? 0 : 1);
        row->facing = self->bent ? BB_NORTH : BB_SOUTH;
        lay_belts(row, 1);
        row->facing = BB_EAST;
        lay_belts(row, leads ? 2 : 1);
    }
    self->bent = !self->bent;
}

/* Keeps a row between half and three quarters full, so that it neither jams nor runs dry. */
static void adjust_load(district *self) {
    const size_t row = (size_t)random_between(self, 0, 1);
    if (self->loads[row] > BUS_PERCENT - SPUR_PERCENT / 2) {
        add_branch(self, row);
    } else if (row == 0 && self->run >= WORKSHOP_RUN) {
        add_workshop(self);
    } else if (random_between(self, 0, 2) == 0) {
        add_inserter(self, row);
    } else {
        add_side_load(self, row);
    }
}

static void add_feature(district *self) {
    const int32_t choice = random_between(self, 0, 15);
    if (choice < 9) {
        adjust_load(self);
    } else if (choice < 11) {
        add_bus_splitter(self);
    } else if (choice < 13) {
        add_crossing(self);
    } else if (choice < 15) {
        add_bend(self);
    } else if (self->rows[0].speed == self->scenario->speed) {
        for (size_t i = 0; i < 2; i++) {
            self->rows[i].speed = speed_times(self->scenario, 2);
            self->loads[i] /= 2;
        }
    }
}

/* Short runs are the most common. */
static int32_t random_run(const district *self) {
    return random_between(self, SHORTEST_RUN, random_between(self, SHORTEST_RUN, LONGEST_RUN));
}

/* Returns the x past the district's end. It stops early once the world has `belts` tiles. */
static int32_t add_district(district self, int32_t x, int32_t y, int64_t belts) {
    const uint8_t speed =
        speed_times(self.scenario, (int32_t)bb_max(1, random_between(&self, -2, 3)));
    for (size_t i = 0; i < 2; i++) {
        self.rows[i] = (belt_cursor){self.scenario, x, y + (int32_t)i, BB_EAST, speed};
        self.loads[i] = BUS_PERCENT;
        feed_ore(&self, &self.rows[i], BUS_PERCENT / 2);
        feed(&self, &self.rows[i], BUS_PERCENT / 2, self.kinds[random_between(&self, 0, 2)]);
    }
    const bool stopped = random_between(&self, 0, 1) == 0;
    self.drain_every = !self.backed_up ? 1 : !stopped * period_at(self.rows, SPUR_PERCENT);
    for (int32_t left = random_between(&self, MOST_FEATURES / 2, MOST_FEATURES);
         left > 0 && (int64_t)self.scenario->tile_count < belts; left--) {
        self.run = random_run(&self);
        note_run(&self, self.run);
        lay_bus(&self, self.run);
        add_feature(&self);
    }
    const int32_t last_run = random_run(&self);
    note_run(&self, last_run);
    lay_to_sink(&self, &self.rows[0], last_run);
    lay_to_sink(&self, &self.rows[1], last_run);
    return self.rows[0].x + 1;
}

void generate_factory(scenario *scenario, const node *request, bb_random *random, error *error) {
    static const char *const kinds[] = {"iron", "copper", "coal", "gear"};
    const int64_t belts = as_belt_count(scenario, child(request, "belts"), 1000, error);
    const int32_t width = (int32_t)sqrt((double)belts * CELLS_A_BELT);
    bus_runs runs = {0};
    district plan = {
        .scenario = scenario, .random = random, .place = request->place, .runs = &runs};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        plan.kinds[i] = kind_number(scenario, kinds[i], request->place, error);
    }
    int32_t x = 0;
    int32_t y = SPUR;
    for (size_t number = 0; (int64_t)scenario->tile_count < belts && !failed(error); number++) {
        plan.backed_up = number % BACKED_UP_ONE_IN == 1;
        x = add_district(plan, x, y, belts);
        y += x >= width ? HEIGHT : 0;
        x = x >= width ? 0 : x;
    }
    add_bus_arms(scenario, request, &runs, plan.kinds, error);
    free(runs.areas);
    add_random_edits(scenario, request, random, error);
}
