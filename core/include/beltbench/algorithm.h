/* The interface that every algorithm implements, whether it is built in or a plug-in. */
#ifndef BELTBENCH_ALGORITHM_H
#define BELTBENCH_ALGORITHM_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BB_MAX_THREADS 256
#define BB_MAX_PARAMETER 1000000

typedef enum bb_promise {
    BB_EXACT = 0,  /* the oracle's answer, bit for bit, on every input */
    BB_FLAWED = 1, /* a method people really write, kept so that its faults can be counted */
} bb_promise;

struct bb_body_change;
struct bb_body_state;
struct bb_body_vector;
struct bb_item;
struct bb_handover;
struct bb_arm_status;
struct bb_belt_timers;
struct bb_building_status;
struct bb_fixture_change;
struct bb_layout;
struct bb_reach;

/* This struct can grow (see base.h), so start from bb_default_options(). */
typedef struct bb_options {
    uint32_t struct_size;
    uint32_t parameter;     /* the N of a name such as substep-N; 0 for the algorithm's default */
    uint32_t threads;       /* 1..BB_MAX_THREADS; the answers do not depend on it */
    bb_allocator allocator; /* with a NULL `resize`, the default */
    /* Optional, for transport. It is called for each item that enters or leaves the belts, during
     * the step in which that happens and on the stepping thread. Calls within one step come in no
     * set order. */
    void (*on_handover)(void *context, const struct bb_handover *handover);
    void *handover_context;
} bb_options;

static inline bb_options bb_default_options(void) {
    bb_options options = {sizeof(bb_options), 0, 1, {NULL, NULL}, NULL, NULL};
    return options;
}

/* Where `read` puts its records, whose type each problem's header gives. A game can point it at a
 * fixed array and leave `make_room` NULL: records that do not fit are counted in `dropped`. */
typedef struct bb_answers {
    void *records;
    size_t capacity; /* in records */
    size_t count;
    size_t dropped;
    /* Called when `records` is full, to grow it or to consume the records and lower `count`. */
    bool (*make_room)(struct bb_answers *answers);
    void *context;
} bb_answers;

/* For filling records in place: returns how many of `wanted` more fit from records[count] on. The
 * caller writes that many, raises `count`, and asks again for the rest. If none fit, all that were
 * wanted are counted as dropped. */
static inline size_t bb_answers_room(bb_answers *answers, size_t wanted) {
    if (wanted > 0 && answers->count == answers->capacity &&
        (answers->make_room == NULL || !answers->make_room(answers))) {
        answers->dropped += wanted;
        return 0;
    }
    const size_t room = answers->capacity - answers->count;
    return wanted < room ? wanted : room;
}

static inline void bb_answers_add(bb_answers *answers, const void *record, size_t size) {
    if (answers->count == answers->capacity && bb_answers_room(answers, 1) == 0) {
        return;
    }
    memcpy((char *)answers->records + answers->count * size, record, size);
    answers->count++;
}

static inline void bb_answers_add_all(bb_answers *answers, const void *records, size_t count,
                                      size_t size) {
    size_t room = 0;
    for (size_t done = 0; (room = bb_answers_room(answers, count - done)) > 0; done += room) {
        memcpy((char *)answers->records + answers->count * size,
               (const char *)records + done * size, room * size);
        answers->count += room;
    }
}

/* Running totals since the start. They are part of the answer, because they cover the ticks that
 * nobody read. A problem leaves those of other problems at 0. */
typedef struct bb_totals {
    uint64_t found;        /* pairs and shapes: answer records, summed over all ticks */
    uint64_t made;         /* transport: items at the start, and all added since */
    uint64_t consumed;     /* transport: taken by sinks, recipes, arms and the game */
    uint64_t returned;     /* transport: removed by edits */
    uint64_t in_buildings; /* transport: held by buildings and arms now */
} bb_totals;

/* The caller zeroes this struct, so an algorithm sets only the counters that it keeps. */
typedef struct bb_counters {
    bb_totals totals;
    uint64_t checks;    /* candidates examined since the start; the same on every machine */
    uint64_t handovers; /* transport: since the start */
    uint64_t objects;   /* bodies or items now */
    uint64_t moved;     /* how many of them moved on the last tick */
    uint64_t reserved[7];
} bb_counters;

/* This struct can grow (see base.h) by optional fields, which an older library ignores. Fill it
 * with designated initialisers, so that those fields are 0. */
typedef struct bb_algorithm {
    uint32_t struct_size; /* sizeof(bb_algorithm) */
    bb_problem problem;
    bb_promise promise;
    uint32_t features;          /* the bb_feature bits that it supports */
    uint32_t default_parameter; /* not 0 if, and only if, the name ends in "-N" */
    bool threaded;              /* it makes use of bb_options.threads */
    const char *name;
    const char *summary; /* one line */

    /* `world` has passed bb_check_world and outlives the state. `options` has every default filled
     * in and lasts only for the call. On failure nothing is left allocated. */
    bb_status (*create)(const bb_world *world, const bb_options *options, void **state);
    /* Runs whole ticks. After a failure the state can only be destroyed. */
    bb_status (*step)(void *state, uint32_t ticks);
    /* Adds the last tick's answers, in any order, with unused fields 0. `area` limits transport to
     * the items listed at those tiles; it is NULL for everything, and for every other problem. */
    bb_status (*read)(const void *state, const bb_area *area, bb_answers *answers);
    void (*counters)(const void *state, bb_counters *counters); /* may be NULL */
    void (*destroy)(void *state);

    /* Each may be NULL; see bb_edit, bb_put and bb_take. The last two are for transport. */
    bb_status (*edit)(void *state, const bb_tile *tiles, size_t count);
    bb_status (*put)(void *state, const struct bb_item *item);
    bb_status (*take)(void *state, struct bb_item *item);

    /* With BB_FEATURE_BODY_CHANGES; see bodies.h. Every change has been checked, so only a lack of
     * memory can make these fail. */
    bb_status (*change_bodies)(void *state, const struct bb_body_change *changes, size_t count);
    /* These two may be NULL, and their vectors then arrive through `change_bodies`. */
    bb_status (*set_moves)(void *state, const struct bb_body_vector *moves, size_t count);
    bb_status (*set_positions)(void *state, const struct bb_body_vector *positions, size_t count);
    /* May be NULL. The number is in use, and `body` starts as zeros. */
    void (*get_body)(const void *state, uint32_t number, struct bb_body_state *body);

    /* For transport, and each may be NULL; see factory.h. `pick` is bb_take_near if `removes` is
     * set, and otherwise bb_peek. Numbers are in use, and a status starts as zeros. */
    bb_status (*insert)(void *state, struct bb_item *item);
    bb_status (*pick)(void *state, const struct bb_reach *reach, bool removes,
                      struct bb_item *item);
    void (*get_arm)(const void *state, uint32_t number, struct bb_arm_status *arm);
    void (*get_building)(const void *state, uint32_t number, struct bb_building_status *building);
    bb_status (*get_layout)(void *state, const struct bb_layout **layout);
    /* It needs `get_layout`, with which the change has been checked. */
    bb_status (*change_fixture)(void *state, const struct bb_fixture_change *change);
    /* With BB_FEATURE_SAVES, which needs the three `get` calls above too; see belt_state.h. */
    bb_status (*get_timers)(void *state, struct bb_belt_timers *timers);
} bb_algorithm;

/* The least `struct_size` of an algorithm. Every field from `edit` on is optional. */
#define BB_MIN_ALGORITHM_SIZE offsetof(bb_algorithm, edit)

/* Returns "lookup", "pairs" and so on. */
const char *bb_problem_name(bb_problem problem);

/* Returns the size in bytes of one of the problem's answer records. */
size_t bb_record_size(bb_problem problem);

/* Lists the built-in algorithms: the oracle at index 0, the other exact ones from plainest to most
 * tuned, and then the flawed ones. Returns NULL past the last. */
const bb_algorithm *bb_algorithm_at(bb_problem problem, size_t index);

/* Returns whether `name` selects the algorithm. "substep-4" selects "substep-N" and sets
 * `*parameter` to 4; an algorithm's own name sets it to the default. `parameter` may be NULL. */
bool bb_algorithm_has_name(const bb_algorithm *algorithm, const char *name, uint32_t *parameter);

/* Returns the built-in algorithm that `name` selects, or NULL. */
const bb_algorithm *bb_find_algorithm(bb_problem problem, const char *name, uint32_t *parameter);

#ifdef __cplusplus
}
#endif

#endif
