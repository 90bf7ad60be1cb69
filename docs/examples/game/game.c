/* A small factory game in the terminal. It reads commands, one a line: try `./game < moves.txt`.
 * Mines dig ore (o), a press turns two ore into a gear (*), and gears sold at a depot score. */
#include <beltbench/beltbench.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 12, /* in tiles */
    HEIGHT = 4,
    COLUMNS = 4, /* characters for each tile */
    ROWS = 2,
    MOST_ITEMS = 8 * WIDTH * HEIGHT,
    ORE = 1,
    GEAR = 2,
};

static const char help[] =
    "belt X Y FACING LENGTH (FACING is one of ^>v<), mine X Y, press X Y, depot X Y,\n"
    "arm X Y TO_X TO_Y, clear X Y, drop X Y, grab X Y, wait TICKS, save FILE, load FILE";
static const char arrows[] = "^>v<"; /* by bb_facing */

typedef struct game {
    bb_simulation *factory;
    bb_options options;
    char screen[HEIGHT * ROWS][WIDTH * COLUMNS + 1];
} game;

static void check(bb_status status) {
    if (status != BB_OK) {
        fprintf(stderr, "beltbench: %s\n", bb_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* Building. A change that is refused leaves the factory as it was. */

static void report_change(const game *self, bb_status status) {
    if (status == BB_BAD_INPUT) {
        printf("refused: %s\n", bb_last_error(self->factory)->message);
    } else {
        check(status);
    }
}

static void lay_belts(game *self, int x, int y, bb_facing facing, int length) {
    for (int i = 0; i < length; i++) {
        const bb_tile belt = {.x = x, .y = y, .type = BB_TILE_BELT, .facing = facing, .speed = 8};
        report_change(self, bb_edit(self->factory, &belt, 1));
        x += (facing == BB_EAST) - (facing == BB_WEST);
        y += (facing == BB_SOUTH) - (facing == BB_NORTH);
    }
}

static bb_status add_press(game *self, int x, int y) {
    const bb_amount ore = {ORE, 2};
    const bb_amount gear = {GEAR, 1};
    const bb_building press = {
        .area = {x, y, 1, 1}, .recipe = {&ore, 1, &gear, 1, 60}, .buffer = 2};
    return bb_add_building(self->factory, &press, NULL);
}

/* Removes the belt or press in a cell, and the mines, depots and arms that work there. */
static bb_status clear(game *self, int x, int y) {
    const bb_transport_input *all = bb_fixtures(self->factory);
    for (uint32_t i = 0; i < all->source_count; i++) {
        if (bb_fixture_exists(all, BB_FIXTURE_SOURCE, i) && all->sources[i].x == x &&
            all->sources[i].y == y) {
            check(bb_remove_fixture(self->factory, BB_FIXTURE_SOURCE, i));
            all = bb_fixtures(self->factory);
        }
    }
    for (uint32_t i = 0; i < all->sink_count; i++) {
        if (bb_fixture_exists(all, BB_FIXTURE_SINK, i) && all->sinks[i].x == x &&
            all->sinks[i].y == y) {
            check(bb_remove_fixture(self->factory, BB_FIXTURE_SINK, i));
            all = bb_fixtures(self->factory);
        }
    }
    for (uint32_t i = 0; i < all->arm_count; i++) {
        if (bb_fixture_exists(all, BB_FIXTURE_ARM, i) && all->arms[i].from_x == x &&
            all->arms[i].from_y == y) {
            check(bb_remove_fixture(self->factory, BB_FIXTURE_ARM, i));
            all = bb_fixtures(self->factory);
        }
    }
    return bb_edit(self->factory, &(bb_tile){.x = x, .y = y, .type = BB_TILE_EMPTY}, 1);
}

/* The player's own hand, which works as a game's own inserter would. */

static void drop_ore(game *self, int x, int y) {
    bb_item item = {.x = x, .y = y, .offset = BB_TILE_MIDDLE, .kind = ORE};
    const bb_status status = bb_insert(self->factory, &item);
    if (status == BB_BLOCKED || status == BB_BAD_INPUT) {
        puts(status == BB_BLOCKED ? "there is no room" : "there is no belt");
    } else {
        check(status);
        printf("dropped ore at offset %d\n", item.offset);
    }
}

static void grab(game *self, int x, int y) {
    const bb_reach reach = {.x = x, .y = y, .offset = BB_TILE_MIDDLE, .radius = BB_TILE_LENGTH / 2};
    bb_item item;
    const bb_status status = bb_take_near(self->factory, &reach, &item);
    if (status == BB_BLOCKED || status == BB_BAD_INPUT) {
        puts("there is nothing to grab");
    } else {
        check(status);
        printf("grabbed %s\n", item.kind == GEAR ? "a gear" : "ore");
    }
}

static void announce_sale(void *context, const bb_handover *handover) {
    (void)context;
    if (handover->type == BB_HANDOVER_SINK && handover->item.kind == GEAR) {
        printf("tick %u: sold a gear\n", (unsigned)handover->tick);
    }
}

/* Drawing. Places are in tiles. */

static void plot(game *self, double x, double y, char glyph) {
    if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) {
        self->screen[(int)(y * ROWS)][(int)(x * COLUMNS)] = glyph;
    }
}

static void draw_belts(game *self, const bb_layout *layout, const bb_area *view) {
    bb_tile_shape shapes[WIDTH * HEIGHT];
    bb_answers visible = {.records = shapes, .capacity = sizeof shapes / sizeof *shapes};
    bb_layout_read(layout, view, &visible);
    for (size_t i = 0; i < visible.count; i++) {
        for (int32_t offset = 16; offset < shapes[i].lanes[0].length; offset += 32) {
            const bb_pose pose = bb_lane_pose(&shapes[i], BB_CENTER, offset);
            plot(self, pose.x, pose.y, pose.heading_x * pose.heading_x > 0.5 ? '-' : '|');
        }
        plot(self, shapes[i].x + 0.5, shapes[i].y + 0.5, arrows[shapes[i].tile.facing]);
    }
}

static void draw_items(game *self, const bb_layout *layout, const bb_area *view) {
    bb_item items[MOST_ITEMS];
    bb_answers visible = {.records = items, .capacity = MOST_ITEMS};
    check(bb_read(self->factory, view, &visible));
    for (size_t i = 0; i < visible.count; i++) {
        bb_pose pose;
        if (bb_item_pose(layout, &items[i], &pose) && !pose.hidden) {
            plot(self, pose.x, pose.y, items[i].kind == GEAR ? '*' : 'o');
        }
    }
}

static void draw_fixtures(game *self) {
    const bb_transport_input *all = bb_fixtures(self->factory);
    for (uint32_t i = 0; i < all->source_count; i++) {
        if (bb_fixture_exists(all, BB_FIXTURE_SOURCE, i)) {
            plot(self, all->sources[i].x, all->sources[i].y, 'M');
        }
    }
    for (uint32_t i = 0; i < all->sink_count; i++) {
        if (bb_fixture_exists(all, BB_FIXTURE_SINK, i)) {
            plot(self, all->sinks[i].x, all->sinks[i].y, 'D');
        }
    }
    for (uint32_t i = 0; i < all->building_count; i++) {
        bb_building_status press;
        if (bb_get_building(self->factory, i, &press) == BB_OK) {
            const bb_area at = all->buildings[i].area;
            plot(self, at.x + 0.5, at.y + 0.5, press.finish_tick != 0 ? 'P' : 'p');
        }
    }
    for (uint32_t i = 0; i < all->arm_count; i++) {
        bb_arm_status hand;
        if (bb_get_arm(self->factory, i, &hand) == BB_OK) {
            const bb_arm *arm = &all->arms[i];
            plot(self, (arm->from_x + arm->to_x + 1) / 2.0, (arm->from_y + arm->to_y + 1) / 2.0,
                 hand.holds_item ? 'A' : 'a');
        }
    }
}

static void draw(game *self) {
    const bb_area view = {0, 0, WIDTH, HEIGHT};
    const bb_layout *layout = NULL;
    check(bb_get_layout(self->factory, &layout));
    memset(self->screen, ' ', sizeof self->screen);
    draw_belts(self, layout, &view);
    draw_items(self, layout, &view);
    draw_fixtures(self);
    printf("tick %u: %u items on belts\n", (unsigned)bb_tick(self->factory),
           (unsigned)bb_read_counters(self->factory).objects);
    for (int row = 0; row < HEIGHT * ROWS; row++) {
        printf("[%.*s]\n", WIDTH * COLUMNS, self->screen[row]);
    }
}

/* Saving and loading. */

static bool write_bytes(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static void save(game *self, const char *path) {
    FILE *file = fopen(path, "wb");
    const bool written = file != NULL && bb_save(self->factory, write_bytes, file) == BB_OK;
    printf(file != NULL && fclose(file) == 0 && written ? "saved %s\n" : "cannot write %s\n", path);
}

/* Returns the file's bytes, which the caller frees, or NULL. */
static void *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    const long end = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = end >= 0 && end < INT32_MAX && fseek(file, 0, SEEK_SET) == 0
                      ? malloc((size_t)end + 1)
                      : NULL;
    *size = bytes != NULL ? fread(bytes, 1, (size_t)end, file) : 0;
    fclose(file);
    return bytes;
}

static void load(game *self, const char *path) {
    size_t size = 0;
    void *bytes = read_file(path, &size);
    bb_simulation *loaded = NULL;
    bb_world_report report;
    if (bytes == NULL) {
        printf("cannot read %s\n", path);
    } else if (bb_load(bb_find_algorithm(BB_TRANSPORT, "event", NULL), bytes, size, &self->options,
                       &loaded, &report) != BB_OK) {
        printf("cannot load %s: %s\n", path, report.message);
    } else {
        bb_destroy(self->factory);
        self->factory = loaded;
        draw(self);
    }
    free(bytes);
}

/* NOLINTBEGIN(cert-err34-c): the widths keep each number within an int. */
static void obey(game *self, const char *line) {
    int x = 0;
    int y = 0;
    int more[2];
    char word[256];
    if (sscanf(line, "belt %4d %4d %1[>v<^] %4d", &x, &y, word, &more[0]) == 4) {
        lay_belts(self, x, y, (bb_facing)(strchr(arrows, word[0]) - arrows), more[0]);
    } else if (sscanf(line, "mine %4d %4d", &x, &y) == 2) {
        report_change(self,
                      bb_add_source(self->factory,
                                    &(bb_source){.x = x, .y = y, .every = 64, .kind = ORE}, NULL));
    } else if (sscanf(line, "depot %4d %4d", &x, &y) == 2) {
        report_change(self,
                      bb_add_sink(self->factory, &(bb_sink){.x = x, .y = y, .every = 1}, NULL));
    } else if (sscanf(line, "press %4d %4d", &x, &y) == 2) {
        report_change(self, add_press(self, x, y));
    } else if (sscanf(line, "arm %4d %4d %4d %4d", &x, &y, &more[0], &more[1]) == 4) {
        const bb_arm arm = {x, y, more[0], more[1], .every = 26, .has_to = true};
        report_change(self, bb_add_arm(self->factory, &arm, NULL));
    } else if (sscanf(line, "clear %4d %4d", &x, &y) == 2) {
        report_change(self, clear(self, x, y));
    } else if (sscanf(line, "drop %4d %4d", &x, &y) == 2) {
        drop_ore(self, x, y);
    } else if (sscanf(line, "grab %4d %4d", &x, &y) == 2) {
        grab(self, x, y);
    } else if (sscanf(line, "wait %6d", &x) == 1 && x >= 0) {
        check(bb_step(self->factory, (uint32_t)x));
        draw(self);
    } else if (sscanf(line, "save %255s", word) == 1) {
        save(self, word);
    } else if (sscanf(line, "load %255s", word) == 1) {
        load(self, word);
    } else {
        puts(help);
    }
}
/* NOLINTEND(cert-err34-c) */

int main(void) {
    game self = {.options = bb_default_options()};
    self.options.on_handover = announce_sale;
    const bb_world empty = bb_default_world(BB_TRANSPORT);
    check(bb_create(bb_find_algorithm(BB_TRANSPORT, "event", NULL), &empty, &self.options,
                    &self.factory));
    puts(help);
    for (char line[300]; fgets(line, sizeof line, stdin) != NULL;) {
        obey(&self, line);
    }
    bb_destroy(self.factory);
    return EXIT_SUCCESS;
}
