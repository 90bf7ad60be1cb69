#include "results/report.h"

#include "results/advice.h"
#include "results/plain_words.h"
#include "util/escape.h"
#include "util/number.h"

static size_t number_of(const timing_groups *groups, const trend *trend) {
    return (size_t)(trend - groups->trends) + 1;
}

static void add_link(text *html, const timing_groups *groups, const trend *trend) {
    text_format(html, "<a href=\"#s%zu\">", number_of(groups, trend));
    add_xml_text(html, trend->title);
    text_add(html, "</a>");
}

static void add_choice_cell(text *html, const trend *trend, const timing_row *row) {
    if (row == NULL) {
        text_add(html, "<td class=\"faint\">none</td>");
        return;
    }
    text_add(html, "<td><span>");
    add_xml_text(html, label_of(trend, row));
    text_format(html, "</span> <span class=\"faint\">%s</span></td>",
                format_duration(time_of(row)->ns).text);
}

static void add_choices(text *html, const timing_groups *groups, const trend *trend) {
    arena arena = {0};
    text_add(html, "<div>\n");
    add_element(html, "h3", question_of(trend));
    text_add(html, "<p>");
    add_link(html, groups, trend);
    text_format(html, "%s</p>\n<div class=\"table\"><table>\n<thead><tr>",
                trend->rows->by_frame ? "" : " (times a tick, with no read)");
    add_element(html, "th scope=\"col\" class=\"number\"", size_heading(&arena, trend));
    text_add(html, "<th scope=\"col\">simplest that fits</th><th scope=\"col\">fastest</th>"
                   "</tr></thead>\n<tbody>\n");
    for (const row_set *set = trend->sets; set <= largest_set(trend); set++) {
        text_format(html, "<tr><td class=\"number\">%s</td>", size_number(&arena, trend, set));
        add_choice_cell(html, trend, simplest_affordable(set));
        add_choice_cell(html, trend, simplest_of_fastest(set));
        text_add(html, "</tr>\n");
    }
    text_add(html, "</tbody></table></div>\n</div>\n");
    arena_free(&arena);
}

static void add_all_choices(text *html, const timing_groups *groups) {
    text_add(html, "<h2>Which, at my size?</h2>\n<p>Only exact algorithms that passed are named, "
                   "each with its time a frame. One fits if it takes at most " AFFORDABLE_WORDS
                   ". Of those that tie for fastest, the simplest is named.</p>\n"
                   "<div class=\"choices\">\n");
    for (const trend *trend = groups->trends; trend < groups->trends + groups->count; trend++) {
        if (is_main_trend(groups, trend)) {
            add_choices(html, groups, trend);
        }
    }
    text_add(html, "</div>\n");
}

const chart *headline_chart(const timing_groups *groups, const trend *trend) {
    return time_chart()->suits(trend) && is_main_trend(groups, trend) ? time_chart() : NULL;
}

static bool add_headline_charts(text *html, const timing_groups *groups, plotter *plotter,
                                error *error) {
    bool drawn = true;
    for (size_t i = 0; i < groups->count && drawn; i++) {
        const trend *trend = &groups->trends[i];
        const chart *chart = headline_chart(groups, trend);
        if (chart != NULL) {
            add_element(html, arena_format(&plotter->arena, "h2 id=\"c%zu\"", i + 1),
                        question_of(trend));
            drawn = add_chart(html, trend, chart, plotter, error);
        }
    }
    return drawn;
}

static void add_tunnelling(text *html, const timing_groups *groups) {
    text items = {0};
    text words = {0};
    for (size_t i = 0; i < groups->count; i++) {
        text_clear(&words);
        add_missed_hits(&words, &groups->trends[i]);
        add_element(&items, "li", text_string(&words));
    }
    if (items.length > 0) {
        text_format(html, "<h2>" MISSED_HITS_HEADING "</h2>\n<ul>\n%s</ul>\n", text_string(&items));
    }
    text_free(&items);
    text_free(&words);
}

static void add_contents(text *html, const timing_groups *groups) {
    text_add(html, "<h2>Each scenario in full</h2>\n<ul class=\"contents\">\n");
    for (size_t i = 0; i < groups->count; i++) {
        text_add(html, "<li>");
        add_link(html, groups, &groups->trends[i]);
        text_add(html, "</li>\n");
    }
    text_add(html, "</ul>\n");
}

bool add_opening(text *html, const timing_groups *groups, plotter *plotter, error *error) {
    add_all_choices(html, groups);
    const bool drawn = add_headline_charts(html, groups, plotter, error);
    add_tunnelling(html, groups);
    if (groups->count > 1) {
        add_contents(html, groups);
    }
    return drawn;
}
