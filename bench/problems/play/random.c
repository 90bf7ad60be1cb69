/* Small worlds for `validate --random`. A floor wanders by slopes and steps, with gaps, and ledges
 * and odd shapes hang over it. Bodies start near it, often standing, and run, jump and fall. */
#include "problems/play/play.h"

#include "random/random_changes.h"

enum {
    TICKS = 16,
    MOST_COLUMNS = 8,
    LARGEST_BODY = 70, /* or a little over a tile, if that is more */
    PIXEL = BB_UNITS_PER_PIXEL,
};

typedef struct world_writer {
    bb_random *random;
    text *yaml;
    int32_t side;      /* of a tile, in pixels */
    int32_t left, top; /* the first column, and the row that the floor starts in */
    int32_t columns;
    int32_t rows[MOST_COLUMNS]; /* of each column's floor */
    /* A world may leave features out, so that an algorithm which lacks them is still judged. */
    bool plain, slopes, ledges;
} world_writer;

#define PICK(self, values) ((values)[bb_random_below((self)->random, COUNT_OF(values))])

static bool chance(const world_writer *self, uint32_t percent) {
    return bb_random_percent(self->random, percent);
}

static int32_t between(const world_writer *self, int32_t low, int32_t high) {
    return bb_random_between(self->random, low, high);
}

static void open_wall(const world_writer *self, int32_t column, int32_t row) {
    text_format(self->yaml, "  - {at: [%d, %d], type: wall", self->left + column, row);
}

static void close_wall(const world_writer *self, uint32_t ledge_percent) {
    text_add(self->yaml, self->ledges && chance(self, ledge_percent) ? ", ledge: true}\n" : "}\n");
}

static void add_odd_shape(const world_writer *self) {
    const int32_t side = self->side;
    if (chance(self, 70) || side > 8) {
        const int32_t x = between(self, 0, side - 1);
        const int32_t y = between(self, 0, side - 1);
        const int32_t w = chance(self, 40) ? 1 : between(self, 1, side - x);
        const int32_t h = chance(self, 40) ? 1 : between(self, 1, side - y);
        text_format(self->yaml, ", rect: [%d, %d, %d, %d]", x, y, w, h);
        return;
    }
    text_add(self->yaml, ", art: \"");
    for (int32_t i = 0; i < side * side; i++) {
        const char *mark = self->ledges && chance(self, 50) ? "=" : "#";
        text_add(self->yaml, chance(self, 80) ? "." : mark);
        text_add(self->yaml, i % side == side - 1 ? "\\n" : "");
    }
    text_add_char(self->yaml, '"');
}

/* `height` is that of the floor at the column's left side. Returns its height at the right. */
static int32_t add_floor_tile(const world_writer *self, int32_t column, int32_t height) {
    const int32_t side = self->side;
    open_wall(self, column, self->rows[column]);
    if (self->slopes) {
        const int32_t left = chance(self, 80) ? height : between(self, 0, side);
        const int32_t ends[] = {0, side, side, height, between(self, 0, side)};
        height = PICK(self, ends);
        text_format(self->yaml, ", heights: [%d, %d]", left, height);
    }
    close_wall(self, 15);
    return height;
}

static void add_level(world_writer *self) {
    text_add(self->yaml, "tiles:\n");
    int32_t row = self->top;
    int32_t height = self->side;
    for (int32_t column = 0; column < self->columns; column++) {
        if (column > 0 && (height == 0 || height == self->side) && chance(self, 35)) {
            row += height == 0 || (!self->slopes && chance(self, 50)) ? 1 : -1;
            height = self->slopes ? self->side - height : height;
        }
        self->rows[column] = row;
        if (column == 0 || chance(self, 88)) {
            height = add_floor_tile(self, column, height);
        }
        if (chance(self, 40)) {
            open_wall(self, column, row + 1);
            close_wall(self, 10);
        }
        if (chance(self, 40)) {
            open_wall(self, column, row - between(self, 1, 3));
            if (self->slopes && chance(self, 60)) {
                add_odd_shape(self);
            }
            close_wall(self, 40);
        }
    }
    /* This puts open air within the level's bounds, so that `churn` has room for any body. */
    open_wall(self, 0, self->top - MOST_COLUMNS - 6 - LARGEST_BODY / self->side);
    close_wall(self, 0);
}

static int32_t draw_speed(const world_writer *self) {
    static const int32_t limits[] = {0, 1, 2, 2, 3, 5, 9, 40};
    static const int32_t steps[] = {1, PIXEL / 4, PIXEL, PIXEL};
    const int32_t step = PICK(self, steps);
    const int32_t most = PICK(self, limits) * PIXEL / step;
    return step * between(self, -most, most);
}

static int32_t draw_size(const world_writer *self) {
    if (self->plain) {
        return self->side;
    }
    return chance(self, 6) ? between(self, 1, LARGEST_BODY) : between(self, 1, self->side + 3);
}

static void draw_body(const void *writer, bb_random *random, bb_body_change *values) {
    (void)random; /* it is the writer's own */
    const world_writer *self = writer;
    const int32_t side = self->side;
    const int32_t column = between(self, 0, self->columns - 1);
    const int32_t w = draw_size(self);
    const int32_t h = draw_size(self);
    const int32_t x = (self->left + column) * side + between(self, -w, side);
    const int32_t above = chance(self, 50) ? 0 : between(self, -2 * side, 4 * side);
    const int32_t y = self->rows[column] * side - h - above;
    values->body = (bb_body){x * PIXEL, y * PIXEL, w * PIXEL, h * PIXEL, draw_speed(self), 0, 0, 0};
    values->body.dy = chance(self, 50) ? draw_speed(self) : 0;
}

static void add_rules(const world_writer *self) {
    static const char *const gravities[] = {"0", "0.1", "0.25", "0.25", "0.5", "1", "1", "3"};
    static const char *const falls[] = {"0", "0.75", "3", "8", "8", "8", "8", "50"};
    static const int32_t climbs[] = {0, 1, 1, 1, 1, 2, 3, 9};
    text_format(self->yaml, "problem: play\nticks: %d\ntile: %d\n", TICKS, self->side);
    text_format(self->yaml, "gravity: %s\n", PICK(self, gravities));
    text_format(self->yaml, "max_fall: %s\n", PICK(self, falls));
    text_format(self->yaml, "climb: %d\n", PICK(self, climbs));
}

void play_random_world(bb_random *random, uint32_t features, text *yaml) {
    static const int32_t sides[] = {8, 8, 8, 8, 8, 8, 16, 16, 4, 4, 1, 3, 5, 12, 33, 70};
    static const int32_t corners[] = {0, 0, -3, -3, 13, -70, 14000, -14000};
    world_writer self = {.random = random, .yaml = yaml};
    self.side = PICK(&self, sides);
    self.plain = chance(&self, 10);
    self.slopes = (features & BB_FEATURE_SLOPES) != 0 && !self.plain && chance(&self, 85);
    self.ledges = (features & BB_FEATURE_LEDGES) != 0 && !self.plain && chance(&self, 85);
    self.left = self.plain ? 1 : PICK(&self, corners);
    self.top = self.plain ? 100 : PICK(&self, corners);
    self.columns = between(&self, 2, MOST_COLUMNS);
    add_rules(&self);
    add_level(&self);
    text_add(yaml, "bodies:\n");
    random_changes changes = {.fields = play_changes.fields,
                              .ticks = TICKS,
                              .body_count = (size_t)between(&self, 1, 10),
                              .draw_body = draw_body,
                              .context = &self};
    for (size_t i = 0; i < changes.body_count; i++) {
        bb_body_change values = {.fields = changes.fields};
        draw_body(&self, random, &values);
        text_add(yaml, "  - {");
        write_body_keys(&values, yaml);
    }
    write_random_changes(&changes, features, random, yaml);
}
