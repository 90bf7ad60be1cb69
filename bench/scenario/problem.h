/* All that the program knows about one problem. The folder problems/NAME/ defines NAME_problem, and
 * nothing outside it asks which problem it has. */
#ifndef BENCH_SCENARIO_PROBLEM_H
#define BENCH_SCENARIO_PROBLEM_H

#include "scenario/candidate.h"
#include "scenario/cells.h"
#include "scenario/findings.h"
#include "scenario/scenario.h"

#include <beltbench/algorithm.h>
#include <beltbench/simulation.h>

struct change_rules;
struct tick_comparison;
struct judge;
struct painter;
struct wall_shapes;
struct exporter;

/* One `kind` of `generate`. */
typedef struct generator {
    const char *name;
    const char *keys; /* a word list; the first is the size */
    const char *summary;
    /* `request` has no unknown key. Adds tiles, and whatever else the problem's `load` takes up. */
    void (*generate)(scenario *scenario, const node *request, bb_random *random, error *error);
} generator;

/* What a problem times besides its ticks, in nanoseconds; not-a-number for what it does not. */
typedef struct extra_times {
    double read_screen_ns, read_all_ns, edit_ns;
} extra_times;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields go by topic. */
typedef struct problem {
    bb_problem id;

    /* Loading. Word lists name the top-level keys besides those of every scenario, and dotted inner
     * keys that are worth suggesting. */
    const char *keys, *inner_keys;
    uint32_t default_ticks;
    uint32_t scenery;            /* bits, by bb_tile_type, of tiles that the rule ignores */
    bool takes_marks;            /* its `map` may have an S for a source and an X for a sink */
    const generator *generators; /* ending in one without a name; may be NULL */
    const struct wall_shapes *wall_shapes; /* NULL if every wall is a whole tile */
    bool whole_pixels; /* groups of bodies get positions and sizes with no fraction */
    /* Optional, before the tiles: reads what generators need, and may set up `details`. */
    void (*prepare)(scenario *scenario, error *error);
    /* After the tiles: fills the rest of the world and `object_count`, and checks `expect`. */
    void (*load)(scenario *scenario, error *error);
    /* Optional: where the file has a part, other than a tile or body, that core rejected. */
    place (*locate)(const scenario *scenario, bb_input_part part, size_t index);

    /* Optional: with these, it takes CHANGE_KEYS. */
    const struct change_rules *changes;
    /* Optional: the type of tile that its `edits` place, which then go in the schedule. */
    bb_tile_type edited_tile;

    /* Other people's libraries: those in this build (ending in NULL), and a word list of all. */
    const bb_algorithm *const *peers;
    const char *peer_names;
    /* Optional: returns a word list of the flawed algorithms whose fault has no bearing on the
     * scenario. They take part only if they are named. */
    const char *(*unsuited_algorithms)(const scenario *scenario);
    bool calls_edit; /* edits reach an algorithm through its `edit`, and not in its world */

    /* Answers. */
    bool ticks_alike;      /* every tick has the same answers, unless the scenario has edits */
    bool counts_handovers; /* the counter of that name has a meaning for its algorithms */
    const answer_column *columns; /* of the trace, after the tick; ending in one without a name */
    void (*to_cells)(const void *record, cell *cells);   /* `cells` starts as zeros */
    void (*from_cells)(const cell *cells, void *record); /* `record` starts as zeros */
    int (*compare)(const void *a, const void *b); /* by the identifying columns, in trace order */
    /* Optional: adds the answers that can be read before the first tick, which no trace has. */
    bb_status (*read_start)(const bb_world *world, bb_answers *answers);

    /* Judging. */
    /* The heading of each kind of fault that `classify` counts. The other kinds have NULL. */
    const char *fault_kinds[FAULT_KIND_COUNT];
    /* The names of the laws that add_breach counts, the worst first. The rest are NULL. */
    const char *laws[MAX_LAWS];
    /* Optional: returns the level as the move laws see it, so that a game's log can be judged. */
    terrain (*terrain_of)(const scenario *scenario);
    const char *count_key; /* for check_contact_facts: the key of a fact that counts contacts */
    /* Optional: whether an answer counts towards `hits`. Needs `classify`. */
    bool (*is_hit)(const void *record);
    /* Optional: adds a wrong answer to the kinds of fault. A side without the record has NULL. */
    void (*classify)(const scenario *scenario, const void *expected, const void *got,
                     uint64_t kinds[FAULT_KIND_COUNT]);
    /* Optional: writes why an answer is wrong, if it can tell. The sides are as for `classify`. */
    void (*explain)(const scenario *scenario, uint32_t tick, const void *expected, const void *got,
                    text *cause);
    /* Runs the candidate for as long as the scenario's `expect` needs, and adds each broken fact.
     */
    void (*check_expect)(const scenario *scenario, const candidate *candidate, findings *findings);
    /* Optional: runs `ticks` ticks, and adds each breach of what any correct design keeps. */
    void (*check_laws)(const scenario *scenario, const candidate *candidate, uint32_t ticks,
                       findings *findings);
    /* Adds the faults of one tick under --tolerance or --laws; if NULL, answers must be equal. */
    void (*compare_loosely)(const struct tick_comparison *comparison);
    /* Optional: adds sentences, one a line, after `validate`. It may put more candidates to the
     * judge. */
    void (*advise)(struct judge *judge, text *advice);
    /* Writes a small scenario, as YAML, that leans on the hard cases and loads without error. Tiles
     * and objects go in lists, one entry each, so that a failure can be shrunk by dropping entries.
     * Of the features that came after BB_ALL_FEATURES it uses only those in `features`, and without
     * any of them a seed gives the world that it always has. */
    void (*random_world)(bb_random *random, uint32_t features, text *yaml);

    const struct painter *painter;

    /* Optional, for `export`: these write the problem's own fields of a tile (each with a
     * comma after it), of a body, and of the world. */
    void (*export_tile)(const struct exporter *exporter, size_t tile);
    void (*export_body)(const struct exporter *exporter, size_t body);
    void (*export_world)(struct exporter *exporter);

    /* Optional: the tiles whose answers a frame reads. Without it, a frame reads all answers. */
    bb_area (*screen)(const scenario *scenario);
    bool (*is_on_screen)(const void *record, const bb_area *screen); /* with `screen` */
    /* Optional: takes further timings from a simulation that has run all its ticks. It may change
     * it. */
    void (*time_extras)(const scenario *scenario, bb_simulation *simulation, extra_times *times);
} problem;

/* Returns -1, 0 or 1, as a `compare` function needs. */
static inline int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

/* Every problem. The program's top layer fills one, and hands it down to the others. */
typedef struct problem_table {
    const problem *by_id[BB_PROBLEM_COUNT];
} problem_table;

/* Returns NULL if no problem has this name. */
const problem *find_problem(const problem_table *problems, const char *name);

/* Returns the names as a word list, in the order of bb_problem. */
const char *problem_names(arena *arena);

/* Returns the names of all the problems' laws as a word list, with each name once. */
const char *law_names(const problem_table *problems, arena *arena);

#endif
