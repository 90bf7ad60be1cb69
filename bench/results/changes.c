#include "results/changes.h"

#include "results/ratio.h"
#include "util/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *change_name(change_kind kind) {
    static const char *const names[] = {"same", "slower", "faster", "added", "removed", "skipped"};
    return names[kind];
}

/* A count of instructions can differ a little with where the stack and the heap happen to lie. */
const metric metrics[] = {
    [METRIC_TIME] = {"time", "ns_per_tick", false, offsetof(timing_row, tick),
                     DEFAULT_LEAST_PERCENT / 100.0, "slower"},
    [METRIC_FRAME] = {"frame", "ns_per_frame", false, offsetof(timing_row, frame),
                      DEFAULT_LEAST_PERCENT / 100.0, "slower"},
    [METRIC_CHECKS] = {"checks", "checks_per_tick", true, offsetof(timing_row, checks_per_tick), 0,
                       "more checks"},
    [METRIC_INSTRUCTIONS] = {"instructions", "instructions_per_frame", true,
                             offsetof(timing_row, instructions_per_frame), 0.005,
                             "more instructions"},
};

static const void *field_of(const timing_row *row, const change_rules *rules) {
    return (const char *)row + rules->metric->offset;
}

double metric_of(const timing_row *row, const change_rules *rules) {
    if (row == NULL) {
        return NAN;
    }
    if (rules->metric->is_count) {
        return *(const double *)field_of(row, rules);
    }
    const measured_time *time = field_of(row, rules);
    return time->ns > 0 ? time->ns : NAN;
}

typedef struct side_row {
    const timing_row *row, *partner;
    const char *label;
} side_row;

typedef struct side {
    side_row *rows;    /* in the order of the groups */
    side_row **sorted; /* by name */
    size_t count;
} side;

static int by_name(const void *left, const void *right) {
    return compare_row_names((*(side_row *const *)left)->row, (*(side_row *const *)right)->row);
}

static side list_rows(const timing_groups *groups, arena *arena) {
    size_t total = 0;
    for (size_t i = 0; i < groups->count; i++) {
        total += groups->trends[i].row_count;
    }
    side made = {arena_allocate(arena, total, sizeof(side_row)),
                 arena_allocate(arena, total, sizeof(side_row *)), 0};
    for (const trend *trend = groups->trends; trend < groups->trends + groups->count; trend++) {
        for (size_t i = 0; i < trend->row_count; i++, made.count++) {
            made.rows[made.count] =
                (side_row){.row = &trend->rows[i], .label = label_of(trend, &trend->rows[i])};
            made.sorted[made.count] = &made.rows[made.count];
        }
    }
    qsort(made.sorted, made.count, sizeof(side_row *), by_name);
    return made;
}

/* Returns whether no other row of this side differs from it in threads or method alone. */
static bool is_only_variant(const side *side, size_t at) {
    const timing_row *row = side->sorted[at]->row;
    return (at == 0 || compare_row_subjects(side->sorted[at - 1]->row, row) != 0) &&
           (at + 1 == side->count || compare_row_subjects(row, side->sorted[at + 1]->row) != 0);
}

/* Threads and method count only where they are needed to tell rows apart, so that one thread can be
 * compared with two, and the clock with hyperfine. */
static void match(const side *old, const side *new) {
    for (size_t i = 0, j = 0; i < old->count && j < new->count;) {
        side_row *a = old->sorted[i];
        side_row *b = new->sorted[j];
        const int order = is_only_variant(old, i) && is_only_variant(new, j)
                              ? compare_row_subjects(a->row, b->row)
                              : compare_row_names(a->row, b->row);
        if (order == 0) {
            a->partner = b->row;
            b->partner = a->row;
        }
        i += order <= 0;
        j += order >= 0;
    }
}

static void note_number(text *note, const char *name, double old, double new) {
    if (isfinite(old) && isfinite(new) && old != new) {
        text_format(note, "%s%s went from %.0f to %.0f", note->length > 0 ? "; " : "", name, old,
                    new);
    }
}

static void note_word(text *note, const char *name, const char *old, const char *new) {
    if (old[0] != '\0' && new[0] != '\0' && strcmp(old, new) != 0) {
        text_format(note, "%s%s went from %s to %s", note->length > 0 ? "; " : "", name, old, new);
    }
}

static const char *note_on(const timing_row *old, const timing_row *new, const char *start,
                           arena *arena) {
    text note = {0};
    text_add(&note, start);
    note_number(&note, "n", old->n, new->n);
    note_number(&note, "m", old->m, new->m);
    note_number(&note, "ticks", old->ticks, new->ticks);
    note_number(&note, "threads", old->threads, new->threads);
    note_word(&note, "method", old->method, new->method);
    note_word(&note, "verdict", old->verdict, new->verdict);
    const char *copy = arena_copy(arena, text_string(&note), note.length);
    text_free(&note);
    return copy;
}

static int direction_of(double ratio, const change_rules *rules) {
    return ratio_direction((estimate){ratio, ratio, ratio}, rules->least_effect);
}

/* Returns true if the medians changed, but the fastest samples did not. */
static bool measure(change *change, const change_rules *rules) {
    const double old = metric_of(change->old, rules);
    const double new = metric_of(change->new, rules);
    if (isnan(old) || isnan(new)) {
        change->kind = CHANGE_UNMEASURED;
        return false;
    }
    const double plain = old == new ? 1 : new / old;
    change->ratio = rules->metric->is_count
                        ? (estimate){plain, plain, plain}
                        : time_ratio(field_of(change->new, rules), field_of(change->old, rules));
    const int direction = direction_of(change->ratio.value, rules);
    if (direction == 0) {
        change->kind = CHANGE_SAME;
        return false;
    }
    const estimate fastest = rules->metric->is_count ? change->ratio
                                                     : fastest_ratio(field_of(change->new, rules),
                                                                     field_of(change->old, rules));
    const bool confirmed = direction_of(fastest.value, rules) == direction;
    /* One busy core slows every other sample, and so widens the interval past a plain change. */
    const bool sure = ratio_direction(change->ratio, rules->least_effect) == direction ||
                      direction_of(direction > 0 ? fastest.low : fastest.high, rules) == direction;
    const change_kind moved = direction > 0 ? CHANGE_SLOWER : CHANGE_FASTER;
    change->kind = confirmed && sure ? moved : CHANGE_SAME;
    return sure && !confirmed;
}

static bool has_verdict(const timing_row *row, const char *verdict) {
    return row != NULL && strcmp(row->verdict, verdict) == 0;
}

static const char *failure_of(const change *change, const change_rules *rules, arena *arena) {
    if (change->checksum_changed) {
        return "the checksum changed, so the answers did";
    }
    if (has_verdict(change->new, "fail") && !has_verdict(change->old, "fail")) {
        return "it now fails its check";
    }
    if (isnan(rules->fail_above)) {
        return NULL;
    }
    if (!isnan(metric_of(change->old, rules)) && isnan(metric_of(change->new, rules))) {
        return arena_format(arena, "%s, so it may be any amount slower",
                            change->new == NULL ? "its row is gone"
                            : has_verdict(change->new, "skipped")
                                ? "it is now skipped"
                                : arena_format(arena, "it now has no `%s`", rules->metric->column));
    }
    /* The margin keeps a count that grew by exactly the limit from failing through rounding. */
    if (change->kind == CHANGE_SLOWER && change->ratio.value > 1 + rules->fail_above + 1e-12) {
        return arena_format(arena, "%s%% %s, above the limit of %s%%",
                            format_significant(100 * (change->ratio.value - 1), 3).text,
                            rules->metric->worse,
                            format_significant(100 * rules->fail_above, 6).text);
    }
    return NULL;
}

static void add_change(changes *all, change change, const change_rules *rules) {
    change.ratio = (estimate){NAN, NAN, NAN};
    change.note = "";
    change.kind = change.old == NULL ? CHANGE_ADDED : CHANGE_REMOVED;
    if (change.old != NULL && change.new != NULL) {
        const bool disturbed = measure(&change, rules);
        const bool busy =
            !rules->metric->is_count && (was_busy(change.old) || was_busy(change.new));
        const char *start = disturbed ? "noise: the fastest samples agree"
                            : busy    ? "the machine was busy"
                                      : "";
        change.note = note_on(change.old, change.new, start, &all->arena);
        change.checksum_changed =
            both_have_checksums(&change) && strcmp(change.old->checksum, change.new->checksum) != 0;
    }
    change.failure = failure_of(&change, rules, &all->arena);
    all->by_kind[change.kind]++;
    all->failures += change.failure != NULL;
    all->list[all->count++] = change;
}

static double geometric_mean(const changes *all) {
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < all->count; i++) {
        const double ratio = all->list[i].ratio.value;
        if (isfinite(ratio) && ratio > 0) {
            sum += log(ratio);
            count++;
        }
    }
    return count > 0 ? exp(sum / count) : NAN;
}

changes find_changes(const timing_groups *old, const timing_groups *new,
                     const change_rules *rules) {
    changes all = {0};
    const side before = list_rows(old, &all.arena);
    const side after = list_rows(new, &all.arena);
    match(&before, &after);
    all.list = arena_allocate(&all.arena, before.count + after.count, sizeof *all.list);
    for (const side_row *next = after.rows; next < after.rows + after.count; next++) {
        add_change(&all, (change){.old = next->partner, .new = next->row, .label = next->label},
                   rules);
    }
    for (const side_row *next = before.rows; next < before.rows + before.count; next++) {
        if (next->partner == NULL) {
            add_change(&all, (change){.old = next->row, .label = next->label}, rules);
        }
    }
    all.geometric_mean = geometric_mean(&all);
    return all;
}
