/* shapes: does this sprite touch this terrain?
 *
 * Each tick, the strokes due are drawn into the terrain or erased from it, in order. Then every
 * body moves as in pairs.h, and its sprite is laid on the pixel that holds its top-left corner. It
 * touches if a solid pixel of the sprite lies on a solid pixel of the terrain. Outside the terrain
 * nothing is solid, and nothing can be drawn. Bodies pass through everything. There are no tiles.
 */
#ifndef BELTBENCH_SHAPES_H
#define BELTBENCH_SHAPES_H

#include "pairs.h"

#define BB_MAX_BITMAP_PIXELS 0x40000000 /* limits w * h; a side is at most BB_MAX_PIXELS */

typedef struct bb_bitmap {
    int32_t w, h;          /* positive */
    const uint8_t *pixels; /* w * h bytes, row by row from the top; not 0 is solid */
} bb_bitmap;

/* Stamps a sprite's solid pixels on the terrain. */
typedef struct bb_stroke {
    uint32_t tick;   /* from 1 */
    uint32_t sprite; /* the brush: an index into `sprites` */
    int32_t x, y;    /* of the brush's top-left corner, in pixels */
    bool erase;      /* digs instead of drawing */
} bb_stroke;

/* This struct can grow (see base.h), so start from bb_default_shapes_input(). */
typedef struct bb_shapes_input {
    uint32_t struct_size;
    bb_edges edges;
    bb_bitmap terrain;            /* as it is before the first tick */
    int32_t terrain_x, terrain_y; /* of its top-left corner, in pixels */
    const bb_bitmap *sprites;
    size_t sprite_count;
    /* For each body, an index into `sprites`. The body's w and h are that sprite's, in units. */
    const uint32_t *body_sprites;
    const bb_stroke *strokes; /* in order of tick */
    size_t stroke_count;
} bb_shapes_input;

/* Returns an input with no terrain. The caller must add one. */
static inline bb_shapes_input bb_default_shapes_input(void) {
    bb_shapes_input input = {
        sizeof(bb_shapes_input), {0, 0}, {0, 0, NULL}, 0, 0, NULL, 0, NULL, NULL, 0};
    return input;
}

/* The answer has one of these records for each body that touches the terrain. */
typedef struct bb_shapes_answer {
    uint32_t body;
    uint32_t pixels; /* how many are solid in both */
    int32_t x, y;    /* the first of them, by least y and then least x, in pixels of the world */
} bb_shapes_answer;

#endif
