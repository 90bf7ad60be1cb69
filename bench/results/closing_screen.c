#include "results/closing_screen.h"

#include "results/advice.h"
#include "results/comparison.h"
#include "results/plain_words.h"
#include "results/rankings.h"
#include "results/ratio.h"
#include "results/summary.h"

#include <string.h>

enum {
    NAME_WIDTH = 16, /* of the longest built-in name; a longer one only shifts its own line */
    INDENT = 2,
};

typedef struct screen {
    FILE *stream;
    arena arena;
    bool any_busy;
} screen;

/* Returns the largest size at which the most exact algorithms have a time, so that the plainest is
 * among them. */
static const row_set *set_to_show(const trend *trend) {
    const row_set *found = trend->sets;
    size_t most = 0;
    for (const row_set *set = trend->sets; set <= largest_set(trend); set++) {
        size_t timed = 0;
        for (size_t i = 0; i < set->count; i++) {
            timed += is_exact(&set->rows[i]) && has_time(&set->rows[i]);
        }
        if (timed >= most) {
            found = set;
            most = timed;
        }
    }
    return found;
}

static const char *largest_that_fits(arena *arena, const trend *trend, const series *series) {
    for (size_t i = trend->set_count; i > 0; i--) {
        const row_set *set = &trend->sets[i - 1];
        const timing_row *row = row_of(set, series);
        if (is_affordable(row)) {
            return arena_format(arena, "%s in %s", size_phrase(arena, trend, set),
                                format_duration(time_of(row)->ns).text);
        }
    }
    return "none";
}

/* Lists the exact series that have a row in the set, and returns how many there are. */
static size_t exact_series_by_simplicity(const trend *trend, const row_set *set,
                                         const series **order) {
    size_t count = 0;
    for (const series *next = trend->all_series; next < trend->all_series + trend->series_count;
         next++) {
        if (row_of(set, next) == NULL || !is_exact(next->first)) {
            continue;
        }
        size_t place = count++;
        for (; place > 0 && is_simpler(next->first, order[place - 1]->first); place--) {
            order[place] = order[place - 1];
        }
        order[place] = next;
    }
    return count;
}

static void write_columns(screen *self, const char *name, const char *time, const char *speed_up,
                          const char *verdict, const char *fits) {
    text shown = {0};
    text_add_printable(&shown, arena_format(&self->arena, "%*s%-*s %8s %9s  %-7s  %s", INDENT, "",
                                            NAME_WIDTH, name, time, speed_up, verdict, fits));
    fprintf(self->stream, "%s\n", text_string(&shown));
    text_free(&shown);
}

static void write_problem(screen *self, const trend *trend) {
    const row_set *set = set_to_show(trend);
    const char *size = size_phrase(&self->arena, trend, set);
    write_wrapped(arena_format(&self->arena, "%s (%s%s%s)", question_of(trend), trend->scenario,
                               size[0] != '\0' ? ", " : "", size),
                  0, INDENT, self->stream);
    const series *order[MOST_SERIES];
    const size_t count = exact_series_by_simplicity(trend, set, order);
    for (size_t i = 0; i < count; i++) {
        const series *next = order[i];
        const timing_row *row = row_of(set, next);
        figure cells[COMPARISON_CELLS];
        comparison_figures(row, baseline_of(set->rows, set->count), cells);
        write_columns(self, next->label, cells[row->by_frame ? CELL_FRAME : CELL_TICK].shown.text,
                      cells[CELL_SPEED_UP].shown.text, row->verdict,
                      largest_that_fits(&self->arena, trend, next));
        self->any_busy |= was_busy(row);
    }
}

static void write_indented(const char *prose, FILE *stream) {
    fprintf(stream, "%*s", INDENT, "");
    write_wrapped(prose, INDENT, (size_t)2 * INDENT, stream);
}

static void write_tunnelling(const timing_groups *groups, FILE *stream) {
    const char *heading = "\n" MISSED_HITS_HEADING "\n";
    text words = {0};
    for (size_t i = 0; i < groups->count; i++) {
        text_clear(&words);
        add_missed_hits(&words, &groups->trends[i]);
        if (words.length > 0) {
            fputs(heading, stream);
            heading = "";
            write_indented(text_string(&words), stream);
        }
    }
    text_free(&words);
}

static void write_failures(const timing_groups *groups, FILE *stream) {
    const char *heading = "\nFAILED\n";
    text words = {0};
    for (const trend *trend = groups->trends; trend < groups->trends + groups->count; trend++) {
        for (const timing_row *row = trend->rows; row < trend->rows + trend->row_count; row++) {
            if (strcmp(row->verdict, "fail") == 0) {
                fputs(heading, stream);
                heading = "";
                text_clear(&words);
                add_failure(&words, trend, row);
                write_indented(text_string(&words), stream);
            }
        }
    }
    text_free(&words);
}

void write_closing_screen(const timing_groups *groups, FILE *stream) {
    screen self = {.stream = stream};
    write_columns(&self, "simplest first", "frame", "speed-up", "verdict",
                  "largest tried that fits");
    for (const trend *trend = groups->trends; trend < groups->trends + groups->count; trend++) {
        if (is_main_trend(groups, trend)) {
            write_problem(&self, trend);
        }
    }
    fputs("\nUse the simplest algorithm that fits at your size: it takes at most " AFFORDABLE_WORDS
          ".\n",
          stream);
    if (self.any_busy) {
        fputs("The machine was busy, so these times are rough.\n", stream);
    }
    write_tunnelling(groups, stream);
    write_failures(groups, stream);
    arena_free(&self.arena);
}
