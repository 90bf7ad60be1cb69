/* Text art: rows of characters, each of which stands for a square of pixels. */
#ifndef BENCH_SCENARIO_ART_H
#define BENCH_SCENARIO_ART_H

#include "yaml/node.h"

#include <beltbench/play.h>

typedef struct text_art {
    const char *rows;
    int32_t w, h; /* in characters */
} text_art;

/* Reads rows of `#`, `.`, `/` and `\`, and of `=` too if `ledges` is set. */
text_art as_art(error *error, const node *picture, bool ledges);

/* Returns a pixel of the art when each character is `scale` pixels square. A slope is solid on its
 * diagonal and below it, and a ledge is the top row of its square. */
bb_play_pixel art_pixel(text_art art, int64_t scale, int64_t x, int64_t y);

#endif
