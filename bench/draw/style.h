/* How a kind of thing looks, in text and in images. */
#ifndef BENCH_DRAW_STYLE_H
#define BENCH_DRAW_STYLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

enum {
    BRACKET_LAYER = 19, /* text has brackets for the fault's ring, below the objects */
    LAYER_COUNT = 40,
};

typedef struct tint {
    colour fill;
    const char *ansi;
} tint;

typedef struct style {
    const char *name; /* for the legend; NULL for what needs no explaining */
    shape shape;
    char glyph; /* 0 if text leaves it out; `-` and `>` turn with the mark's direction */
    bool dashed;
    colour fill, edge;
    const char *ansi;  /* the parameters of a terminal's colour sequence */
    uint8_t layer;     /* higher ones are drawn on top; each style in a picture needs its own */
    const tint *tints; /* NULL, or a list that ends in {0}, from which a mark's `variant` chooses */
} style;

/* The styles that several problems use. A painter defines the others that it needs. */
extern const style wall_style, belt_style, arrow_style, expected_style, body_style,
    wrong_body_style, contact_style, missed_contact_style, label_style, fault_style, aim_style,
    path_style, start_style;

#endif
