/* Turns the level or blueprint that `import` names into the scenario keys that it stands for. */
#ifndef BENCH_LOAD_IMPORT_IMPORT_H
#define BENCH_LOAD_IMPORT_IMPORT_H

#include "load/import/level_file.h"
#include "scenario/problem.h"

/* What the parameter sets of one scenario share. Starts as all zeros. */
typedef struct importer {
    level_file file;      /* the last one read, so that a book, or standard input, is read once */
    json_t *said;         /* notes that need not be said again */
    bool has_no_scenario; /* the file was given in place of one, so defaults make up the rest */
} importer;

/* Returns the scenario that the importer's file stands for when it is given in place of one. */
const node *scenario_for_file(importer *importer, arena *arena);

/* Lists the blueprints that `request`, the value of `import` in the scenario at `path`, allows. */
size_t list_blueprints(importer *importer, const char *path, const node *request,
                       const level_part **blueprints, error *error);

/* Returns the root with `import` replaced by the level's keys, or NULL on an error. The scenario's
 * own keys win. Notes about the level go to standard error. */
const node *expand_import(importer *importer, const problem *problem, arena *arena,
                          const char *path, const node *root, error *error);

void importer_free(importer *importer);

#endif
