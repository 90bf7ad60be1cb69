/* A scenario file, with the command line's settings, as the parameter sets that `vary` makes. */
#ifndef BENCH_LOAD_SWEEP_H
#define BENCH_LOAD_SWEEP_H

#include "load/import/level_part.h"
#include "scenario/problem.h"

enum {
    MAX_VARIED_KEYS = 16,
    MAX_PARAMETER_SETS = 10000,
};

/* One --set: a dotted key and a YAML value. */
typedef struct setting {
    const char *key;
    const char *value;
    const char *origin; /* as typed, for messages */
} setting;

typedef struct sweep {
    arena arena;
    const problem_table *problems;
    const char *name;  /* for the `scenario` column */
    const char *path;  /* for read_file */
    const node *file;  /* as it was read */
    const node *root;  /* without `vary` */
    const node *vary;  /* dotted key to its list of values; the first key is the size */
    const node *fixed; /* dotted key to value, for each setting that is not varied */
    struct importer *importer;
    const setting *suite_settings; /* from its line in a suite; they have been applied */
    size_t suite_setting_count;
    bool in_bundled_set; /* see `scenario` */
} sweep;

/* Each of these starts a sweep, which sweep_free releases whether or not it succeeded. The file
 * may be a level or a blueprint, which then stands for a scenario that imports it. */
bool sweep_read(sweep *sweep, const problem_table *problems, const char *name, const char *path,
                error *error);
bool sweep_parse(sweep *sweep, const problem_table *problems, const char *name, const char *path,
                 const text *yaml, error *error);

/* Does as sweep_read does, for a file that is already in memory. It takes the bytes over. */
bool sweep_from_bytes(sweep *sweep, const problem_table *problems, const char *name,
                      const char *path, text bytes, error *error);

/* A key that is varied keeps its place in `params` with only this value; `vary.KEY` takes a list.
 * The value `null` removes the key. */
bool sweep_apply(sweep *sweep, const setting *setting, error *error);

void sweep_free(sweep *sweep);

/* Sets are numbered with the first key changing slowest. */
size_t sweep_set_count(const sweep *sweep);

/* Returns the value that a set has for the varied key number `axis`. */
const node *sweep_value(const sweep *sweep, size_t set, size_t axis);

/* Builds one parameter set. scenario_free releases it whether or not this succeeded. */
bool sweep_build(const sweep *sweep, size_t set, scenario *scenario, error *error);

/* Lists all the blueprints of a book, or the one that the sweep chooses, or none if it imports
 * none. They last until the sweep imports another file. */
size_t sweep_blueprints(const sweep *sweep, const level_part **blueprints, error *error);

/* Does as sweep_build does, with the blueprint of this number. */
bool sweep_build_blueprint(const sweep *sweep, size_t set, size_t number, scenario *scenario,
                           error *error);

#endif
