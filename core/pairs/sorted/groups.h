/* How sorted-grid keeps its bodies: in groups of like ones, each with strips of its own.
 *
 * No one cell size suits both a bullet and a boss, so a group holds bodies within a factor of about
 * eight of one size. Bodies that have never moved are kept apart, so that their strips and their
 * pairs can be reused. So are the bodies of a team: a layer and mask that does not meet itself, as
 * bullets do not, and whose bodies need never be tested against each other. */
#ifndef BB_PAIRS_SORTED_GROUPS_H
#define BB_PAIRS_SORTED_GROUPS_H

#include "internal/body_path.h"
#include "pairs/sorted/strips.h"

enum {
    BB_MOST_TEAMS = 3,
    /* Groups differ by a factor of 16 in size, so there are at most eight sizes. Each can be moving
     * or still, and of any team or none. */
    BB_MOST_GROUPS = 8 * 2 * (BB_MOST_TEAMS + 1),
};

typedef struct bb_packed_move {
    int32_t dx, dy;
} bb_packed_move;

typedef struct bb_layers {
    uint32_t layer, mask;
} bb_layers;

/* A body has one slot in each of its group's arrays. The last body fills a slot that is given up.
 */
typedef struct bb_group {
    bb_box_list list;
    bb_packed_move *moves;
    bb_path *exact; /* see `coarse` in bb_groups */
    size_t capacity;

    uint32_t size_class;
    uint32_t team; /* from 1, or 0 for none */
    bool still;
    bb_layers in_any, in_all; /* the bits that any body has had, and those that all have had */

    bb_strips strips;
    bool sorted; /* the strips show the boxes as they are now */
} bb_group;

typedef struct bb_groups {
    bb_allocator allocator;
    bb_edges edges;
    bool swept;
    bb_cpu_path path;

    bb_group *all;
    size_t count, capacity;
    bb_layers teams[BB_MOST_TEAMS];
    uint32_t team_count;
    uint32_t usual_class; /* the commonest size at the start, which its group is centred on */

    /* For each body number: its group and its slot in one word, and its layer and mask. */
    uint32_t *places;
    bb_layers *layers;
    size_t place_capacity, layer_capacity;

    bool still_changed; /* set here, and cleared by whoever has used the still groups afresh */

    /* In a swept world, and once a body has left BB_PACKED_RANGE, `exact` holds the true boxes,
     * each as the path of its last move if that is swept. A packed one then holds the body or its
     * whole path, divided by 2^scale and rounded outward, so an overlap between two must be
     * confirmed. */
    bool coarse;
    uint32_t scale;
} bb_groups;

/* bb_groups_free releases the groups whether or not this succeeds. */
bool bb_groups_init(bb_groups *groups, const bb_world *world, const bb_allocator *allocator,
                    bb_cpu_path path);
void bb_groups_free(bb_groups *groups);

/* These return false if memory runs out. */
bool bb_groups_change(bb_groups *groups, const bb_body_change *changes, size_t count);
bool bb_groups_set_moves(bb_groups *groups, const bb_body_vector *moves, size_t count);
bool bb_groups_set_positions(bb_groups *groups, const bb_body_vector *positions, size_t count);

/* Gives every body its move for one tick. */
bool bb_groups_move(bb_groups *groups);

bb_mover bb_groups_body(const bb_groups *groups, uint32_t number);

static inline bb_box bb_slot_box(const bb_groups *groups, const bb_group *group, uint32_t slot) {
    return groups->coarse ? bb_path_end(group->exact[slot])
                          : bb_unpack_box(group->list.boxes[slot]);
}

static inline uint32_t bb_slot_of(uint32_t place) {
    return place & ((UINT32_C(1) << BB_SLOT_BITS) - 1);
}

static inline bb_group *bb_group_of(const bb_groups *groups, uint32_t place) {
    return &groups->all[place >> BB_SLOT_BITS];
}

#endif
