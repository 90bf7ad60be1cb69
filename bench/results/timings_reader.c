#include "results/timing_groups.h"

#include "timing/machine.h"
#include "util/csv_reader.h"
#include "util/file.h"
#include "util/input_guard.h"
#include "util/statistics.h"
#include "util/words.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Without these a row cannot be placed, or its time cannot be trusted. */
#define REQUIRED_COLUMNS "scenario params algorithm promise verdict ns_per_tick"
#define LARGEST_NUMBER 1e18

enum {
    MOST_MEGABYTES = 100,
    MOST_ROWS = 200000,
};

typedef struct source {
    csv_reader *csv;
    int32_t columns[MAX_COLUMNS]; /* where each of timing_columns is */
    arena *arena;
} source;

static place place_of(const source *source, const char *column) {
    return csv_place(source->csv, csv_column(source->csv, column));
}

static bool means_no_value(const char *cell) {
    return cell[0] == '\0' || word_index("- na n/a #n/a nan null none", cell) >= 0;
}

static double read_number(const source *source, size_t index, error *error) {
    const int32_t column = source->columns[index];
    const char *name = timing_columns[index].name;
    const char *cell = csv_number_text(source->csv, column, error);
    if (means_no_value(cell)) {
        return NAN;
    }
    /* Subtracting a run of no ticks can leave a time below zero. */
    const double lowest =
        starts_with(name, "ns_") || starts_with(name, "frame_") ? -LARGEST_NUMBER : 0;
    return read_real(error, csv_place(source->csv, column), name, cell, lowest, LARGEST_NUMBER);
}

static void read_samples(const source *source, size_t index, measured_time *time, error *error) {
    const char *name = timing_columns[index].name;
    const place place = csv_place(source->csv, source->columns[index]);
    const char *rest = csv_text(source->csv, source->columns[index]);
    double samples[MAX_SAMPLES];
    for (word sample; !means_no_value(rest) && next_word(&rest, &sample) && !failed(error);) {
        /* Spaces separate the samples, so none has thousands marks. */
        char *comma = strchr(sample.text, ',');
        if (comma != NULL && comma[1] != '\0') {
            *comma = '.';
        }
        if (time->sample_count == MAX_SAMPLES) {
            fail_at(error, place, "`%s` has more than %d samples", name, MAX_SAMPLES);
        } else {
            samples[time->sample_count++] =
                read_real(error, place, name, sample.text, -LARGEST_NUMBER, LARGEST_NUMBER);
        }
    }
    time->samples = memcpy(arena_allocate(source->arena, time->sample_count + 1, sizeof(double)),
                           samples, time->sample_count * sizeof(double));
}

static const char *read_text(const source *source, size_t index) {
    const char *cell = without_formula_guard(csv_text(source->csv, source->columns[index]));
    char *copy = arena_copy(source->arena, cell, strlen(cell));
    if (word_index("problem promise method verdict checksum", timing_columns[index].name) >= 0) {
        for (char *next = copy; *next != '\0'; next++) {
            *next = (char)tolower((unsigned char)*next);
        }
    }
    return copy;
}

/* A spreadsheet that takes a decimal point for a thousands mark makes the time ten or more times
 * too large, but leaves the samples alone, since to it they are text. */
static void check_against_samples(const source *source, measured_time *time, const char *column,
                                  const char *samples_column, error *error) {
    const double median = estimate_median(time->samples, time->sample_count).value;
    time->ns = isnan(time->ns) ? median : time->ns;
    if (median > 0 && (time->ns > 3 * median + 1 || time->ns < median / 3 - 1)) {
        fail_at(error, place_of(source, column),
                "`%s` is %s, but the median of `%s` is %s; a spreadsheet may have "
                "misread the decimal point, so use the file as `run` wrote it",
                column, format_significant(time->ns, 6).text, samples_column,
                format_significant(median, 6).text);
    }
}

static void read_row(const source *source, timing_row *row, error *error) {
    row->place = csv_place(source->csv, NO_COLUMN);
    for (size_t i = 0; timing_columns[i].name != NULL; i++) {
        void *field = (char *)row + timing_columns[i].offset;
        if (timing_columns[i].type == TIMING_TEXT) {
            *(const char **)field = read_text(source, i);
        } else if (timing_columns[i].type == TIMING_NUMBER) {
            *(double *)field = read_number(source, i, error);
        } else {
            read_samples(source, i, field, error);
        }
    }
    if (row->scenario[0] == '\0' || row->algorithm[0] == '\0') {
        const char *column = row->scenario[0] == '\0' ? "scenario" : "algorithm";
        fail_at(error, place_of(source, column), "`%s` is empty", column);
    }
    read_choice(error, place_of(source, "promise"), "promise", row->promise, "exact flawed");
    read_choice(error, place_of(source, "verdict"), "verdict", row->verdict,
                "pass fail flawed skipped");
    if (row->method[0] != '\0') {
        read_choice(error, place_of(source, "method"), "method", row->method,
                    "clock hyperfine self process");
    }
    check_against_samples(source, &row->tick, "ns_per_tick", "sample_ns", error);
    check_against_samples(source, &row->frame, "ns_per_frame", "frame_sample_ns", error);
}

static void read_one_file(const char *path, timings *timings, error *error) {
    if (ends_with(path, ".json")) {
        fail_at(error, whole_file(path), "timings are read from CSV, as `run -o FILE.csv` writes");
        return;
    }
    note_input(machine_file_path(&timings->arena, path), error);
    source source = {.csv =
                         csv_reader_open(path, MEGABYTES(MOST_MEGABYTES), REQUIRED_COLUMNS, error),
                     .arena = &timings->arena};
    for (size_t i = 0; source.csv != NULL && timing_columns[i].name != NULL; i++) {
        source.columns[i] = csv_column(source.csv, timing_columns[i].name);
    }
    while (source.csv != NULL && csv_next_row(source.csv, error)) {
        if (timings->count == MOST_ROWS) {
            fail_at(error, csv_place(source.csv, NO_COLUMN), "more than %s rows of timings",
                    format_grouped(MOST_ROWS).text);
        }
        read_row(&source, add_timing_row(timings), error);
    }
    csv_reader_close(source.csv);
}

static int is_csv_entry(const struct dirent *entry) {
    return entry->d_name[0] != '.' && ends_with(entry->d_name, ".csv");
}

static void read_directory(const char *path, timings *timings, error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_csv_entry, alphasort);
    if (count <= 0) {
        fail_at(error, whole_file(path), "%s",
                count < 0 ? strerror(errno) : "this directory has no .csv file");
    }
    for (int i = 0; i < count; i++) {
        const char *slash = ends_with(path, "/") ? "" : "/";
        read_one_file(arena_format(&timings->arena, "%s%s%s", path, slash, entries[i]->d_name),
                      timings, error);
        free(entries[i]);
    }
    free(entries);
}

bool read_timings(const char *const *paths, size_t count, timings *timings, error *error) {
    for (size_t i = 0; i < count && !failed(error); i++) {
        (is_directory(paths[i]) ? read_directory : read_one_file)(paths[i], timings, error);
    }
    if (timings->count == 0) {
        fail_at(error, whole_file(count == 1 ? paths[0] : NULL), "there are no rows of timings");
    }
    return !failed(error);
}
