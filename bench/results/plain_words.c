#include "results/plain_words.h"

#include "results/summary.h"
#include "util/bundle.h"
#include "util/file.h"

#include <math.h>
#include <string.h>

typedef struct problem_words {
    const char *problem, *question, *objects;
} problem_words;

static problem_words words_of_problem(const trend *trend) {
    static const problem_words known[] = {
        {"lookup", "Which belt is this object on?", "bodies"},
        {"transport", "Where do the items on belts go?", "items"},
        {"pairs", "Which boxes overlap?", "bodies"},
        {"tunnel", "Does this fast box hit a wall?", "bodies"},
        {"shapes", "Does this sprite touch the terrain?", "sprites"},
        {"play", "Can this character run, jump and land?", "characters"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(known[i].problem, trend->rows->problem) == 0) {
            return known[i];
        }
    }
    return (problem_words){"", trend->scenario, "objects"};
}

const char *question_of(const trend *trend) {
    return words_of_problem(trend).question;
}

typedef struct size_words {
    const char *heading;
    const char *unit; /* follows a number; NULL for a key without a plain name */
} size_words;

static size_words words_of_size(arena *arena, const trend *trend) {
    if (!is_sweep(trend)) {
        const char *objects = words_of_problem(trend).objects;
        return (size_words){objects, objects};
    }
    size_words found = {trend->size_key, NULL};
    text names = {0};
    read_file(BUNDLE_PREFIX "plot/size_names.tsv", MEGABYTES(1), &names, &(error){0});
    const char *start = arena_format(arena, "\n%s\t", trend->size_key);
    const char *line =
        strpbrk(trend->size_key, "\t\n") == NULL ? strstr(text_string(&names), start) : NULL;
    if (line != NULL) {
        const char *heading = line + strlen(start);
        const char *unit = heading + strcspn(heading, "\t") + 1;
        found.heading = arena_copy(arena, heading, strcspn(heading, "\t"));
        found.unit = arena_copy(arena, unit, strcspn(unit, "\n"));
    }
    text_free(&names);
    return found;
}

const char *size_heading(arena *arena, const trend *trend) {
    return words_of_size(arena, trend).heading;
}

const char *size_number(arena *arena, const trend *trend, const row_set *set) {
    const double size = is_sweep(trend) ? set->size : set->rows->n;
    return isfinite(size) ? arena_format(arena, "%s", format_size(size).text) : "";
}

const char *size_phrase(arena *arena, const trend *trend, const row_set *set) {
    const char *number = size_number(arena, trend, set);
    const size_words words = words_of_size(arena, trend);
    if (number[0] == '\0') {
        return "";
    }
    return words.unit != NULL ? arena_format(arena, "%s %s", number, words.unit)
                              : arena_format(arena, "%s=%s", words.heading, number);
}
