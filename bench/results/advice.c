#include "results/advice.h"

#include "results/comparison.h"
#include "results/plain_words.h"
#include "results/rankings.h"
#include "results/ratio.h"
#include "results/summary.h"
#include "util/clock.h"

#include <beltbench/algorithm.h>
#include <string.h>

static bool offers_a_choice(const trend *trend) {
    for (const row_set *set = trend->sets; set <= largest_set(trend); set++) {
        size_t choices = 0;
        for (size_t i = 0; i < set->count; i++) {
            choices += is_choice(&set->rows[i]);
        }
        if (choices > 1) {
            return true;
        }
    }
    return false;
}

/* A sweep of speeds or angles, say, keeps its counts of objects and tiles. */
static bool has_growing_world(const trend *trend) {
    const timing_row *last = largest_set(trend)->rows;
    return last->n > trend->rows->n || last->m > trend->rows->m;
}

/* Returns above 0 if `a` shows better than `b` what to use at each size, and below 0 if worse. */
static int compare_usefulness(const trend *a, const trend *b) {
    int order = offers_a_choice(a) - offers_a_choice(b);
    order = order != 0 ? order : has_growing_world(a) - has_growing_world(b);
    return order != 0 ? order : (a->set_count > b->set_count) - (a->set_count < b->set_count);
}

static const char *subject_of(const trend *trend) {
    return trend->rows->problem[0] != '\0' ? trend->rows->problem : trend->scenario;
}

bool is_main_trend(const timing_groups *groups, const trend *candidate) {
    for (const trend *other = groups->trends; other < groups->trends + groups->count; other++) {
        if (strcmp(subject_of(other), subject_of(candidate)) == 0) {
            const int order = compare_usefulness(other, candidate);
            if (order > 0 || (order == 0 && other < candidate)) {
                return false;
            }
        }
    }
    return true;
}

bool is_affordable(const timing_row *row) {
    return is_choice(row) &&
           time_of(row)->ns * tick_rate_of(row) <= AFFORDABLE_SHARE * NS_PER_SECOND;
}

static size_t place_among_built_ins(const timing_row *row) {
    for (int32_t problem = 0; problem < BB_PROBLEM_COUNT; problem++) {
        if (strcmp(bb_problem_name((bb_problem)problem), row->problem) != 0) {
            continue;
        }
        const bb_algorithm *algorithm = NULL;
        for (size_t i = 0; (algorithm = bb_algorithm_at((bb_problem)problem, i)) != NULL; i++) {
            if (strcmp(algorithm->name, row->algorithm) == 0) {
                return i;
            }
        }
    }
    return SIZE_MAX;
}

bool is_simpler(const timing_row *a, const timing_row *b) {
    return place_among_built_ins(a) < place_among_built_ins(b);
}

const timing_row *simplest_affordable(const row_set *set) {
    const timing_row *found = NULL;
    for (const timing_row *row = set->rows; row < set->rows + set->count; row++) {
        if (is_affordable(row) && (found == NULL || is_simpler(row, found))) {
            found = row;
        }
    }
    return found;
}

const timing_row *simplest_of_fastest(const row_set *set) {
    const timing_row *fastest = fastest_exact(set);
    const timing_row *found = fastest;
    for (const timing_row *row = set->rows; fastest != NULL && row < set->rows + set->count;
         row++) {
        if (is_choice(row) && is_simpler(row, found) && is_tie(row, fastest)) {
            found = row;
        }
    }
    return found;
}

static bool misses(const timing_row *row) {
    return row != NULL && row->hits > 0 && row->fault_kinds[FAULT_MISSED] > 0;
}

static bool misses_none(const timing_row *row) {
    return row != NULL && row->hits > 0 && row->fault_kinds[FAULT_MISSED] == 0;
}

static void add_misses(text *words, const trend *trend, const series *series) {
    const timing_row *row = row_of(largest_set(trend), series);
    text_format(words, "%s %s", series->label,
                format_percent(row->fault_kinds[FAULT_MISSED] / row->hits).text);
    const row_set *first_unsafe = trend->sets;
    while (misses_none(row_of(first_unsafe, series))) {
        first_unsafe++;
    }
    if (first_unsafe > trend->sets) {
        text_format(words, " (none up to %s)", format_size(first_unsafe[-1].size).text);
    }
}

void add_missed_hits(text *words, const trend *trend) {
    const row_set *set = largest_set(trend);
    text missing = {0};
    text clean = {0};
    for (const series *next = trend->all_series; next < trend->all_series + trend->series_count;
         next++) {
        if (misses(row_of(set, next))) {
            text_add(&missing, missing.length > 0 ? ", " : "");
            add_misses(&missing, trend, next);
        } else if (misses_none(row_of(set, next))) {
            text_format(&clean, "%s%s", clean.length > 0 ? ", " : "; none by ", next->label);
        }
    }
    if (missing.length > 0) {
        arena arena = {0};
        const char *size = is_sweep(trend) ? size_phrase(&arena, trend, set) : "";
        text_format(words, "%s%s%s: %s%s.", trend->title, size[0] != '\0' ? ", " : "", size,
                    text_string(&missing), text_string(&clean));
        arena_free(&arena);
    }
    text_free(&missing);
    text_free(&clean);
}
