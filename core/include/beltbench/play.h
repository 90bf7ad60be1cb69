/* play: can this character run, jump and land?
 *
 * Bodies are boxes of whole pixels at whole pixels, and ignore each other. Their dx and dy are
 * speeds. Every tile is a BB_TILE_WALL, and has a shape made of solid and ledge pixels.
 *
 * A step of one pixel is blocked if a pixel that the box newly covers is solid or, for a step down,
 * a ledge. A body stands if a step down would be blocked. Each tick, for each body:
 *
 * 1. dy becomes min(dy + gravity, max_fall).
 * 2. Each speed is added to that axis's remainder. The whole pixels of the sum, toward zero, are
 *    the wanted move, and the rest stays.
 * 3. It moves along x, a pixel at a time. Before each step, it follows the ground if it stands and
 *    its wanted y move is 0 or more.
 *    - A step that is not blocked is taken. A body that follows the ground then drops by the least
 *      k in 0..climb at which it stands, if there is one.
 *    - At a blocked step, a body that follows the ground rises by the least k in 1..climb for which
 *      the k steps up and then the step along are all unblocked, and takes the step.
 *    - Otherwise the x move ends and its remainder becomes 0. dx stays, as a held button would.
 * 4. It moves along y, a pixel at a time. At a blocked step the move ends, and dy and its remainder
 *    become 0.
 *
 * A game that has its own tile map needs no simulation:
 *
 *     const bb_play_input rules = bb_default_play_input();
 *     const bb_tile_map map = {8, my_pixels_at, my_level};
 *     bb_move_character(&rules, &map, &hero, &answer);
 *     if (answer.ground && jump_pressed) hero.dy = -4 * BB_UNITS_PER_PIXEL; */
#ifndef BELTBENCH_PLAY_H
#define BELTBENCH_PLAY_H

#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These bound the work of one tick. A simulation runs for at most BB_MAX_MOVING_TICKS. */
#define BB_MAX_PLAY_PIXELS 1024 /* of a body's size, its speed either way, gravity and max_fall */
#define BB_MAX_CLIMB 64

typedef enum bb_play_pixel {
    BB_PIXEL_EMPTY = 0,
    BB_PIXEL_SOLID = 1,
    BB_PIXEL_LEDGE = 2,
} bb_play_pixel;

/* This struct can grow (see base.h), so start from bb_default_play_input(). */
typedef struct bb_play_input {
    uint32_t struct_size;
    int32_t gravity;  /* in units a tick, each tick; 0 or more */
    int32_t max_fall; /* in units a tick; 0 or more */
    int32_t climb;    /* the highest rise, in pixels, that is walked up for each pixel along */
    /* Each shape is as large as a tile, and each of its bytes is a bb_play_pixel. Together they
     * have at most BB_MAX_BITMAP_PIXELS. */
    const bb_bitmap *shapes;
    size_t shape_count;
    /* For each tile, an index into `shapes`. If this is NULL, every tile is wholly solid. */
    const uint32_t *tile_shapes;
} bb_play_input;

/* Returns a gravity of a quarter pixel, a max_fall of 8 pixels, a climb of 1, and no shapes. */
static inline bb_play_input bb_default_play_input(void) {
    bb_play_input input = {
        sizeof(bb_play_input), BB_UNITS_PER_PIXEL / 4, 8 * BB_UNITS_PER_PIXEL, 1, NULL, 0, NULL};
    return input;
}

/* The answer has one of these records for each body. Lengths are in units, and are whole pixels. */
typedef struct bb_play_answer {
    int64_t x, y; /* the position after the tick */
    uint32_t body;
    int32_t dx, dy;  /* the wanted move */
    uint32_t ground; /* 1 if the body stands, or else 0 */
} bb_play_answer;

/* All that the rule keeps about a body, in units. A change to a body leaves its remainders. */
typedef struct bb_character {
    int64_t x, y;
    int32_t w, h;
    int32_t dx, dy;
    int32_t remainder_x, remainder_y; /* less than a pixel either way; they start at 0 */
} bb_character;

/* A game's own level. */
typedef struct bb_tile_map {
    int32_t tile_pixels; /* 1..BB_MAX_TILE_PIXELS */
    /* Returns the bb_play_pixel bytes of the tile at a cell, row by row from the top, or NULL if
     * the cell is empty. It is also asked about cells outside the level. */
    const uint8_t *(*pixels_at)(const void *context, int32_t x, int32_t y);
    const void *context;
} bb_tile_map;

/* Runs one tick for one character, with the code of keyed-grid. It allocates nothing and keeps
 * nothing, so the map may change between calls. Of `rules` it uses gravity, max_fall and climb. The
 * answer's `body` is 0. If a limit is broken, it returns BB_BAD_INPUT and changes nothing. */
bb_status bb_move_character(const bb_play_input *rules, const bb_tile_map *map,
                            bb_character *character, bb_play_answer *answer);

#ifdef __cplusplus
}
#endif

#endif
