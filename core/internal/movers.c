#include "internal/movers.h"

#include "internal/memory.h"

static bool reserve(bb_movers *self, size_t count, size_t number_end) {
    const bb_allocator *allocator = &self->allocator;
    const size_t sprites = self->world->problem == BB_SHAPES ? count : 0;
    if (!bb_reserve(allocator, &self->bodies, &self->body_capacity, count, sizeof(bb_mover)) ||
        !bb_reserve(allocator, &self->numbers, &self->number_capacity, count, sizeof(uint32_t)) ||
        !bb_reserve(allocator, &self->sprites, &self->sprite_capacity, sprites, sizeof(uint32_t)) ||
        !bb_reserve(allocator, &self->slots, &self->slot_capacity, number_end, sizeof(uint32_t))) {
        return false;
    }
    while (self->number_end < number_end) {
        self->slots[self->number_end++] = BB_NO_SLOT;
    }
    return true;
}

static void set(bb_movers *self, uint32_t slot, const bb_body_change *change, uint32_t fields) {
    bb_body values = change->body;
    if ((fields & BB_FIELD_SPRITE) != 0) {
        const bb_bitmap *sprite = &self->world->shapes->sprites[change->sprite];
        self->sprites[slot] = change->sprite;
        values.w = sprite->w * BB_UNITS_PER_PIXEL;
        values.h = sprite->h * BB_UNITS_PER_PIXEL;
        fields |= BB_SIZE_FIELDS;
    }
    bb_set_mover(&self->bodies[slot], &values, fields, self->edges);
}

static void add(bb_movers *self, const bb_body_change *change) {
    const uint32_t slot = self->count++;
    self->bodies[slot] = (bb_mover){0};
    self->numbers[slot] = change->number;
    self->slots[change->number] = slot;
    set(self, slot, change, self->fields);
}

static void take_out(bb_movers *self, uint32_t number) {
    const uint32_t slot = self->slots[number];
    const uint32_t last = --self->count;
    self->bodies[slot] = self->bodies[last];
    self->numbers[slot] = self->numbers[last];
    if (self->sprites != NULL) {
        self->sprites[slot] = self->sprites[last];
    }
    self->slots[self->numbers[slot]] = slot;
    self->slots[number] = BB_NO_SLOT;
}

static uint32_t fields_of(bb_problem problem) {
    if (problem == BB_SHAPES) {
        return BB_SHAPES_BODY_FIELDS;
    }
    return problem == BB_PAIRS ? BB_PAIRS_BODY_FIELDS : BB_POSITION_FIELDS | BB_SIZE_FIELDS;
}

bool bb_movers_init(bb_movers *movers, const bb_world *world, const bb_allocator *allocator) {
    *movers = (bb_movers){.allocator = *allocator,
                          .world = world,
                          .edges = bb_world_edges(world),
                          .fields = fields_of(world->problem)};
    if (!reserve(movers, world->body_count, world->body_count)) {
        return false;
    }
    for (uint32_t i = 0; i < world->body_count; i++) {
        const uint32_t sprite = world->problem == BB_SHAPES ? world->shapes->body_sprites[i] : 0;
        add(movers, &(bb_body_change){.number = i, .body = world->bodies[i], .sprite = sprite});
    }
    return true;
}

void bb_movers_free(bb_movers *movers) {
    bb_release(&movers->allocator, movers->bodies);
    bb_release(&movers->allocator, movers->numbers);
    bb_release(&movers->allocator, movers->sprites);
    bb_release(&movers->allocator, movers->slots);
}

bb_status bb_movers_change(void *movers, const bb_body_change *changes, size_t count) {
    bb_movers *self = movers;
    for (size_t i = 0; i < count; i++) {
        const bb_body_change *change = &changes[i];
        if (change->action == BB_SET_BODY) {
            set(self, self->slots[change->number], change, change->fields);
        } else if (change->action == BB_REMOVE_BODY) {
            take_out(self, change->number);
        } else if (reserve(self, (size_t)self->count + 1, (size_t)change->number + 1)) {
            add(self, change);
        } else {
            return BB_OUT_OF_MEMORY;
        }
    }
    return BB_OK;
}

bb_status bb_movers_set_moves(void *movers, const bb_body_vector *moves, size_t count) {
    const bb_movers *self = movers;
    for (size_t i = 0; i < count; i++) {
        bb_mover *body = &self->bodies[self->slots[moves[i].number]];
        body->dx = moves[i].x;
        body->dy = moves[i].y;
    }
    return BB_OK;
}

bb_status bb_movers_set_positions(void *movers, const bb_body_vector *positions, size_t count) {
    const bb_movers *self = movers;
    for (size_t i = 0; i < count; i++) {
        bb_box *box = &self->bodies[self->slots[positions[i].number]].box;
        box->x = positions[i].x;
        box->y = positions[i].y;
    }
    return BB_OK;
}

void bb_movers_get(const void *movers, uint32_t number, bb_body_state *body) {
    const bb_movers *self = movers;
    *body = bb_state_of_mover(&self->bodies[self->slots[number]]);
}

void bb_movers_move(bb_movers *movers) {
    const bb_edges edges = movers->edges;
    const uint32_t count = movers->count;
    for (uint32_t slot = 0; slot < count; slot++) {
        bb_move(&movers->bodies[slot], edges);
    }
    movers->tick++;
}

/* `room` is the greatest position that keeps the body inside. */
static void mirror_until_inside(int64_t *position, int32_t *move, int64_t room) {
    if (room == 0) {
        *position = 0;
        return;
    }
    /* Each further 2 * room beyond an edge makes two more mirrorings, which undo each other. */
    if (*position > room) {
        *position = room + 1 + (*position - room - 1) % (2 * room);
    } else if (*position < 0) {
        *position = -1 - (-1 - *position) % (2 * room);
    }
    while (*position < 0 || *position > room) {
        *position = *position < 0 ? -*position : 2 * room - *position;
        *move = -*move;
    }
}

void bb_movers_move_by_rule(bb_movers *movers) {
    for (uint32_t slot = 0; slot < movers->count; slot++) {
        bb_mover *body = &movers->bodies[slot];
        body->box.x += body->dx;
        body->box.y += body->dy;
        if (bb_has_edges(movers->edges)) {
            mirror_until_inside(&body->box.x, &body->dx, movers->edges.w - body->box.w);
            mirror_until_inside(&body->box.y, &body->dy, movers->edges.h - body->box.h);
        }
    }
    movers->tick++;
}

void bb_movers_count(const bb_movers *movers, bb_counters *counters) {
    counters->objects = movers->count;
    counters->moved = 0;
    for (uint32_t slot = 0; movers->tick > 0 && slot < movers->count; slot++) {
        counters->moved += bb_has_moved(&movers->bodies[slot], movers->edges);
    }
}
