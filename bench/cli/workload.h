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
extern const option program_options[];   /* --exec, --name, --without, --with */

#define PLUGIN_OPTION                                                                              \
    {                                                                                              \
        "--plugin", "FILE",                                                                        \
            "Add the algorithms of a shared library, written against <beltbench/plugin.h>. May "   \
            "be repeated.",                                                                        \
            0                                                                                      \
    }

/* clang-format off */
#define LAW_OPTIONS                                                                                \
    {"--tolerance", "PIXELS",                                                                      \
     "Let positions be this far from the oracle's, as code with floats needs.", 0},                \
    {"--laws", NULL,                                                                               \
     "Judge only what any correct design keeps, such as never passing through a wall.", 0},        \
    {"--allow", "LAW,LAW", "With --laws or --log: do not count breaches of these laws.", 0}
/* clang-format on */

/* Adds the algorithms of every --plugin as external algorithms, which live in the arena. */
bool add_plugins(const arguments *arguments, arena *arena, error *error);

/* Returns every value of an option that takes A,B,C as one word list, or NULL if there is none. */
const char *option_words(const arguments *arguments, const char *name, arena *arena);

/* Part `index`, from 0, of `count`. Shards take the work in turn, so each gets small and large
 * pieces. */
typedef struct shard {
    size_t index, count;
} shard;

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
    scenario scenario;         /* the first parameter set, for a command that takes only one */
    candidate_list candidates; /* for that set */
} workload;

/* Reads every operand as a scenario, with the settings applied. workload_close releases it whether
 * or not this succeeded. */
bool workload_open(workload *workload, const arguments *arguments, error *error);
void workload_close(workload *workload);

/* Adds the program of each --exec as an external algorithm. Unless they go `beside_built_ins`,
 * those take part only if -a names them. */
bool add_programs(workload *workload, const arguments *arguments, bool beside_built_ins,
                  error *error);

/* Returns the value of the --exec that has this name, or NULL. */
const char *command_of_program(const arguments *arguments, const char *name);

/* Returns NULL, with an error, unless exactly one scenario was named. */
const sweep *workload_only_sweep(const workload *workload, error *error);

/* Calls choose_candidates with the workload's algorithms, threads and tolerance. */
bool workload_candidates_of(const workload *workload, const problem *problem, const node *listed,
                            candidate_list *candidates, error *error);

/* Does the same for the workload's `scenario`. Fails if a named algorithm is of another problem. */
bool workload_choose_candidates(workload *workload, error *error);

/* Returns the seconds that a row may take, from --timeout, the scenario or the default. */
double workload_timeout(const workload *workload, const scenario *scenario);

/* Fails for a scenario of zero ticks, which only `once` accepts, as a baseline. */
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

/* Fills the workload's `scenario` and `candidates`, and says so if there are more parameter sets.
 * The candidates are the algorithms named, or else the plug-ins' algorithms, or else the oracle
 * alone. */
bool workload_build_one(workload *workload, error *error);

/* Fails unless the candidate list has one candidate. */
bool check_single_candidate(const candidate_list *candidates, const char *command_name,
                            error *error);

/* Writes the item's title, with the scenario's description above it for the first set. */
void write_item_heading(const work_item *item, const char *remark, FILE *stream);

/* Fills the workload's `settings`, and applies them to every scenario in its catalog. */
void apply_settings(workload *workload, const arguments *arguments, error *error);

/* Returns the words of the `once` command that repeats the item in another process, ending in "--",
 * the scenario and NULL. It names no algorithm. */
const char *const *once_command_for(const work_item *item, const arguments *arguments,
                                    arena *arena);

#endif
