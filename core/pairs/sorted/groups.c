/* Adding, changing and removing the bodies of sorted-grid. */
#include "pairs/sorted/groups.h"

#include "internal/pairs_state.h"

enum {
    /* A group takes the size classes that are at most this far from its own. */
    CLASS_REACH = 3,
};

_Static_assert(BB_MAX_BODIES <= 1 << BB_SLOT_BITS && BB_MOST_GROUPS <= 1 << (32 - BB_SLOT_BITS),
               "a group and a slot fit in one word");

static uint32_t size_class_of(const bb_groups *groups, const bb_mover *body) {
    const bb_box box =
        groups->swept ? bb_path_bounds(bb_last_path(body, groups->edges)) : body->box;
    return bb_size_class(bb_max(box.w, box.h));
}

static bool same_layers(bb_layers a, bb_layers b) {
    return a.layer == b.layer && a.mask == b.mask;
}

/* The first few layers and masks that do not meet themselves become teams. */
static uint32_t team_of(bb_groups *groups, bb_layers layers) {
    if ((layers.layer & layers.mask) != 0) {
        return 0;
    }
    for (uint32_t i = 0; i < BB_MOST_TEAMS; i++) {
        if (i == groups->team_count) {
            groups->teams[groups->team_count++] = layers;
        }
        if (same_layers(groups->teams[i], layers)) {
            return i + 1;
        }
    }
    return 0;
}

static bool classes_are_near(uint32_t a, uint32_t b) {
    return bb_abs((int64_t)a - b) <= CLASS_REACH;
}

/* Returns the group for such a body, which may be a new one, or NULL if memory runs out. */
static bb_group *find_group(bb_groups *groups, const bb_mover *body, bool still) {
    const uint32_t team = team_of(groups, (bb_layers){body->layer, body->mask});
    const uint32_t own_class = size_class_of(groups, body);
    const uint32_t size_class =
        classes_are_near(own_class, groups->usual_class) ? groups->usual_class : own_class;
    for (size_t i = 0; i < groups->count; i++) {
        bb_group *group = &groups->all[i];
        if (group->team == team && group->still == still &&
            classes_are_near(group->size_class, size_class)) {
            return group;
        }
    }
    if (!bb_reserve(&groups->allocator, &groups->all, &groups->capacity, groups->count + 1,
                    sizeof *groups->all)) {
        return NULL;
    }
    groups->all[groups->count] = (bb_group){.size_class = size_class, .team = team, .still = still};
    return &groups->all[groups->count++];
}

static bool reserve_slots(const bb_groups *groups, bb_group *group, size_t count) {
    if (count <= group->capacity) {
        return true;
    }
    const bb_allocator *allocator = &groups->allocator;
    size_t boxes = group->capacity;
    size_t numbers = boxes;
    size_t exact = boxes;
    return bb_grow(allocator, &group->list.boxes, &boxes, count, sizeof *group->list.boxes) &&
           bb_grow(allocator, &group->list.numbers, &numbers, count, sizeof *group->list.numbers) &&
           (!groups->coarse ||
            bb_grow(allocator, &group->exact, &exact, count, sizeof *group->exact)) &&
           bb_grow(allocator, &group->moves, &group->capacity, count, sizeof *group->moves);
}

static void mark_changed(bb_groups *groups, bb_group *group) {
    group->sorted = false;
    groups->still_changed |= group->still;
}

static void put_box(const bb_groups *groups, bb_group *group, uint32_t slot, bb_box box) {
    if (groups->coarse) {
        group->exact[slot] = (bb_path){.start = box};
    } else {
        group->list.boxes[slot] = bb_pack_box(box);
    }
}

static void note_layers(bb_group *group, bb_layers layers) {
    if (group->list.count == 0) {
        group->in_any = group->in_all = layers;
    }
    group->in_any.layer |= layers.layer;
    group->in_any.mask |= layers.mask;
    group->in_all.layer &= layers.layer;
    group->in_all.mask &= layers.mask;
}

/* The number must be below the capacity of `places` and `layers`. */
static bool insert(bb_groups *groups, uint32_t number, const bb_mover *body, bool still) {
    bb_group *group = find_group(groups, body, still);
    if (group == NULL || !reserve_slots(groups, group, (size_t)group->list.count + 1)) {
        return false;
    }
    groups->layers[number] = (bb_layers){body->layer, body->mask};
    note_layers(group, groups->layers[number]);
    const uint32_t slot = group->list.count++;
    groups->places[number] = (uint32_t)(group - groups->all) << BB_SLOT_BITS | slot;
    group->list.numbers[slot] = number;
    group->moves[slot] = (bb_packed_move){body->dx, body->dy};
    put_box(groups, group, slot, body->box);
    bb_count_box(&group->list, body->box);
    mark_changed(groups, group);
    return true;
}

static void erase(bb_groups *groups, uint32_t number) {
    const uint32_t place = groups->places[number];
    bb_group *group = bb_group_of(groups, place);
    bb_box_list *list = &group->list;
    const uint32_t slot = bb_slot_of(place);
    const uint32_t last = --list->count;
    const bb_box box = bb_slot_box(groups, group, slot);
    list->width_sum -= box.w;
    list->height_sum -= box.h;
    list->widest = bb_min(list->widest, list->width_sum);
    list->tallest = bb_min(list->tallest, list->height_sum);
    put_box(groups, group, slot, bb_slot_box(groups, group, last));
    group->moves[slot] = group->moves[last];
    list->numbers[slot] = list->numbers[last];
    groups->places[list->numbers[slot]] = place;
    mark_changed(groups, group);
}

bb_mover bb_groups_body(const bb_groups *groups, uint32_t number) {
    const bb_group *group = bb_group_of(groups, groups->places[number]);
    const uint32_t slot = bb_slot_of(groups->places[number]);
    return (bb_mover){bb_slot_box(groups, group, slot), group->moves[slot].dx,
                      group->moves[slot].dy, groups->layers[number].layer,
                      groups->layers[number].mask};
}

static bool reserve_numbers(bb_groups *groups, size_t count) {
    return bb_reserve(&groups->allocator, &groups->places, &groups->place_capacity, count,
                      sizeof *groups->places) &&
           bb_reserve(&groups->allocator, &groups->layers, &groups->layer_capacity, count,
                      sizeof *groups->layers);
}

static bool add(bb_groups *groups, uint32_t number, const bb_body *given) {
    const bb_mover body = bb_start_mover(given);
    return reserve_numbers(groups, (size_t)number + 1) &&
           insert(groups, number, &body, body.dx == 0 && body.dy == 0);
}

/* A still body that moves once, by a move or by a new position, is not counted as still again. */
static bool set(bb_groups *groups, const bb_body_change *change) {
    const bb_mover before = bb_groups_body(groups, change->number);
    bb_mover body = before;
    bb_set_mover(&body, &change->body, change->fields, groups->edges);
    if (memcmp(&body, &before, sizeof body) == 0) {
        return true;
    }
    const bool still = bb_group_of(groups, groups->places[change->number])->still && body.dx == 0 &&
                       body.dy == 0 && body.box.x == before.box.x && body.box.y == before.box.y;
    erase(groups, change->number);
    return insert(groups, change->number, &body, still);
}

bool bb_groups_change(bb_groups *groups, const bb_body_change *changes, size_t count) {
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        const bb_body_change *change = &changes[i];
        if (change->action == BB_REMOVE_BODY) {
            erase(groups, change->number);
        } else {
            done = change->action == BB_ADD_BODY ? add(groups, change->number, &change->body)
                                                 : set(groups, change);
        }
    }
    return done;
}

/* Writes vectors straight into the group of the first one, which must be a moving group. Returns
 * how many it wrote before it met a body of another group. */
BB_INLINE size_t set_run(const bb_groups *groups, uint32_t fields, const bb_body_vector *vectors,
                         size_t count) {
    const uint32_t *places = groups->places;
    const uint32_t first_place = places[vectors[0].number] >> BB_SLOT_BITS << BB_SLOT_BITS;
    bb_packed_move *moves = bb_group_of(groups, first_place)->moves;
    bb_packed_box *boxes = bb_group_of(groups, first_place)->list.boxes;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const bb_body_vector vector = vectors[i];
        const uint32_t slot = places[vector.number] ^ first_place;
        if (slot != bb_slot_of(slot)) {
            return i;
        }
        if (fields == BB_MOVE_FIELDS) {
            moves[slot] = (bb_packed_move){vector.x, vector.y};
        } else {
            const bb_packed_box old = boxes[slot];
            boxes[slot] = (bb_packed_box){vector.x, vector.y, old.minus_right + old.left - vector.x,
                                          old.minus_bottom + old.top - vector.y};
        }
    }
    return count;
}

BB_INLINE bool set_vectors(bb_groups *groups, uint32_t fields, const bb_body_vector *vectors,
                           size_t count) {
    for (size_t i = 0; i < count;) {
        if (!bb_group_of(groups, groups->places[vectors[i].number])->still &&
            (fields == BB_MOVE_FIELDS || !groups->coarse)) {
            i += set_run(groups, fields, &vectors[i], count - i);
            continue;
        }
        const bb_body_change change = bb_change_of_vector(fields, vectors[i++]);
        if (!set(groups, &change)) {
            return false;
        }
    }
    return true;
}

bool bb_groups_set_moves(bb_groups *groups, const bb_body_vector *moves, size_t count) {
    return set_vectors(groups, BB_MOVE_FIELDS, moves, count);
}

bool bb_groups_set_positions(bb_groups *groups, const bb_body_vector *positions, size_t count) {
    return set_vectors(groups, BB_POSITION_FIELDS, positions, count);
}

bool bb_groups_init(bb_groups *groups, const bb_world *world, const bb_allocator *allocator,
                    bb_cpu_path path) {
    *groups = (bb_groups){.allocator = *allocator,
                          .edges = bb_world_edges(world),
                          .swept = bb_is_swept(world),
                          .path = path,
                          .coarse = bb_is_swept(world)};
    uint32_t counts[BB_SIZE_CLASSES] = {0};
    for (size_t i = 0; i < world->body_count; i++) {
        const bb_mover body = bb_start_mover(&world->bodies[i]);
        counts[size_class_of(groups, &body)]++;
    }
    groups->usual_class = bb_commonest_class(counts);
    bool done = reserve_numbers(groups, world->body_count);
    for (uint32_t i = 0; done && i < world->body_count; i++) {
        done = add(groups, i, &world->bodies[i]);
    }
    return done;
}

void bb_groups_free(bb_groups *groups) {
    const bb_allocator *allocator = &groups->allocator;
    for (size_t i = 0; i < groups->count; i++) {
        bb_group *group = &groups->all[i];
        bb_release(allocator, group->list.boxes);
        bb_release(allocator, group->list.numbers);
        bb_release(allocator, group->moves);
        bb_release(allocator, group->exact);
        bb_strips_free(&group->strips, allocator);
    }
    bb_release(allocator, groups->all);
    bb_release(allocator, groups->places);
    bb_release(allocator, groups->layers);
}
