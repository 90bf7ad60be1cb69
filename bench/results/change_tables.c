#include "results/changes.h"

#include "results/comparison.h"

#include <math.h>

table changes_table(const changes *changes, const change_rules *rules) {
    table table = table_create("scenario,params,algorithm,#ratio,#ratio_low,#ratio_high,change,"
                               "metric,#old,#new,checksum,#threads,method,failure,note");
    for (const change *next = changes->list; next < changes->list + changes->count; next++) {
        const timing_row *row = named_row(next);
        table_add(&table, row->scenario);
        table_add(&table, row->params);
        table_add(&table, row->algorithm);
        table_add_real(&table, next->ratio.value);
        table_add_real(&table, next->ratio.low);
        table_add_real(&table, next->ratio.high);
        table_add(&table, change_name(next->kind));
        table_add(&table, rules->metric->name);
        table_add_real(&table, metric_of(next->old, rules));
        table_add_real(&table, metric_of(next->new, rules));
        table_add(&table, next->checksum_changed      ? "changed"
                          : both_have_checksums(next) ? "same"
                                                      : "");
        table_add_real(&table, row->threads);
        table_add(&table, row->method);
        table_add(&table, next->failure != NULL ? next->failure : "");
        table_add(&table, next->note);
    }
    return table;
}

static numeral metric_text(const timing_row *row, const change_rules *rules) {
    const double value = metric_of(row, rules);
    return rules->metric->is_count || isnan(value) ? format_count(value) : format_duration(value);
}

static numeral ratio_text(double ratio) {
    numeral number = format_count(ratio);
    if (ratio >= 0.1 && ratio < 10) {
        snprintf(number.text, sizeof number.text, "%.2f", ratio);
    }
    return number;
}

static void add_shown_row(table *table, const change *change, const change_rules *rules) {
    table_add(table, change->label);
    table_format(table, "%s", metric_text(change->old, rules).text);
    table_format(table, "%s", metric_text(change->new, rules).text);
    table_format(table, "%s", ratio_text(change->ratio.value).text);
    if (isfinite(change->ratio.value) && !rules->metric->is_count) {
        table_format(table, "%s to %s", ratio_text(change->ratio.low).text,
                     ratio_text(change->ratio.high).text);
    } else {
        table_add(table, "");
    }
    table_add(table, change_name(change->kind));
    table_format(table, "%s%s%s", change->checksum_changed ? "checksum changed" : "",
                 change->checksum_changed && change->note[0] != '\0' ? "; " : "", change->note);
}

void write_changes(const changes *changes, const change_rules *rules, FILE *stream) {
    const change *end = changes->list + changes->count;
    for (const change *next = changes->list; next < end;) {
        const timing_row *first = named_row(next);
        table table = table_create("algorithm,#old,#new,#new/old,#95% interval,change,note");
        for (; next < end && compare_row_sets(first, named_row(next)) == 0; next++) {
            add_shown_row(&table, next, rules);
        }
        text title = {0};
        add_set_title(&title, first);
        write_wrapped(text_string(&title), 0, 2, stream);
        write_aligned(&table, stream);
        fputc('\n', stream);
        text_free(&title);
        table_free(&table);
    }
}

void write_change_totals(const changes *changes, const change_rules *rules, FILE *stream) {
    text line = {0};
    text_format(&line, "%zu row%s by %s:", changes->count, changes->count == 1 ? "" : "s",
                rules->metric->name);
    for (change_kind kind = CHANGE_SAME; kind < CHANGE_KINDS; kind++) {
        if (changes->by_kind[kind] > 0 || kind <= CHANGE_FASTER) {
            text_format(&line, "%s %zu %s", kind > CHANGE_SAME ? "," : "", changes->by_kind[kind],
                        change_name(kind));
        }
    }
    if (isfinite(changes->geometric_mean)) {
        text_format(&line, ". The geometric mean of new/old is %.3f", changes->geometric_mean);
    }
    text_add(&line, ".");
    write_wrapped(text_string(&line), 0, 2, stream);
    for (const change *next = changes->list; next < changes->list + changes->count; next++) {
        if (next->failure != NULL) {
            text_clear(&line);
            text_add(&line, "FAIL ");
            add_set_title(&line, named_row(next));
            text_format(&line, ", %s: %s", next->label, next->failure);
            write_wrapped(text_string(&line), 0, 5, stream);
        }
    }
    text_free(&line);
}
