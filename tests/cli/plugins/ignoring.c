/* The oracle, but with one kind of change kept from it. Those named `sound` pass on every change.
 */
#include "wrap.h"

typedef enum ignored {
    NOTHING,
    REMOVALS,
    ADDS,
    SETS,
    STEERING,
    EDITS,
} ignored;

enum {
    MOST_NUMBERS = 8192
};

/* The wrapper comes first, so that its functions take this too. */
typedef struct ignorer {
    wrapper base;
    ignored ignores;
    bool known[MOST_NUMBERS]; /* to the oracle, which must get only changes that fit its bodies */
} ignorer;

static bb_status create_ignoring(ignored ignores, const bb_world *world, const bb_options *options,
                                 void **state) {
    ignorer *self = calloc(1, sizeof *self);
    if (self == NULL || world->body_count > MOST_NUMBERS) {
        abort();
    }
    self->base = (wrapper){.inner = bb_algorithm_at(world->problem, 0), .world = *world};
    self->ignores = ignores;
    memset(self->known, true, world->body_count);
    return wrapper_start(&self->base, options, state);
}

static void pass_on(ignorer *self, bb_body_change change) {
    if (self->known[change.number] != (change.action == BB_ADD_BODY)) {
        self->known[change.number] = change.action != BB_REMOVE_BODY;
        self->base.inner->change_bodies(self->base.state, &change, 1);
    }
}

static bb_status change_bodies(void *state, const bb_body_change *changes, size_t count) {
    static const ignored kinds[] = {
        [BB_SET_BODY] = SETS, [BB_ADD_BODY] = ADDS, [BB_REMOVE_BODY] = REMOVALS};
    ignorer *self = state;
    for (const bb_body_change *change = changes; change < changes + count; change++) {
        if (change->action == BB_ADD_BODY) {
            pass_on(self, (bb_body_change){.number = change->number, .action = BB_REMOVE_BODY});
        }
        if (kinds[change->action] != self->ignores) {
            pass_on(self, *change);
        }
    }
    return BB_OK;
}

static bb_status set_moves(void *state, const bb_body_vector *moves, size_t count) {
    ignorer *self = state;
    for (size_t i = 0; i < count && self->ignores != STEERING; i++) {
        pass_on(self, (bb_body_change){.number = moves[i].number,
                                       .fields = BB_MOVE_FIELDS,
                                       .body = {.dx = moves[i].x, .dy = moves[i].y}});
    }
    return BB_OK;
}

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    const ignorer *self = state;
    return self->ignores == EDITS ? BB_OK : self->base.inner->edit(self->base.state, tiles, count);
}

#define IGNORER(id, what, problem, name)                                                           \
    static bb_status create_##id(const bb_world *world, const bb_options *options, void **state) { \
        return create_ignoring(what, world, options, state);                                       \
    }                                                                                              \
    static const bb_algorithm id = {WRAPPED(problem, name),                                        \
                                    .features = BB_ALL_FEATURES | BB_FEATURE_BODY_CHANGES |        \
                                                BB_FEATURE_TILE_CHANGES,                           \
                                    .create = create_##id,                                         \
                                    .change_bodies = change_bodies,                                \
                                    .set_moves = set_moves,                                        \
                                    .edit = edit}

#define IGNORERS(id, problem)                                                                      \
    IGNORER(id##_sound, NOTHING, problem, "sound");                                                \
    IGNORER(id##_removals, REMOVALS, problem, "no-removals");                                      \
    IGNORER(id##_adds, ADDS, problem, "no-adds");                                                  \
    IGNORER(id##_sets, SETS, problem, "no-sets")

IGNORERS(lookup, BB_LOOKUP);
IGNORERS(pairs, BB_PAIRS);
IGNORERS(shapes, BB_SHAPES);
IGNORER(pairs_steering, STEERING, BB_PAIRS, "no-steering");
IGNORER(lookup_edits, EDITS, BB_LOOKUP, "no-edits");
IGNORER(tunnel_sound, NOTHING, BB_TUNNEL, "sound");
IGNORER(tunnel_edits, EDITS, BB_TUNNEL, "no-edits");

BB_PLUGIN(&lookup_sound, &lookup_removals, &lookup_adds, &lookup_sets, &lookup_edits, &pairs_sound,
          &pairs_removals, &pairs_adds, &pairs_sets, &pairs_steering, &shapes_sound,
          &shapes_removals, &shapes_adds, &shapes_sets, &tunnel_sound, &tunnel_edits)
