#include "cli/command.h"
#include "results/gnuplot.h"
#include "util/child.h"
#include "util/console.h"
#include "util/file.h"
#include "util/words.h"

#include <ctype.h>
#include <string.h>

static const option plot_options[] = {
    {"--output", "DIR", "Write each chart there, as SVG and PNG.", 'o'},
    {"--scenario", "NAME", "Draw only this scenario. May be repeated.", 0},
    {"--chart", "NAME", "Draw only this kind of chart. May be repeated.", 0},
    {"--terminal", NULL, "Show every chart in the terminal.", 0},
    BASELINE_OPTION,
    {0},
};

enum {
    LONGEST_STEM = 120
};

typedef struct session {
    const arguments *arguments;
    const char *directory; /* or NULL */
    plotter plotter;
    arena arena;
    text stems; /* a word list of those in use */
    size_t drawn, shown;
} session;

/* Returns whether the option was given with this name, or was not given at all. */
static bool is_chosen(const arguments *arguments, const char *option, const char *name) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].option->name, option) == 0 &&
            strcmp(arguments->options[i].value, name) == 0) {
            return true;
        }
    }
    return !has_option(arguments, option);
}

static bool check_choices(const arguments *arguments, const timing_groups *groups, error *error) {
    for (size_t i = 0; i < arguments->option_count && !failed(error); i++) {
        const given_option *given = &arguments->options[i];
        const bool is_chart = strcmp(given->option->name, "--chart") == 0;
        const bool is_scenario = strcmp(given->option->name, "--scenario") == 0;
        bool found = !is_chart && !is_scenario;
        text names = {0};
        for (size_t j = 0; is_chart ? charts[j].name != NULL : j < groups->count; j++) {
            const char *name = is_chart ? charts[j].name : groups->trends[j].scenario;
            found |= strcmp(name, given->value) == 0;
            text_format(&names, " %s", name);
        }
        if (!found) {
            fail(error, "there is no %s `%.200s`%s", is_chart ? "chart" : "scenario", given->value,
                 is_chart ? "" : " in the timings");
            suggest_word(error, text_string(&names), given->value);
        }
        text_free(&names);
    }
    return !failed(error);
}

/* "lookup/scaling" becomes "lookup-scaling", with a number after it if that is taken. */
static const char *file_stem(session *self, const char *title) {
    char stem[LONGEST_STEM + 1] = "";
    size_t length = 0;
    bool gap = false;
    for (const char *next = title; *next != '\0' && length + 1 < LONGEST_STEM; next++) {
        const bool plain = isalnum((unsigned char)*next) || *next == '_';
        if (plain && gap && length > 0) {
            stem[length++] = '-';
        }
        if (plain) {
            stem[length++] = *next;
        }
        gap = !plain;
    }
    const char *base = length > 0 ? stem : "scenario";
    const char *unique = arena_format(&self->arena, "%s", base);
    for (size_t number = 2; word_index(text_string(&self->stems), unique) >= 0; number++) {
        unique = arena_format(&self->arena, "%s-%zu", base, number);
    }
    text_format(&self->stems, " %s", unique);
    return unique;
}

static void save_chart(session *self, const trend *trend, const chart *chart, const char *stem,
                       error *error) {
    text picture = {0};
    for (picture_format format = PICTURE_SVG; format <= PICTURE_PNG && !failed(error); format++) {
        if (draw_chart(&self->plotter, trend, chart, format, &picture, error)) {
            write_file(arena_format(&self->arena, "%s/%s-%s.%s", self->directory, stem, chart->name,
                                    format == PICTURE_SVG ? "svg" : "png"),
                       &picture, error);
        }
    }
    text_free(&picture);
}

static void show_chart(session *self, const trend *trend, const chart *chart, error *error) {
    text picture = {0};
    if (draw_chart(&self->plotter, trend, chart,
                   stdout_wants_colour() ? PICTURE_COLOURED_TEXT : PICTURE_TEXT, &picture, error)) {
        clear_progress();
        printf("%s\n", text_string(&picture));
        self->shown++;
    }
    text_free(&picture);
}

/* `show_first` is whether the trend's first chart goes to the terminal. */
static void plot_trend(session *self, const trend *trend, bool show_first, error *error) {
    const bool show_all = has_option(self->arguments, "--terminal") ||
                          (self->directory == NULL && has_option(self->arguments, "--chart"));
    const char *stem = self->directory != NULL ? file_stem(self, trend->title) : NULL;
    for (const chart *chart = charts; chart->name != NULL && !failed(error); chart++) {
        if (was_interrupted() || !is_chosen(self->arguments, "--chart", chart->name) ||
            !chart->suits(trend)) {
            continue;
        }
        show_progress("Drawing %s: %s", trend->title, chart->name);
        if (self->directory != NULL) {
            save_chart(self, trend, chart, stem, error);
        }
        if ((show_all || show_first) && !failed(error)) {
            show_chart(self, trend, chart, error);
        }
        show_first = false;
        self->drawn++;
    }
}

static void plot_groups(session *self, const timing_groups *groups, error *error) {
    bool any_sweep = false;
    for (const trend *next = groups->trends; next < groups->trends + groups->count; next++) {
        any_sweep |= is_sweep(next) && is_chosen(self->arguments, "--scenario", next->scenario);
    }
    for (const trend *next = groups->trends; next < groups->trends + groups->count; next++) {
        const bool is_headline = self->shown == 0 && is_sweep(next) == any_sweep;
        if (is_chosen(self->arguments, "--scenario", next->scenario)) {
            plot_trend(self, next, self->directory == NULL || is_headline, error);
        }
    }
    if (self->drawn == 0 && !was_interrupted()) {
        fail(error, "there is nothing to draw: %s",
             has_option(self->arguments, "--chart") ? "no scenario has the figures for that chart"
                                                    : "no row has a time");
    } else if (self->directory != NULL && !failed(error) && !was_interrupted()) {
        say("Wrote %zu chart%s to %s, as SVG and PNG.", self->drawn, self->drawn == 1 ? "" : "s",
            self->directory);
    }
}

static bool check_directory(const char *path, error *error) {
    if (path[0] == '\0' ||
        (!is_directory(path) && (ends_with(path, ".svg") || ends_with(path, ".png")))) {
        return fail(error, "`-o` names a directory for the charts, not `%.200s`", path);
    }
    return make_directories(path, error);
}

static exit_code run_plot(const arguments *arguments, error *error) {
    session self = {.arguments = arguments, .directory = option_text(arguments, "--output")};
    if (self.directory != NULL && strcmp(self.directory, "-") == 0) {
        self.directory = NULL;
    }
    timing_groups groups;
    if (read_timing_groups(&groups, arguments->operands, arguments->operand_count,
                           option_text(arguments, "--baseline"), error) &&
        check_choices(arguments, &groups, error) &&
        (self.directory == NULL || check_directory(self.directory, error))) {
        catch_interrupts();
        if (plotter_open(&self.plotter, error)) {
            plot_groups(&self, &groups, error);
        }
        plotter_close(&self.plotter);
    }
    text_free(&self.stems);
    arena_free(&self.arena);
    timing_groups_free(&groups);
    return EXIT_FINE;
}

const command plot_command = {
    .name = "plot",
    .operands = "CSV...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Draw charts of timings, through gnuplot.",
    .details = "Takes what `run -o` wrote; several files, such as shards, are drawn together. With "
               "-o, every chart that suits a scenario is saved and one is shown. Without, each "
               "scenario's main chart is shown.\n"
               "The charts are time, checks, speedup and read; and, where hits go wrong, missed, "
               "through, clipped, late, false, faults, substeps and cost.",
    .options = (const option *const[]){plot_options, NULL},
    .examples = "beltbench run lookup/scaling --vary generate.belts=64,256 -a naive,keyed-grid -o "
                "timings.csv\n"
                "beltbench plot timings.csv -o charts\n"
                "beltbench plot timings.csv --chart checks",
    .run = run_plot,
};
