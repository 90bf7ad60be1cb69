/* How each role looks, in text and in images. */
#ifndef BENCH_DRAW_STYLE_H
#define BENCH_DRAW_STYLE_H

#include "draw/scene.h"

/* 0xRRGGBB. Pure black is never used, so that it can stand for no colour. */
typedef uint32_t colour;

enum {
    NO_COLOUR = 0,
    COLOUR_PAPER = 0xFFFFFF,
    COLOUR_GROUND = 0xF8F9FB,
    COLOUR_GRID = 0xE6E9EE,
    COLOUR_BORDER = 0xB4BBC6,
    COLOUR_FAINT = 0x667080,
    COLOUR_INK = 0x1F2733,
    COLOUR_FAULT = 0xD81E2C,
};

typedef enum shape {
    SHAPE_BOX,
    SHAPE_FRAME,
    SHAPE_LINE,
    SHAPE_ARROW,
    SHAPE_DISC,
    SHAPE_BADGE, /* a square with the glyph on it */
    SHAPE_WORDS,
    SHAPE_RING,
} shape;

typedef struct style {
    const char *name; /* for the legend; NULL for what needs no explaining */
    shape shape;
    char glyph; /* 0 if text leaves it out; a line's `-` and an arrow's `>` turn with the direction
                 */
    bool dashed;
    colour fill, edge;
    const char *ansi; /* the parameters of a terminal's colour sequence */
} style;

/* Returns the role's style, with the mark's own colour, glyph and name. */
style style_of(const mark *mark);

#endif
