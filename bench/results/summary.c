#include "results/summary.h"

#include "results/comparison.h"
#include "results/rankings.h"
#include "results/ratio.h"
#include "util/clock.h"

#include <math.h>
#include <string.h>

numeral format_size(double size) {
    return size >= 1000 && size == floor(size) ? format_grouped((int64_t)size)
                                               : format_significant(size, 6);
}

static void add_leaders(text *words, const trend *trend, const lead *lead) {
    text_add(words, lead->leader_count == 0 ? "none" : "");
    text_add(words, lead->leader_count > 1 ? "a tie between " : "");
    for (size_t i = 0, added = 0; i < trend->series_count; i++) {
        if (lead->is_leader[i]) {
            const char *gap = added + 1 == lead->leader_count ? " and " : ", ";
            text_format(words, "%s%s", added++ > 0 ? gap : "", trend->all_series[i].label);
        }
    }
}

static bool naive_was_skipped(const row_set *set) {
    for (const timing_row *row = set->rows; row < set->rows + set->count; row++) {
        if (strcmp(row->algorithm, "naive") == 0 && strcmp(row->verdict, "skipped") == 0) {
            return true;
        }
    }
    return false;
}

void add_choice(text *words, const trend *trend) {
    const row_set *set = largest_set(trend);
    while (set > trend->sets && fastest_exact(set) == NULL) {
        set--;
    }
    const timing_row *best = fastest_exact(set);
    if (best == NULL) {
        return;
    }
    text_add(words, "Fastest exact");
    if (is_sweep(trend)) {
        text_format(words, " at %s=%s", trend->size_key, format_size(set->size).text);
    }
    text_add(words, ": ");
    const lead lead = lead_from(trend, set, set);
    add_leaders(words, trend, &lead);
    const double ns = time_of(best)->ns;
    const double rate = tick_rate_of(best);
    text_format(words, ", %s a %s", format_duration(ns).text, best->by_frame ? "frame" : "tick");
    if (ns * rate >= NS_PER_SECOND / 100) {
        text_format(words, " (%s of a frame at %s Hz)",
                    format_percent(ns * rate / NS_PER_SECOND).text,
                    format_significant(rate, 6).text);
    }
    const timing_row *baseline = baseline_of(set->rows, set->count);
    if (baseline != best && !is_tie(baseline, best)) {
        text_format(words, ", %s as fast as %s%s",
                    format_ratio(time_of(baseline)->ns / time_of(best)->ns).text,
                    label_of(trend, baseline),
                    !baseline->is_baseline && naive_was_skipped(set) ? "; naive was skipped" : "");
    }
    text_add(words, ".");
}

static void add_lead(text *words, const trend *trend, const lead *lead) {
    add_leaders(words, trend, lead);
    if (lead->first == lead->last) {
        text_format(words, " at %s", format_size(lead->first->size).text);
    } else {
        text_format(words, " from %s to %s", format_size(lead->first->size).text,
                    format_size(lead->last->size).text);
    }
    if (lead->shared > 0) {
        text_format(words, " (tied with others at %zu of those sizes)", lead->shared);
    }
}

void add_leads(text *words, const trend *trend) {
    const row_set *last = largest_set(trend);
    lead lead = lead_from(trend, trend->sets, last);
    if (!is_sweep(trend) || (lead.last == last && lead.leader_count == 0)) {
        return;
    }
    text_add(words, lead.last == last ? "The winner never changes: " : "The winner changes: ");
    add_lead(words, trend, &lead);
    while (lead.last < last) {
        lead = lead_from(trend, lead.last + 1, last);
        text_add(words, "; then ");
        add_lead(words, trend, &lead);
    }
    text_add(words, ".");
}

/* Adding zero turns a rounded -0 into 0. */
static double in_hundredths(double exponent) {
    return round(exponent * 100) / 100 + 0.0;
}

void add_growth(text *words, const trend *trend) {
    const series *ends[2] = {NULL, NULL}; /* the least steep, and the steepest */
    double exponents[2] = {INFINITY, -INFINITY};
    for (const series *next = trend->all_series; next < trend->all_series + trend->series_count;
         next++) {
        const double exponent = is_exact(next->first) ? fit_growth(trend, next).time_exponent : NAN;
        ends[0] = exponent < exponents[0] ? next : ends[0];
        ends[1] = exponent > exponents[1] ? next : ends[1];
        exponents[0] = fmin(exponents[0], exponent);
        exponents[1] = fmax(exponents[1], exponent);
    }
    if (ends[0] == NULL || ends[1] == NULL) {
        return;
    }
    text_format(words, "Time grows as %s to the power of %.2f for %s", trend->size_key,
                in_hundredths(exponents[0]), ends[0]->label);
    if (ends[1] != ends[0]) {
        text_format(words, ", and up to %.2f for %s", in_hundredths(exponents[1]), ends[1]->label);
    }
    text_add(words, ".");
}

static void add_faults(text *words, const timing_row *row) {
    const double missed = row->fault_kinds[FAULT_MISSED];
    if (missed > 0 && row->hits > 0) {
        text_format(words, "misses %s of the hits", format_percent(missed / row->hits).text);
    } else if (row->checked >= row->faults) {
        text_format(words, "gets %s of its answers wrong",
                    format_percent(row->faults / row->checked).text);
    } else {
        text_add(words, "gives wrong answers");
    }
}

void add_fastest_flawed(text *words, const trend *trend) {
    const row_set *set = largest_set(trend);
    const timing_row *quickest = NULL;
    for (const timing_row *row = set->rows; row < set->rows + set->count; row++) {
        if (has_time(row) && strcmp(row->verdict, "flawed") == 0 &&
            (quickest == NULL || time_of(row)->ns < time_of(quickest)->ns)) {
            quickest = row;
        }
    }
    if (quickest == NULL) {
        return;
    }
    text_format(words, "The quickest of the flawed methods that erred, %s, ",
                label_of(trend, quickest));
    add_faults(words, quickest);
    const timing_row *best = fastest_exact(set);
    if (best != NULL && time_of(quickest)->ns < time_of(best)->ns && !is_tie(quickest, best)) {
        text_format(words, ", to be %s as fast as %s",
                    format_ratio(time_of(best)->ns / time_of(quickest)->ns).text,
                    label_of(trend, best));
    } else if (best != NULL) {
        text_format(words, ", and %s %s", is_tie(quickest, best) ? "ties with" : "is slower than",
                    label_of(trend, best));
    }
    text_add(words, ".");
}

void add_failure(text *words, const trend *trend, const timing_row *row) {
    text_format(words, "%s failed on ", label_of(trend, row));
    add_set_title(words, row);
    text_format(words, "%s%s", row->note[0] != '\0' ? ": " : "", row->note);
}

static void add_exponent(table *table, double exponent) {
    if (isfinite(exponent)) {
        table_format(table, "%.2f", in_hundredths(exponent));
    } else {
        table_add(table, "");
    }
}

table growth_table(const trend *trend) {
    table table = table_create("algorithm,#time exponent,#checks exponent,#from,#to,note");
    for (const series *next = trend->all_series; next < trend->all_series + trend->series_count;
         next++) {
        const growth growth = fit_growth(trend, next);
        if (!isfinite(growth.time_exponent)) {
            continue;
        }
        const bool flawed = strcmp(next->first->promise, "flawed") == 0;
        table_add(&table, next->label);
        add_exponent(&table, growth.time_exponent);
        add_exponent(&table, growth.checks_exponent);
        table_format(&table, "%s", format_size(growth.first->size).text);
        table_format(&table, "%s", format_size(growth.last->size).text);
        table_format(&table, "%s%s%s", flawed ? "flawed" : "", flawed && growth.noisy ? ", " : "",
                     growth.noisy ? "noisy" : "");
    }
    return table;
}

static void write_line(text *words, FILE *stream) {
    if (words->length > 0) {
        write_wrapped(text_string(words), 0, 2, stream);
    }
    text_clear(words);
}

void write_summary(const trend *trend, bool titled, FILE *stream) {
    text words = {0};
    table growth = growth_table(trend);
    if (table_rows(&growth) > 0) {
        text_format(&words, "%s: growth with %s (1 is linear, 2 quadratic)", trend->title,
                    trend->size_key);
        write_line(&words, stream);
        write_aligned(&growth, stream);
    } else if (titled && trend->series_count > 1) {
        text_format(&words, "%s:", trend->title);
        write_line(&words, stream);
    }
    /* With one algorithm there is nothing to choose. */
    if (trend->series_count > 1) {
        add_leads(&words, trend);
        write_line(&words, stream);
        add_choice(&words, trend);
    }
    const bool wrote = table_rows(&growth) > 0 || words.length > 0;
    write_line(&words, stream);
    fputs(wrote ? "\n" : "", stream);
    table_free(&growth);
    text_free(&words);
}
