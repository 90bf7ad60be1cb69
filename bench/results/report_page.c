#include "results/report.h"

#include "results/machines.h"
#include "results/summary.h"
#include "util/bundle.h"
#include "util/console.h"
#include "util/file.h"

#include <string.h>

#define WARNING "p class=\"warning\""

static void add_bundled(text *html, const char *path, error *error) {
    text contents = {0};
    read_file(path, MEGABYTES(1), &contents, error);
    text_add(html, text_string(&contents));
    text_free(&contents);
}

static size_t count_verdict(const timing_groups *groups, const char *verdict) {
    size_t count = 0;
    for (const trend *trend = groups->trends; trend < groups->trends + groups->count; trend++) {
        for (size_t i = 0; i < trend->row_count; i++) {
            count += strcmp(trend->rows[i].verdict, verdict) == 0;
        }
    }
    return count;
}

static void add_verdicts(text *html, const timing_groups *groups) {
    text_format(html,
                "<p>Each algorithm's answers were checked before it was timed. Rows: %zu pass, %zu "
                "fail, %zu flawed, %zu skipped.</p>\n",
                count_verdict(groups, "pass"), count_verdict(groups, "fail"),
                count_verdict(groups, "flawed"), count_verdict(groups, "skipped"));
    for (const trend *trend = groups->trends; trend < groups->trends + groups->count; trend++) {
        for (const timing_row *row = trend->rows; row < trend->rows + trend->row_count; row++) {
            if (strcmp(row->verdict, "fail") == 0) {
                text words = {0};
                add_failure(&words, trend, row);
                add_element(html, WARNING, text_string(&words));
                text_free(&words);
            }
        }
    }
}

static void add_facts(text *html, const machine *machine) {
    text_add(html, "<dl>\n");
    for (size_t i = 0; i < MACHINE_FACTS; i++) {
        if (machine->values[i][0] != '\0') {
            add_element(html, "dt", machine_facts[i].title);
            add_element(html, "dd", machine->values[i]);
        }
    }
    text_add(html, "</dl>\n");
}

/* `first` is the first machine that is known, or NULL for that one itself. */
static void add_machine(text *html, const machine *machine, const struct machine *first) {
    text words = {0};
    if (first != NULL) {
        add_machine_differences(&words, first, machine);
    }
    if (!machine->known) {
        text_format(&words, "No machine file could be read beside %s.", machine->csv);
        add_element(html, "p", text_string(&words));
    } else if (first != NULL && words.length == 0) {
        text_format(&words, "%s is from the same kind of machine as %s.", machine->csv, first->csv);
        add_element(html, "p", text_string(&words));
    } else {
        add_element(html, "h3", machine->csv);
        text_add(&words,
                 first != NULL ? ": the machines differ, so their times do not compare." : "");
        add_element(html, WARNING, text_string(&words));
        add_facts(html, machine);
    }
    text_free(&words);
}

static void add_machines(text *html, const machines *machines) {
    text_add(html, "<section>\n<h2 id=\"machine\">The machine</h2>\n");
    const machine *first = NULL;
    for (const machine *next = machines->list; next < machines->list + machines->count; next++) {
        add_machine(html, next, first);
        first = first == NULL && next->known ? next : first;
    }
    text_add(html, "</section>\n");
}

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<title>beltbench report</title>\n<style>\n";

static const char key_to_tables[] =
    "<section>\n<h2>How to read this</h2>\n<dl>\n"
    "<dt>exact, flawed</dt><dd>An exact algorithm promises the oracle's answer, bit for bit, and "
    "fails if it errs. A flawed one is a method that people write, kept to count its faults.</dd>\n"
    "<dt>per frame</dt><dd>What a game pays for one tick: handing over its changes, the step, and "
    "reading the answers (one screenful of belts). Older files have only the time per tick, which "
    "has no read.</dd>\n"
    "<dt>+/-</dt><dd>Times are medians over separate processes, and this is the wider side of the "
    "95% interval. A * marks a noisy row, and a ? one that was timed on a busy machine.</dd>\n"
    "<dt>worst, no read</dt><dd>The slowest frame of a run; and the changes and step alone.</dd>\n"
    "<dt>speed-up</dt><dd>Over the row marked 1x: naive or, where that was skipped, the next exact "
    "algorithm. A tie is a difference within noise.</dd>\n"
    "<dt>checks/tick</dt><dd>Candidates examined. It is the same on every machine, and the figure "
    "to read for PICO-8 or Lua.</dd>\n"
    "<dt>faults, missed</dt><dd>Wrong answers, and the share of true hits not seen.</dd>\n"
    "<dt>skipped</dt><dd>Over the time limit, out of memory, or lacking a feature. "
    "Nothing is estimated for it.</dd>\n"
    "</dl>\n</section>\n";

static bool add_page(text *html, const timing_groups *groups, const machines *machines,
                     plotter *plotter, error *error) {
    text_add(html, page_start);
    add_bundled(html, BUNDLE_PREFIX "plot/report.css", error);
    text_add(html, "</style>\n</head>\n<body>\n<main>\n<h1>beltbench report</h1>\n");
    add_verdicts(html, groups);
    if (!add_opening(html, groups, plotter, error)) {
        return false;
    }
    for (size_t i = 0; i < groups->count; i++) {
        const trend *trend = &groups->trends[i];
        if (!add_section(html, trend, i + 1, headline_chart(groups, trend), plotter, error)) {
            return false;
        }
    }
    add_machines(html, machines);
    text_format(html, "%s</main>\n<script>\n", key_to_tables);
    add_bundled(html, BUNDLE_PREFIX "plot/report.js", error);
    text_add(html, "</script>\n</body>\n</html>\n");
    return !failed(error);
}

bool write_report(const char *path, timing_groups *groups, error *error) {
    const machines machines = read_machines(&groups->source);
    plotter plotter;
    text html = {0};
    const bool made =
        plotter_open(&plotter, error) && add_page(&html, groups, &machines, &plotter, error);
    clear_progress();
    const bool written = made && write_file(path, &html, error);
    plotter_close(&plotter);
    text_free(&html);
    return written;
}
