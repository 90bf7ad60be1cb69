/* The scenarios and algorithms that a command line names. */
#ifndef BENCH_CLI_WORKLOAD_H
#define BENCH_CLI_WORKLOAD_H

#include "check/candidate_list.h"
#include "check/slow_list.h"
#include "cli/command.h"
#include "cli/problems.h"
#include "load/catalog.h"

#define DEFAULT_TIMEOUT_SECONDS 6.0

extern const option scenario_options[];  /* --set, --vary, --ticks, --seed, --blueprint */
extern const option algorithm_options[]; /* -a, --plugin, --threads */
extern const option verdict_options[];   /* --timeout, --strict, --shard, --tolerance, --laws */

#define PLUGIN_OPTION                                                                              \
    {                                                                                              \
        "--plugin", "FILE",                                                                        \
            "Add the algorithms of a shared library, written against <beltbench/plugin.h>. May "   \
            "be repeated.",                                                                        \
            0                                                                                      \
    }

/* Admits the algorithms of every --plugin as external algorithms, which live in the arena. */
bool add_plugins(const arguments *arguments, arena *arena, error *error);

/* Every value given for an option that takes A,B,C, as one word list; NULL if there is none. */
const char *option_words(const arguments *arguments, const char *name, arena *arena);

/* One of `count` even parts of some numbered work, from 0. The whole is {0, 1}. */
typedef struct shard {
    size_t index, count;
} shard;

/* From --shard K/N. */
shard read_shard(const arguments *arguments, error *error);

/* Work is dealt out in turn, so that each shard gets some small and some large. */
static inline bool shard_has(shard shard, size_t number) {
    return number % shard.count == shard.index;
}

typedef struct workload {
    arena arena;
    catalog catalog;
    const char *algorithms; /* a word list, or NULL if none was named */
    setting *settings;
    size_t setting_count;
    uint32_t threads;
    tolerance tolerance;
    double timeout;   /* 0 if not given */
    size_t set_count; /* over all shards */
    shard shard;
} workload;

/* Reads every operand as a scenario, with the settings applied. workload_close releases it whether
 * or not this succeeded. */
bool workload_open(workload *workload, const arguments *arguments, error *error);
void workload_close(workload *workload);

/* NULL, with an error, unless exactly one scenario was named. */
const sweep *workload_only_sweep(const workload *workload, error *error);

/* As choose_candidates, with the workload's algorithms, threads and tolerance. */
bool workload_candidates_of(const workload *workload, const problem *problem, const node *listed,
                            candidate_list *candidates, error *error);

/* For a lone scenario: the same, but every name given must be of its problem. */
bool workload_choose_candidates(const workload *workload, const scenario *scenario,
                                candidate_list *candidates, error *error);

/* Seconds a row: from --timeout, the scenario or the default. */
double workload_timeout(const workload *workload, const scenario *scenario);

/* No ticks is only good for a baseline under `once`. */
bool check_has_ticks(const scenario *scenario, error *error);

/* One parameter set, built. */
typedef struct work_item {
    const sweep *sweep;
    size_t set;
    const scenario *scenario;
    const candidate_list *candidates; /* never empty */
    slow_list *slow;
    double timeout;
    const char *title;  /* "lookup/scaling, generate.belts=100" */
    const char *status; /* the same after "[3/24]" */
} work_item;

typedef void (*work_visitor)(void *context, const work_item *item, error *error);

/* Checks that every parameter set builds, and only then visits each, until an error or Ctrl-C. */
bool workload_visit(const workload *workload, work_visitor visit, void *context, error *error);

/* For commands that take one parameter set: builds the first, and says so if there are more. The
 * candidate list is of the algorithms named, or else of the plug-ins', or else of the oracle alone.
 */
bool workload_build_one(const workload *workload, scenario *scenario, candidate_list *candidates,
                        error *error);

/* Fails unless the candidate list has one candidate. */
bool check_single_candidate(const candidate_list *candidates, const char *command_name,
                            error *error);

/* For people: the item's title, and the scenario's description above its first set. */
void write_item_heading(const work_item *item, const char *remark, FILE *stream);

#endif
