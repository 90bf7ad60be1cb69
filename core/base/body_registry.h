/* Which body numbers are in use, kept so that changes can be checked before an algorithm sees them.
 * Algorithms can then apply changes without checking, as they do a world. */
#ifndef BB_BASE_BODY_REGISTRY_H
#define BB_BASE_BODY_REGISTRY_H

#include <beltbench/bodies.h>
#include <beltbench/pairs.h>

typedef struct bb_body_size {
    int32_t w, h; /* both 0 for a free number */
} bb_body_size;

typedef struct bb_body_registry {
    const bb_world *world;
    const bb_allocator *allocator;
    bb_edges edges;
    uint32_t fields;    /* the bb_body_field bits that the problem has */
    uint32_t supported; /* the algorithm's bb_feature bits */
    const char *(*body_defect)(const bb_body *body); /* the problem's own limits, or NULL */
    bool has_layers; /* some body of the world has its own layer or mask */

    size_t count;       /* no number from this one on is in use */
    size_t lowest_free; /* every number below this one is in use */
    bb_body_size *sizes;
    uint8_t *in_use; /* says what `sizes` does, in an eighth of the cache */
    bb_body_size *undo;
    size_t size_capacity, in_use_capacity, undo_capacity;
} bb_body_registry;

/* The world and the allocator must outlive the registry. Returns false if memory runs out. */
bool bb_registry_init(bb_body_registry *registry, const bb_world *world,
                      const bb_allocator *allocator, uint32_t supported);

/* A registry that is all zeros may be freed too. */
void bb_registry_free(bb_body_registry *registry);

/* Records all of the changes, or none of them if one is refused. */
bb_status bb_registry_change(bb_body_registry *registry, const bb_body_change *changes,
                             size_t count, bb_world_report *report);

/* `fields` says whether the vectors are moves or positions. */
bb_status bb_registry_check_vectors(bb_body_registry *registry, uint32_t fields,
                                    const bb_body_vector *vectors, size_t count,
                                    bb_world_report *report);

uint32_t bb_registry_lowest_free(bb_body_registry *registry);

static inline bool bb_registry_has(const bb_body_registry *registry, uint32_t number) {
    return number < registry->count && registry->in_use[number] != 0;
}

#endif
