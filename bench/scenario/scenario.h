/* One parameter set of a scenario file, checked and built into a world. */
#ifndef BENCH_SCENARIO_SCENARIO_H
#define BENCH_SCENARIO_SCENARIO_H

#include "internal/geometry.h"
#include "internal/random.h"
#include "scenario/calls.h"
#include "yaml/node.h"

#include <beltbench/world.h>

enum {
    MAX_TICKS = 1000000000,
    DEFAULT_TICK_RATE = 60,
    MAX_TICK_RATE = 10000,
    MAX_KINDS = 4096,
};

/* An S or an X in the map. */
typedef struct map_mark {
    int32_t x, y;
    char letter;
    place place;
} map_mark;

/* The bodies that one entry of `bodies` made. */
typedef struct body_group {
    const node *entry; /* NULL for bodies that a generator made */
    size_t first, count;
} body_group;

/* What `steer` and `churn` need to know of the group that a body came from. */
typedef struct body_range {
    bb_box area; /* where such bodies appear; with no width, in the scenario's `body_area` */
    int32_t min_speed, max_speed;
    bool aligned, on_belts;
} body_range;

/* Each use of the seed has its own sequence, so that changing one leaves the others as they were.
 */
typedef enum random_stream {
    STREAM_GENERATOR = 1,
    STREAM_ITEMS = 2,
    STREAM_STEER = 10,
    STREAM_CHURN = 11,
    STREAM_ARMS = 12,
    STREAM_CALLS = 13,
    STREAM_FIRST_BODY_GROUP = 1000,
} random_stream;

typedef struct scenario {
    arena arena;
    const char *name, *path;
    const char *params;
    bool in_bundled_set; /* it was not named, but is in a bundled folder or suite that was */
    const node *root;    /* with this parameter set's values in it */
    const node *written; /* the same before `import` was expanded */
    /* These three may be NULL. They tell which values a `when` can meet. */
    const node *file;                     /* as it was read, with its own `vary` and no setting */
    const node *vary;                     /* with the command line's settings */
    const node *varied;                   /* this parameter set's value for each of those keys */
    const struct problem_table *problems; /* those that the file can choose from */
    const struct problem *problem;

    const char *description;
    uint32_t ticks, warmup;
    uint32_t tick_rate; /* ticks in a second */
    uint64_t seed;
    double timeout;     /* seconds a row, or 0 if the scenario names none */
    const node *expect; /* the list of facts that apply to this parameter set; never NULL */

    bb_tile *tiles; /* all of them, with scenery; sorted once the problem's `load` is called */
    size_t tile_count, tile_capacity;
    bb_area map_area; /* what `map` spans, empty cells too; all zeros without one */
    map_mark *marks;
    size_t mark_count, mark_capacity;
    bb_body *bodies;
    size_t body_count, body_capacity;
    size_t number_count; /* no body ever has this number or a greater one */
    body_range *ranges;  /* by number; NULL without `steer` or `churn` */
    size_t range_capacity;
    bb_box body_area; /* where `churn` puts bodies that are of no group */
    body_group *groups;
    size_t group_count, group_capacity;
    const char **kinds; /* names by number; 0 is "item" */
    size_t kind_count, kind_capacity;

    const struct tick_changes *schedule; /* for each tick that has changes, in order */
    size_t schedule_count;
    call_plan calls;
    uint32_t last_seeded_tick; /* on which `steer` and `churn` act; 0 without them */
    bool ticks_alike; /* every tick has the same answers, so the trace has one, with no tick */
    const struct live_body *live_bodies; /* only in a copy that scenario_at has made */

    bb_world world;
    uint8_t speed;         /* of belts that name none */
    uint32_t features;     /* the bb_feature bits that the world needs */
    uint64_t object_count; /* items at the start, or the most bodies at any one time */
    void *details;         /* the problem's own, in the arena */
} scenario;

/* Loads `root` into a scenario that has its name, path, params and problems. */
bool scenario_load(scenario *scenario, const node *root, error *error);
void scenario_free(scenario *scenario);

static inline uint32_t total_ticks(const scenario *scenario) {
    return scenario->warmup + scenario->ticks;
}

static inline bb_random scenario_random(const scenario *scenario, uint64_t stream) {
    return bb_seed_random(scenario->seed, stream);
}

/* Returns the smallest area that holds the map and every tile. */
bb_area scenario_bounds(const scenario *scenario);

/* Returns the number of the kind with this name, and adds the kind if it is new. */
uint16_t kind_number(scenario *scenario, const char *name, place place, error *error);

/* Does the same for the name in a node. An absent node gives kind 0. */
uint16_t as_kind(scenario *scenario, const node *value, error *error);

/* Returns "?" for a number that names no kind. */
const char *kind_name(const scenario *scenario, uint64_t number);

#endif
