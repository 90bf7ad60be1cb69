/* Small worlds for `validate --random`. Lengths lie on a coarse lattice, so that edges often touch
 * exactly, and some are then nudged by one unit or made enormous. */
#include "problems/pairs/pairs.h"

#include "internal/geometry.h"
#include "util/number.h"

typedef struct lattice {
    int32_t step;  /* in units */
    int32_t field; /* in steps */
    int32_t speed; /* the most, in steps */
    bool bounded;
} lattice;

typedef struct stretch {
    int64_t start, size, move;
} stretch;

static int64_t draw_length(bb_random *random, int32_t step, int32_t low, int32_t high) {
    int64_t length = (int64_t)bb_random_between(random, low, high) * step;
    if (bb_random_percent(random, 15)) {
        length += bb_random_between(random, -1, 1);
    } else if (bb_random_percent(random, 4)) {
        length *= INT64_C(1) << bb_random_below(random, 28);
    }
    return bb_max(bb_min(length, (int64_t)BB_MAX_UNITS), -(int64_t)BB_MAX_UNITS);
}

static stretch draw_stretch(bb_random *random, const lattice *grid) {
    stretch drawn = {0};
    drawn.size =
        bb_max(draw_length(random, grid->step, 1, bb_random_percent(random, 25) ? 12 : 3), 1);
    drawn.move = draw_length(random, grid->step, -grid->speed, grid->speed);
    drawn.start = draw_length(random, grid->step, grid->bounded ? 0 : -grid->field, grid->field);
    if (grid->bounded) {
        const int64_t side = (int64_t)grid->field * grid->step;
        drawn.size = bb_min(drawn.size, side);
        drawn.start = bb_max(bb_min(drawn.start, side - drawn.size), 0);
    }
    return drawn;
}

/* These bodies need no optional feature, so that an algorithm without any is tried too. */
static void add_plain_bodies(bb_random *random, text *yaml) {
    text_add(yaml, "bodies:\n");
    for (int32_t left = bb_random_between(random, 2, 40); left > 0; left--) {
        numeral lengths[4]; /* the place, then the move */
        for (size_t i = 0; i < COUNT_OF(lengths); i++) {
            lengths[i] = format_pixels(i < 2 ? bb_abs(draw_length(random, 1024, 0, 12))
                                             : draw_length(random, 256, -2, 2));
        }
        text_format(yaml, "  - {x: %s, y: %s, dx: %s, dy: %s}\n", lengths[0].text, lengths[1].text,
                    lengths[2].text, lengths[3].text);
    }
}

static void add_varied_bodies(bb_random *random, text *yaml) {
    static const int32_t steps[] = {1, 64, 256, 768, 1024, 1 << 23};
    static const int32_t speeds[] = {0, 1, 1, 2, 30};
    lattice grid = {.step = steps[bb_random_below(random, COUNT_OF(steps))]};
    grid.field = bb_random_between(random, 4, 24);
    grid.speed = speeds[bb_random_below(random, COUNT_OF(speeds))];
    grid.bounded = bb_random_percent(random, 50);
    const bool layered = bb_random_percent(random, 40);
    if (grid.bounded) {
        const numeral side = format_pixels((int64_t)grid.field * grid.step);
        text_format(yaml, "world: [%s, %s]\n", side.text, side.text);
    }
    text_add(yaml, "bodies:\n");
    for (int32_t left = bb_random_between(random, 2, 40); left > 0; left--) {
        const stretch x = draw_stretch(random, &grid);
        const stretch y = draw_stretch(random, &grid);
        text_format(yaml, "  - {x: %s, y: %s, w: %s, h: %s, dx: %s, dy: %s",
                    format_pixels(x.start).text, format_pixels(y.start).text,
                    format_pixels(x.size).text, format_pixels(y.size).text,
                    format_pixels(x.move).text, format_pixels(y.move).text);
        if (layered) {
            text_format(yaml, ", layer: %d", bb_random_between(random, 0, 4));
            text_format(yaml, ", mask: %d", bb_random_between(random, 0, 7));
        }
        text_add(yaml, "}\n");
    }
}

void pairs_random_world(bb_random *random, text *yaml) {
    text_format(yaml, "problem: pairs\nticks: %d\n", bb_random_between(random, 1, 40));
    if (bb_random_percent(random, 25)) {
        add_plain_bodies(random, yaml);
    } else {
        add_varied_bodies(random, yaml);
    }
}
