#include "results/gnuplot.h"

#include "util/bundle.h"
#include "util/child.h"
#include "util/escape.h"
#include "util/file.h"
#include "util/words.h"

#include <math.h>
#include <string.h>

#define SCRIPT_FOLDER "plot/"
#define CHARTED_TEXTS "algorithm promise verdict method"

enum {
    SECONDS_A_CHART = 120,
    MOST_MEGABYTES = 100,
};

static const char *in_scratch(plotter *plotter, const char *name) {
    return arena_format(&plotter->arena, "%s/%s", plotter->directory, name);
}

bool plotter_open(plotter *plotter, error *error) {
    *plotter = (struct plotter){0};
    plotter->directory = make_scratch_directory(&plotter->arena, error);
    for (const bundled_file *file = bundled_files; file->path != NULL && !failed(error); file++) {
        if (starts_with(file->path, SCRIPT_FOLDER)) {
            text script = {0};
            text_append(&script, (const char *)file->bytes, file->size);
            write_file(in_scratch(plotter, file->path + strlen(SCRIPT_FOLDER)), &script, error);
            text_free(&script);
        }
    }
    return !failed(error);
}

void plotter_close(plotter *plotter) {
    remove_flat_directory(plotter->directory);
    arena_free(&plotter->arena);
}

typedef struct dataset {
    text csv;
    text texts; /* commands that fill the array Texts */
    size_t text_count;
} dataset;

static void add_text_cell(dataset *data, const char *string) {
    text_format(&data->csv, "%zu,", ++data->text_count);
    text_format(&data->texts, "Texts[%zu] = ", data->text_count);
    add_gnuplot_string(&data->texts, string);
    text_add_char(&data->texts, '\n');
}

static bool is_charted(const timing_column *column) {
    return column->type == TIMING_NUMBER || word_index(CHARTED_TEXTS, column->name) >= 0;
}

static void add_row(dataset *data, const timing_row *row, const char *params) {
    add_text_cell(data, row->scenario);
    add_text_cell(data, params);
    for (const timing_column *column = timing_columns; column->name != NULL; column++) {
        const void *field = (const char *)row + column->offset;
        if (is_charted(column) && column->type == TIMING_TEXT) {
            add_text_cell(data, *(const char *const *)field);
        } else if (is_charted(column)) {
            text_format(&data->csv, isfinite(*(const double *)field) ? "%.9g," : ",",
                        *(const double *)field);
        }
    }
    text_add(&data->csv, "0\n");
}

/* The size goes under a key that no scenario has, and its real name only on the axis. */
static void add_rows(dataset *data, const trend *trend, arena *arena) {
    text_add(&data->csv, "scenario,params,");
    for (const timing_column *column = timing_columns; column->name != NULL; column++) {
        if (is_charted(column)) {
            text_format(&data->csv, "%s,", column->name);
        }
    }
    text_add(&data->csv, "end\n");
    for (const row_set *next = trend->sets; next <= largest_set(trend); next++) {
        const char *params = is_sweep(trend)
                                 ? arena_format(arena, "?=%.15g;%s", next->size, trend->fixed)
                                 : trend->fixed;
        for (size_t i = 0; i < next->count; i++) {
            add_row(data, &next->rows[i], params);
        }
    }
}

static bool load_trend(plotter *plotter, const trend *trend, error *error) {
    dataset data = {0};
    add_rows(&data, trend, &plotter->arena);
    text script = {0};
    text_format(&script, "set encoding utf8\narray Texts[%zu]\n%s", data.text_count,
                text_string(&data.texts));
    text_add(&script, "csv = 'data.csv'; size = '?'; SizeName = ");
    add_gnuplot_string(&script, is_sweep(trend) ? trend->size_key : "");
    text_add_char(&script, '\n');
    for (size_t i = trend->series_count; i > 0; i--) {
        if (trend->all_series[i - 1].first->is_baseline) {
            text_add(&script, "baseline = ");
            add_gnuplot_string(&script, trend->all_series[i - 1].label);
            text_add_char(&script, '\n');
        }
    }
    write_file(in_scratch(plotter, "data.csv"), &data.csv, error);
    write_file(in_scratch(plotter, "data.gp"), &script, error);
    text_free(&script);
    text_free(&data.csv);
    text_free(&data.texts);
    plotter->loaded = trend;
    return !failed(error);
}

static bool run_gnuplot(const plotter *plotter, const chart *chart, const char *settings,
                        text *output, error *error) {
    const program_call call = {
        .arguments = (const char *const[]){"gnuplot", "--default-settings", "data.gp", "-e",
                                           settings, chart->script, NULL},
        .directory = plotter->directory,
        .capture_errors = true,
        .output_limit = MEGABYTES(MOST_MEGABYTES),
        .seconds = SECONDS_A_CHART,
    };
    const child_result result = run_program(&call, output);
    if (result.end == CHILD_FAILED && output->length == 0) {
        fail(error, "gnuplot %s Charts need gnuplot 5.4 or later (Debian: gnuplot-nox).",
             result.reason);
    } else if (result.end == CHILD_FAILED || result.end == CHILD_TIMED_OUT) {
        fail(error, "gnuplot %s on the `%s` chart of %.200s: %.500s",
             result.end == CHILD_FAILED ? result.reason : "ran out of time", chart->name,
             plotter->loaded->title, text_string(output));
    }
    return result.end == CHILD_FINISHED;
}

/* gnuplot pads the picture to its full width and height. */
static void add_without_padding(text *picture, const char *padded) {
    while (padded[strspn(padded, " \n")] != '\0') {
        const size_t full = strcspn(padded, "\n");
        size_t length = full;
        while (length > 0 && padded[length - 1] == ' ') {
            length--;
        }
        text_append(picture, padded, length);
        text_add_char(picture, '\n');
        padded += full + (padded[full] == '\n');
    }
}

bool draw_chart(plotter *plotter, const trend *trend, const chart *chart, picture_format format,
                text *picture, error *error) {
    static const char *const files[] = {[PICTURE_TEXT] = "chart.txt",
                                        [PICTURE_COLOURED_TEXT] = "chart.txt",
                                        [PICTURE_SVG] = "chart.svg",
                                        [PICTURE_PNG] = "chart.png"};
    const char *settings = arena_format(&plotter->arena, "out = '%s'; ansi = %d; %s", files[format],
                                        format == PICTURE_COLOURED_TEXT, chart->settings);
    text output = {0};
    const bool drawn =
        (plotter->loaded == trend || load_trend(plotter, trend, error)) &&
        run_gnuplot(plotter, chart, settings, &output, error) &&
        read_file(in_scratch(plotter, files[format]), MEGABYTES(MOST_MEGABYTES), &output, error);
    text_clear(picture);
    if (drawn && (format == PICTURE_TEXT || format == PICTURE_COLOURED_TEXT)) {
        add_without_padding(picture, text_string(&output));
    } else if (drawn) {
        text_append(picture, text_string(&output), output.length);
    }
    text_free(&output);
    return drawn;
}
