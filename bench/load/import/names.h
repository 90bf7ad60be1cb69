/* What the names that authors give to layers, classes and values say about collision. */
#ifndef BENCH_LOAD_IMPORT_NAMES_H
#define BENCH_LOAD_IMPORT_NAMES_H

#include <stdbool.h>

typedef enum role {
    ROLE_UNKNOWN,
    ROLE_GROUND,   /* "Ground": a floor if seen from the side, but not if seen from above */
    ROLE_WALL,     /* "Collision" */
    ROLE_LEDGE,    /* "one_way" */
    ROLE_PASSABLE, /* "camera zone", "Background" */
} role;

role role_of_name(const char *name);

/* Returns what a custom property of this name says when it is true, or when it is false. */
role role_of_property(const char *name, bool value);

#endif
