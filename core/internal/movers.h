/* The numbered bodies of a world, as they move and change.
 *
 * The bodies are packed into slots 0 to count - 1, so a tick costs the same however sparse their
 * numbers are. An added body takes the next slot, and the last body fills the slot of a removed
 * one. Whatever is kept from tick to tick must therefore name a body by its number. */
#ifndef BB_INTERNAL_MOVERS_H
#define BB_INTERNAL_MOVERS_H

#include "internal/motion.h"

#define BB_NO_SLOT UINT32_MAX

#define BB_PAIRS_BODY_FIELDS                                                                       \
    (BB_POSITION_FIELDS | BB_SIZE_FIELDS | BB_MOVE_FIELDS | BB_FIELD_LAYER | BB_FIELD_MASK)
#define BB_SHAPES_BODY_FIELDS (BB_POSITION_FIELDS | BB_MOVE_FIELDS | BB_FIELD_SPRITE)

typedef struct bb_movers {
    bb_allocator allocator;
    const bb_world *world;
    bb_edges edges;
    uint32_t fields; /* the bb_body_field bits that the problem has */
    uint64_t tick;   /* how many moves have been made */

    uint32_t count;
    bb_mover *bodies;  /* by slot; the fields that the problem does not have are 0 */
    uint32_t *numbers; /* by slot */
    uint32_t *sprites; /* by slot, in shapes only */
    size_t body_capacity, number_capacity, sprite_capacity;

    uint32_t *slots;   /* by number; BB_NO_SLOT for a free one */
    size_t number_end; /* no number from this one on is in use */
    size_t slot_capacity;
} bb_movers;

/* The world must be checked, and outlive the bodies. Returns false if memory runs out;
 * bb_movers_free must be called either way. */
bool bb_movers_init(bb_movers *movers, const bb_world *world, const bb_allocator *allocator);
void bb_movers_free(bb_movers *movers);

/* These four can go straight into a bb_algorithm whose state starts with a bb_movers. Changes must
 * have been checked, so only a lack of memory makes one fail. */
bb_status bb_movers_change(void *movers, const bb_body_change *changes, size_t count);
bb_status bb_movers_set_moves(void *movers, const bb_body_vector *moves, size_t count);
bb_status bb_movers_set_positions(void *movers, const bb_body_vector *positions, size_t count);
void bb_movers_get(const void *movers, uint32_t number, bb_body_state *body);

#define BB_MOVERS_CALLS                                                                            \
    .change_bodies = bb_movers_change, .set_moves = bb_movers_set_moves,                           \
    .set_positions = bb_movers_set_positions, .get_body = bb_movers_get

/* Gives every body its move for one tick. */
void bb_movers_move(bb_movers *movers);

/* Does the same for the oracles, straight from the rule and with none of bb_move's code. */
void bb_movers_move_by_rule(bb_movers *movers);

/* Sets `objects` and `moved`. */
void bb_movers_count(const bb_movers *movers, bb_counters *counters);

static inline uint32_t bb_movers_slot(const bb_movers *movers, uint32_t number) {
    return number < movers->number_end ? movers->slots[number] : BB_NO_SLOT;
}

/* Returns NULL if the number is free. The pointer lasts until a body is added or removed. */
static inline const bb_mover *bb_movers_find(const bb_movers *movers, uint32_t number) {
    const uint32_t slot = bb_movers_slot(movers, number);
    return slot != BB_NO_SLOT ? &movers->bodies[slot] : NULL;
}

#endif
