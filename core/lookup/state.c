#include "lookup/state.h"

#include "internal/cell_map.h"
#include "internal/memory.h"

bool bb_reserve_places(bb_body_places *places, const bb_allocator *allocator, size_t count) {
    if (!bb_reserve(allocator, &places->of, &places->capacity, count, sizeof *places->of)) {
        return false;
    }
    while (places->count < count) {
        places->of[places->count++] = BB_NO_INDEX;
    }
    return true;
}

static bool reserve(bb_lookup_state *base, size_t bodies, size_t numbers) {
    const bb_allocator *allocator = &base->allocator;
    return bb_reserve(allocator, &base->bodies, &base->body_capacity, bodies,
                      sizeof *base->bodies) &&
           bb_reserve(allocator, &base->sizes, &base->size_capacity, bodies, sizeof *base->sizes) &&
           bb_reserve_places(&base->places, allocator, numbers);
}

static void store(bb_lookup_state *base, uint32_t number, size_t place, bb_box box) {
    base->places.of[number] = (uint32_t)place;
    base->bodies[place] = (bb_lookup_answer){.x = box.x, .y = box.y, .body = number};
    base->sizes[place] = (bb_lookup_size){(int32_t)box.w, (int32_t)box.h};
}

void *bb_lookup_state_allocate(const bb_world *world, const bb_options *options, size_t size) {
    bb_lookup_state *base = bb_allocate(&options->allocator, 1, size);
    if (base == NULL) {
        return NULL;
    }
    *base = (bb_lookup_state){.allocator = options->allocator,
                              .tile = bb_tile_size(world),
                              .tile_pixels = world->tile_pixels};
    if (!reserve(base, world->body_count, world->body_count)) {
        bb_lookup_state_destroy(base);
        return NULL;
    }
    for (uint32_t i = 0; i < world->body_count; i++) {
        store(base, i, base->count++, bb_body_box(&world->bodies[i]));
    }
    return base;
}

void bb_lookup_state_destroy(void *state) {
    bb_lookup_state *base = state;
    const bb_allocator allocator = base->allocator;
    bb_release(&allocator, base->bodies);
    bb_release(&allocator, base->sizes);
    bb_release(&allocator, base->places.of);
    bb_release(&allocator, base);
}

bb_status bb_lookup_state_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_lookup_state *base = state;
    bb_answers_add_all(answers, base->bodies, base->count, sizeof *base->bodies);
    return BB_OK;
}

void bb_lookup_state_counters(const void *state, bb_counters *counters) {
    const bb_lookup_state *base = state;
    counters->checks = base->checks;
    counters->objects = base->count;
    for (size_t i = 0; i < base->count; i++) {
        counters->moved += base->bodies[i].on_belt;
    }
}

bool bb_add_lookup_body(bb_lookup_state *base, uint32_t number, bb_box box) {
    if (!reserve(base, base->count + 1, (size_t)number + 1)) {
        return false;
    }
    store(base, number, base->count++, box);
    return true;
}

void bb_remove_lookup_body(bb_lookup_state *base, uint32_t number) {
    const uint32_t place = base->places.of[number];
    const size_t last = --base->count;
    base->bodies[place] = base->bodies[last];
    base->sizes[place] = base->sizes[last];
    base->places.of[base->bodies[place].body] = place;
}

bb_box bb_changed_box(bb_box box, const bb_body_change *change) {
    return (bb_box){(change->fields & BB_FIELD_X) != 0 ? change->body.x : box.x,
                    (change->fields & BB_FIELD_Y) != 0 ? change->body.y : box.y,
                    (change->fields & BB_FIELD_W) != 0 ? change->body.w : box.w,
                    (change->fields & BB_FIELD_H) != 0 ? change->body.h : box.h};
}

bb_status bb_lookup_state_change(void *state, const bb_body_change *changes, size_t count) {
    bb_lookup_state *base = state;
    for (size_t i = 0; i < count; i++) {
        const bb_body_change *change = &changes[i];
        if (change->action == BB_SET_BODY) {
            const uint32_t place = base->places.of[change->number];
            store(base, change->number, place, bb_changed_box(bb_lookup_box(base, place), change));
        } else if (change->action == BB_REMOVE_BODY) {
            bb_remove_lookup_body(base, change->number);
        } else if (!bb_add_lookup_body(base, change->number, bb_body_box(&change->body))) {
            return BB_OUT_OF_MEMORY;
        }
    }
    return BB_OK;
}

bb_status bb_lookup_state_set_positions(void *state, const bb_body_vector *positions,
                                        size_t count) {
    bb_lookup_state *base = state;
    for (size_t i = 0; i < count; i++) {
        bb_lookup_answer *body = &base->bodies[base->places.of[positions[i].number]];
        body->x = positions[i].x;
        body->y = positions[i].y;
    }
    return BB_OK;
}

void bb_lookup_state_get(const void *state, uint32_t number, bb_body_state *body) {
    const bb_lookup_state *base = state;
    *body = bb_state_of_box(bb_lookup_box(base, base->places.of[number]));
}
