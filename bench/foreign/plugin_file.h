/* Opens a plug-in in this process, and checks what it offers. */
#ifndef BENCH_FOREIGN_PLUGIN_FILE_H
#define BENCH_FOREIGN_PLUGIN_FILE_H

#include "base/error.h"
#include "judge/guest.h"

enum {
    LONGEST_ALGORITHM_NAME = 60
};

#define ALGORITHM_NAME_CHARACTERS                                                                  \
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

typedef struct plugin_offer {
    bb_algorithm algorithms[MAX_GUESTS]; /* fields that the plug-in's header lacked are zero */
    size_t count;
} plugin_offer;

/* The library stays loaded. */
bool open_plugin_file(const char *path, plugin_offer *offer, error *error);

#endif
