#ifndef BENCH_LOAD_IMPORT_LEVEL_PART_H
#define BENCH_LOAD_IMPORT_LEVEL_PART_H

#include <stdbool.h>
#include <stddef.h>

/* One blueprint of a book, or one level of a project. */
typedef struct level_part {
    size_t number;     /* from 0, in the file's order, through nested books */
    const char *label; /* never empty */
    const char *path;  /* the label, after those of the inner books that hold it: "Belts/4 to 4" */
    bool has_belts;
    bool has_machines; /* which could put items on its belts or take them off, but are left out */
    const struct json_t *json;
} level_part;

#endif
