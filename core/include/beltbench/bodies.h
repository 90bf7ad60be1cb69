/* Bodies that change while a simulation runs: steering, moving, adding and removing them.
 *
 *     bb_set_moves(simulation, moves, count);
 *     bb_add_body(simulation, &bullet, &number);
 *     bb_remove_body(simulation, enemy);
 *     bb_step(simulation, 1);
 *     bb_read(simulation, NULL, &answers);
 *
 * These calls are for lookup, pairs, shapes and play. A body keeps its number until it is removed,
 * and the number may then be used again. Memory grows with the greatest number in use.
 *
 * Changes take effect at once, in order, so they come before the next tick's move. Read a tick's
 * answers before you change its bodies: until the next step, a changed body's answers mean nothing.
 *
 * A call is checked whole before any of it is applied. After BB_BAD_INPUT or BB_UNSUPPORTED the
 * simulation is as it was, and bb_last_error says which change was refused and why. */
#ifndef BELTBENCH_BODIES_H
#define BELTBENCH_BODIES_H

#include "simulation.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bb_body_action {
    BB_SET_BODY = 0,    /* the number must be in use */
    BB_ADD_BODY = 1,    /* the number must be free, and below BB_MAX_BODIES */
    BB_REMOVE_BODY = 2, /* the number must be in use */
} bb_body_action;

/* Lookup has the position and the size. Pairs has all but the sprite. Shapes has the position, the
 * move and the sprite, which gives the size. Play has the position, the size and the move. */
typedef enum bb_body_field {
    BB_FIELD_X = 1 << 0,
    BB_FIELD_Y = 1 << 1,
    BB_FIELD_W = 1 << 2,
    BB_FIELD_H = 1 << 3,
    BB_FIELD_DX = 1 << 4,
    BB_FIELD_DY = 1 << 5,
    BB_FIELD_LAYER = 1 << 6,
    BB_FIELD_MASK = 1 << 7,
    BB_FIELD_SPRITE = 1 << 8,
} bb_body_field;

#define BB_POSITION_FIELDS (BB_FIELD_X | BB_FIELD_Y)
#define BB_SIZE_FIELDS (BB_FIELD_W | BB_FIELD_H)
#define BB_MOVE_FIELDS (BB_FIELD_DX | BB_FIELD_DY)

/* New values have the limits of a world's bodies. Where the world has edges, a new position must
 * put the body wholly inside them, and a body that grows past an edge is moved back inside. */
typedef struct bb_body_change {
    uint32_t number;
    uint16_t action; /* a bb_body_action */
    uint16_t fields; /* the bb_body_field bits to set; an added body takes all that it has */
    bb_body body;
    uint32_t sprite;
} bb_body_change;

/* A new position or move for one body, in units. */
typedef struct bb_body_vector {
    uint32_t number;
    int32_t x, y;
} bb_body_vector;

/* A body as it is now. It may have travelled beyond the range of a bb_body. */
typedef struct bb_body_state {
    int64_t x, y;
    int32_t w, h;
    int32_t dx, dy; /* with the reversals of any bounces */
    uint32_t layer, mask;
} bb_body_state;

bb_status bb_change_bodies(bb_simulation *simulation, const bb_body_change *changes, size_t count);

/* These two do what bb_change_bodies can, but cost less for each body. */
bb_status bb_set_moves(bb_simulation *simulation, const bb_body_vector *moves, size_t count);
bb_status bb_set_positions(bb_simulation *simulation, const bb_body_vector *positions,
                           size_t count);

/* Adds a body under the lowest free number, which it stores in `*number`. In shapes the body has
 * sprite 0 until a change sets another. */
bb_status bb_add_body(bb_simulation *simulation, const bb_body *body, uint32_t *number);

/* Copies the named bb_body_field bits from `values`. */
bb_status bb_set_body(bb_simulation *simulation, uint32_t number, uint32_t fields,
                      const bb_body *values);

bb_status bb_remove_body(bb_simulation *simulation, uint32_t number);

/* Fields that the problem does not have are 0. Returns BB_BAD_INPUT if the number is free. */
bb_status bb_get_body(const bb_simulation *simulation, uint32_t number, bb_body_state *body);

#ifdef __cplusplus
}
#endif

#endif
