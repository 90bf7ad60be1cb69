#include "scenario/problem.h"

#include "util/words.h"

#include <strings.h>

const problem *find_problem(const problem_table *problems, const char *name) {
    for (bb_problem id = 0; id < BB_PROBLEM_COUNT; id++) {
        if (strcasecmp(bb_problem_name(id), name) == 0) {
            return problems->by_id[id];
        }
    }
    return NULL;
}

const char *problem_names(arena *arena) {
    const char *names = "";
    for (bb_problem id = 0; id < BB_PROBLEM_COUNT; id++) {
        names = arena_format(arena, "%s %s", names, bb_problem_name(id));
    }
    return names;
}

const char *law_names(const problem_table *problems, arena *arena) {
    const char *names = "";
    for (size_t id = 0; id < BB_PROBLEM_COUNT; id++) {
        const char *const *laws = problems->by_id[id]->laws;
        for (size_t law = 0; law < MAX_LAWS && laws[law] != NULL; law++) {
            if (word_index(names, laws[law]) < 0) {
                names = arena_format(arena, "%s %s", names, laws[law]);
            }
        }
    }
    return names;
}
