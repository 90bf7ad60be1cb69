#include "base/body_registry.h"

#include "base/problem.h"
#include "internal/memory.h"
#include "internal/motion.h"

#include <beltbench/shapes.h>

static bool has_own_layers(const bb_body *body, uint32_t fields) {
    return ((fields & BB_FIELD_LAYER) != 0 && body->layer != BB_DEFAULT_LAYER) ||
           ((fields & BB_FIELD_MASK) != 0 && body->mask != BB_DEFAULT_MASK);
}

static bool extend(bb_body_registry *self, size_t count) {
    if (!bb_reserve(self->allocator, &self->sizes, &self->size_capacity, count,
                    sizeof *self->sizes) ||
        !bb_reserve(self->allocator, &self->in_use, &self->in_use_capacity, count,
                    sizeof *self->in_use)) {
        return false;
    }
    for (; self->count < count; self->count++) {
        self->sizes[self->count] = (bb_body_size){0, 0};
        self->in_use[self->count] = 0;
    }
    return true;
}

static void record(bb_body_registry *self, uint32_t number, bb_body_size size) {
    self->sizes[number] = size;
    self->in_use[number] = size.w != 0;
    if (size.w == 0 && number < self->lowest_free) {
        self->lowest_free = number;
    }
}

bool bb_registry_init(bb_body_registry *registry, const bb_world *world,
                      const bb_allocator *allocator, uint32_t supported) {
    *registry = (bb_body_registry){.world = world,
                                   .allocator = allocator,
                                   .edges = bb_world_edges(world),
                                   .fields = bb_problem_info_of(world->problem)->body_fields,
                                   .supported = supported,
                                   .body_defect = bb_problem_info_of(world->problem)->body_defect,
                                   .lowest_free = world->body_count};
    if (!extend(registry, world->body_count)) {
        return false;
    }
    for (uint32_t i = 0; i < world->body_count; i++) {
        record(registry, i, (bb_body_size){world->bodies[i].w, world->bodies[i].h});
        registry->has_layers |= has_own_layers(&world->bodies[i], registry->fields);
    }
    return true;
}

void bb_registry_free(bb_body_registry *registry) {
    if (registry->allocator != NULL) {
        bb_release(registry->allocator, registry->sizes);
        bb_release(registry->allocator, registry->in_use);
        bb_release(registry->allocator, registry->undo);
    }
}

uint32_t bb_registry_lowest_free(bb_body_registry *registry) {
    if (registry->lowest_free < registry->count) {
        const uint8_t *unused = memchr(registry->in_use + registry->lowest_free, 0,
                                       registry->count - registry->lowest_free);
        registry->lowest_free =
            unused != NULL ? (size_t)(unused - registry->in_use) : registry->count;
    }
    return (uint32_t)registry->lowest_free;
}

static const char *number_defect(const bb_body_registry *self, const bb_body_change *change) {
    if (change->action > BB_REMOVE_BODY) {
        return "has an unknown action";
    }
    if (change->action != BB_ADD_BODY) {
        return bb_registry_has(self, change->number) ? NULL : "does not exist";
    }
    if (change->number >= BB_MAX_BODIES) {
        return "cannot be added, because numbers end at 19,999,999";
    }
    return bb_registry_has(self, change->number) ? "exists already" : NULL;
}

/* Returns the body's size after the change, with 0 for each other value that it does not set. */
static bb_body new_values(const bb_body_registry *self, const bb_body_change *change,
                          uint32_t fields) {
    const bb_body *given = &change->body;
    bb_body_size size = {0, 0};
    if ((fields & BB_FIELD_SPRITE) != 0) {
        const bb_bitmap *sprite = &self->world->shapes->sprites[change->sprite];
        size = (bb_body_size){sprite->w * BB_UNITS_PER_PIXEL, sprite->h * BB_UNITS_PER_PIXEL};
    } else if (change->action == BB_SET_BODY) {
        size = self->sizes[change->number];
    }
    return (bb_body){.x = (fields & BB_FIELD_X) != 0 ? given->x : 0,
                     .y = (fields & BB_FIELD_Y) != 0 ? given->y : 0,
                     .w = (fields & BB_FIELD_W) != 0 ? given->w : size.w,
                     .h = (fields & BB_FIELD_H) != 0 ? given->h : size.h,
                     .dx = (fields & BB_FIELD_DX) != 0 ? given->dx : 0,
                     .dy = (fields & BB_FIELD_DY) != 0 ? given->dy : 0};
}

/* Checks one change against the bodies as they are now, and finds the size that it leaves. */
static bb_status check_change(const bb_body_registry *self, const bb_body_change *change,
                              size_t index, bb_body_size *size, bb_world_report *report) {
    const uint32_t number = change->number;
    const uint32_t fields = change->action == BB_ADD_BODY ? self->fields : change->fields;
    const char *defect = number_defect(self, change);
    *size = (bb_body_size){0, 0};
    if (defect == NULL && change->action == BB_REMOVE_BODY) {
        return BB_OK;
    }
    if (defect == NULL && (fields & ~self->fields) != 0) {
        defect = "is given a field that the bodies of this problem do not have";
    }
    if (defect == NULL && (fields & BB_FIELD_SPRITE) != 0 &&
        change->sprite >= self->world->shapes->sprite_count) {
        defect = "has an unknown sprite";
    }
    bb_body body = {0};
    if (defect == NULL) {
        body = new_values(self, change, fields);
        defect = bb_body_defect(&body);
    }
    if (defect == NULL && self->body_defect != NULL) {
        defect = self->body_defect(&body);
    }
    if (defect == NULL && !bb_is_inside_edges(&body, self->edges)) {
        defect = "would not be wholly inside the world's edges";
    }
    if (defect != NULL) {
        return bb_reject(report, BB_PART_CHANGE, index, "body %u %s", number, defect);
    }
    *size = (bb_body_size){body.w, body.h};
    const bool layered = has_own_layers(&change->body, fields) ||
                         (self->has_layers && (fields & (BB_FIELD_LAYER | BB_FIELD_MASK)) != 0);
    const uint32_t needed =
        bb_body_features(self->world, &body) | (layered ? BB_FEATURE_LAYERS : 0);
    const uint32_t lacking = needed & ~self->supported;
    report->features |= needed;
    if (lacking != 0) {
        bb_reject(report, BB_PART_CHANGE, index, "body %u needs the feature %s", number,
                  bb_feature_name((bb_feature)(lacking & -lacking)));
        return BB_UNSUPPORTED;
    }
    return BB_OK;
}

bb_status bb_registry_change(bb_body_registry *registry, const bb_body_change *changes,
                             size_t count, bb_world_report *report) {
    if (!bb_reserve(registry->allocator, &registry->undo, &registry->undo_capacity, count,
                    sizeof *registry->undo)) {
        return BB_OUT_OF_MEMORY;
    }
    for (size_t done = 0; done < count; done++) {
        const uint32_t number = changes[done].number;
        bb_body_size size;
        const bb_status status = check_change(registry, &changes[done], done, &size, report);
        if (status != BB_OK) {
            while (done-- > 0) {
                record(registry, changes[done].number, registry->undo[done]);
            }
            return status;
        }
        if (number >= registry->count && !extend(registry, (size_t)number + 1)) {
            return BB_OUT_OF_MEMORY;
        }
        registry->undo[done] = registry->sizes[number];
        record(registry, number, size);
    }
    return BB_OK;
}

/* These two are a fast path: they pass only what check_change would pass, and leave it the rest. */
static size_t count_plain_vectors(const bb_body_registry *self, const bb_body_vector *vectors,
                                  size_t count) {
    /* Half a million pixels is within the limit, and as a power of two it lets one OR test all. */
    const uint32_t reach = UINT32_C(1) << 27;
    const uint8_t *in_use = self->in_use;
    const size_t end = self->count;
    uint32_t bits = 0;
    size_t i = 0;
#pragma GCC unroll 4
    for (; i < count; i++) {
        if (vectors[i].number >= end || in_use[vectors[i].number] == 0) {
            break;
        }
        bits |= ((uint32_t)vectors[i].x + reach) | ((uint32_t)vectors[i].y + reach);
    }
    return bits < 2 * reach ? i : 0;
}

static size_t count_plain_positions(const bb_body_registry *self, const bb_body_vector *positions,
                                    size_t count) {
    const size_t plain = count_plain_vectors(self, positions, count);
    if (!bb_has_edges(self->edges)) {
        return (self->supported & BB_FEATURE_NEGATIVE_COORDINATES) != 0 ? plain : 0;
    }
    size_t i = 0;
    for (; i < plain; i++) {
        const bb_body_size size = self->sizes[positions[i].number];
        if ((uint32_t)positions[i].x > (uint32_t)(self->edges.w - size.w) ||
            (uint32_t)positions[i].y > (uint32_t)(self->edges.h - size.h)) {
            break;
        }
    }
    return i;
}

bb_status bb_registry_check_vectors(bb_body_registry *registry, uint32_t fields,
                                    const bb_body_vector *vectors, size_t count,
                                    bb_world_report *report) {
    size_t i = 0;
    if ((fields & ~registry->fields) == 0 && registry->body_defect == NULL) {
        i = fields == BB_POSITION_FIELDS ? count_plain_positions(registry, vectors, count)
                                         : count_plain_vectors(registry, vectors, count);
    }
    bb_status status = BB_OK;
    for (; i < count && status == BB_OK; i++) {
        const bb_body_change change = bb_change_of_vector(fields, vectors[i]);
        bb_body_size size;
        status = check_change(registry, &change, i, &size, report);
    }
    return status;
}
