#include "results/report.h"

#include "results/comparison.h"
#include "results/plain_words.h"
#include "results/ratio.h"
#include "results/summary.h"
#include "util/console.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHARTS_IN_VIEW = 2, /* the rest are folded away */
    MOST_ROWS_IN_VIEW = 16,
    NAMING_CELLS = 3,
};

static void add_findings(text *html, const trend *trend) {
    static void (*const writers[])(text *, const struct trend *) = {add_choice, add_leads,
                                                                    add_growth, add_fastest_flawed};
    text words = {0};
    text_add(html, "<ul>\n");
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        text_clear(&words);
        writers[i](&words, trend);
        add_element(html, "li", text_string(&words));
    }
    text_add(html, "</ul>\n");
    text_free(&words);
}

bool add_chart(text *html, const trend *trend, const chart *chart, plotter *plotter, error *error) {
    text svg = {0};
    show_progress("Drawing %s: %s", trend->title, chart->name);
    const bool drawn = draw_chart(plotter, trend, chart, PICTURE_SVG, &svg, error);
    add_svg_image(html, &svg,
                  arena_format(&plotter->arena, "%s: %s", chart->summary, trend->title));
    text_free(&svg);
    return drawn;
}

static bool add_charts(text *html, const trend *trend, const chart *headline, plotter *plotter,
                       error *error) {
    size_t count = headline != NULL ? 1 : 0;
    bool drawn = true;
    for (const chart *chart = charts; chart->name != NULL && drawn; chart++) {
        if (chart == headline || !chart->suits(trend)) {
            continue;
        }
        if (count++ == CHARTS_IN_VIEW) {
            text_add(html, "<details><summary>More charts</summary>\n");
        }
        drawn = add_chart(html, trend, chart, plotter, error);
    }
    text_add(html, count > CHARTS_IN_VIEW ? "</details>\n" : "");
    return drawn;
}

static void add_set_rows(table *table, double *order, const trend *trend, const row_set *set) {
    const timing_row *baseline = baseline_of(set->rows, set->count);
    for (const timing_row *row = set->rows; row < set->rows + set->count; row++) {
        double *keys = &order[table->cell_count];
        keys[0] = set->size;
        keys[1] = keys[2] = NAN;
        table_format(table, "%s", is_sweep(trend) ? format_size(set->size).text : "");
        table_add(table, label_of(trend, row));
        table_add(table, row->promise);
        figure figures[COMPARISON_CELLS];
        comparison_figures(row, baseline, figures);
        for (size_t i = 0; i < COMPARISON_CELLS; i++) {
            table_add(table, figures[i].shown.text);
            keys[NAMING_CELLS + i] = figures[i].value;
        }
    }
}

static void add_rows(text *html, const trend *trend) {
    table table = table_create("#size,algorithm,promise," COMPARISON_COLUMNS);
    table.columns[0].name = is_sweep(trend) ? size_heading(&table.arena, trend) : "";
    double *order = must_allocate(trend->row_count * table.column_count, sizeof *order);
    for (const row_set *next = trend->sets; next <= largest_set(trend); next++) {
        add_set_rows(&table, order, trend, next);
    }
    text_format(html, "<details%s><summary>Speed beside faults: %zu row%s</summary>\n",
                trend->row_count <= MOST_ROWS_IN_VIEW ? " open" : "", trend->row_count,
                trend->row_count == 1 ? "" : "s");
    add_html_table(html, &table, order);
    text_add(html, "</details>\n");
    free(order);
    table_free(&table);
}

static void add_folded_table(text *html, const char *summary, table *table) {
    if (table_rows(table) > 0) {
        text_add(html, "<details>");
        add_element(html, "summary", summary);
        add_html_table(html, table, NULL);
        text_add(html, "</details>\n");
    }
    table_free(table);
}

/* Lists each algorithm's first note of each verdict, since later sizes mostly say the same. */
static table notes_table(const trend *trend) {
    table table = table_create("algorithm,params,verdict,note");
    for (const series *series = trend->all_series; series < trend->all_series + trend->series_count;
         series++) {
        const char *noted = "";
        for (const row_set *next = trend->sets; next <= largest_set(trend); next++) {
            const timing_row *row = row_of(next, series);
            if (row != NULL && row->note[0] != '\0' && strcmp(row->verdict, noted) != 0) {
                table_add(&table, series->label);
                table_add(&table, is_sweep(trend) ? row->params : "");
                table_add(&table, row->verdict);
                table_add(&table, row->note);
                noted = row->verdict;
            }
        }
    }
    return table;
}

bool add_section(text *html, const trend *trend, size_t number, const chart *headline,
                 plotter *plotter, error *error) {
    text_add(html, "<section>\n");
    add_element(html, arena_format(&plotter->arena, "h2 id=\"s%zu\"", number), trend->title);
    add_findings(html, trend);
    if (headline != NULL) {
        text_format(html, "<p>Its <a href=\"#c%zu\">chart of times</a> is above.</p>\n", number);
    }
    const bool drawn = add_charts(html, trend, headline, plotter, error);
    add_rows(html, trend);
    table growth = growth_table(trend);
    add_folded_table(html, "Growth exponents: 1 is linear, 2 quadratic", &growth);
    table notes = notes_table(trend);
    add_folded_table(html, "First faults, and why rows were skipped", &notes);
    text_add(html, "</section>\n");
    return drawn;
}
