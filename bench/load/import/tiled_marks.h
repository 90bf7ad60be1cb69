/* What the name, class and custom properties of a Tiled layer, tile or object say about it. */
#ifndef BENCH_LOAD_IMPORT_TILED_MARKS_H
#define BENCH_LOAD_IMPORT_TILED_MARKS_H

#include "load/import/names.h"
#include "load/import/tiled_files.h"

typedef struct marks {
    role role;
    bool has_property; /* the one that was asked about, as a class or as a value that is true */
    bool is_labelled;  /* it has a name or a class */
} marks;

/* `owners` starts with the thing itself, and goes on to what it inherits from: its template and its
 * tile, or its groups. The nearest wins, and any may be NULL. So may `property`. */
marks read_marks(const tiled_files *files, const json_t *const *owners, size_t count,
                 const char *property);

/* Anything but false and 0 is true, whether or not it is written as text. */
bool is_true(const json_t *value);

#endif
