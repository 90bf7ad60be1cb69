#include "problems/transport/flow_report.h"

#include "problems/transport/transport.h"
#include "util/number.h"

#include <math.h>

enum {
    MOST_SHOWN_ROWS = 24, /* of each role */
    MOST_SHOWN_BOTTLENECKS = 5,
};

table flow_table(void) {
    return table_create("scenario,params,role,#x,#y,lane,kind,#items_per_s,#capacity_per_s,#share,"
                        "bottleneck,#bottleneck_x,#bottleneck_y,#warmup,#ticks");
}

static void add_place(table *rows, const scenario *scenario, const gauge *gauge) {
    table_add(rows, gauge->role == BB_HANDOVER_SINK ? "sink" : "source");
    table_format(rows, "%d", gauge->at.x);
    table_format(rows, "%d", gauge->at.y);
    table_add(rows, lane_name(gauge->at.lane));
    table_add(rows, gauge->has_kind || scenario->kind_count == 1
                        ? kind_name(scenario, gauge->at.kind)
                        : "");
}

void add_flow_rows(table *rows, const scenario *scenario, const gauge_list *list,
                   flow_window window) {
    for (const gauge *gauge = list->gauges; gauge < list->gauges + list->count; gauge++) {
        table_add(rows, scenario->name);
        table_add(rows, scenario->params);
        add_place(rows, scenario, gauge);
        table_add_real(rows, gauge->rate);
        table_add_real(rows, gauge->capacity);
        table_add_real(rows, gauge->rate / gauge->capacity);
        table_add(rows, holdup_name(gauge->bottleneck.holdup));
        if (gauge->bottleneck.holdup != HOLDUP_NONE) {
            table_format(rows, "%d", gauge->bottleneck.x);
            table_format(rows, "%d", gauge->bottleneck.y);
        } else {
            table_add(rows, "");
            table_add(rows, "");
        }
        table_add_count(rows, window.warmup);
        table_add_count(rows, window.ticks);
    }
}

static void write_rates(const scenario *scenario, const gauge_list *list, FILE *stream) {
    table shown = table_create("role,#x,#y,lane,kind,#items/s,#of capacity");
    size_t rows[2] = {0};
    double totals[2] = {0};
    for (const gauge *gauge = list->gauges; gauge < list->gauges + list->count; gauge++) {
        const size_t side = gauge->role == BB_HANDOVER_SINK;
        totals[side] += gauge->rate;
        if (rows[side]++ >= MOST_SHOWN_ROWS) {
            continue;
        }
        add_place(&shown, scenario, gauge);
        table_format(&shown, "%.2f", gauge->rate);
        if (isnan(gauge->capacity)) {
            table_add(&shown, "no belt");
        } else {
            table_format(&shown, "%.0f%%", 100 * gauge->rate / gauge->capacity);
        }
    }
    write_aligned(&shown, stream);
    if (table_rows(&shown) < list->count) {
        fprintf(stream, "and %s more rows, which --format csv lists\n",
                format_grouped((int64_t)(list->count - table_rows(&shown))).text);
    }
    fprintf(stream, "In all, %.2f items/s come from sources and %.2f reach sinks.\n", totals[0],
            totals[1]);
    table_free(&shown);
}

static bool same_bottleneck(const bottleneck *a, const bottleneck *b) {
    return a->holdup == b->holdup && a->x == b->x && a->y == b->y;
}

static void write_bottleneck(const gauge *gauge, FILE *stream) {
    const bottleneck *found = &gauge->bottleneck;
    text line = {0};
    text_format(&line, "Bottleneck at [%d, %d], for the source at [%d, %d]: %s.", found->x,
                found->y, gauge->at.x, gauge->at.y, holdup_text(found->holdup));
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
}

static void write_bottlenecks(const gauge_list *list, FILE *stream) {
    const bottleneck *shown[MOST_SHOWN_BOTTLENECKS];
    size_t count = 0;
    size_t left_out = 0;
    size_t sources = 0;
    for (const gauge *gauge = list->gauges; gauge < list->gauges + list->count; gauge++) {
        sources += gauge->role == BB_HANDOVER_SOURCE;
        bool is_new = gauge->held_back;
        for (size_t i = 0; i < count; i++) {
            is_new = is_new && !same_bottleneck(shown[i], &gauge->bottleneck);
        }
        if (is_new && count < MOST_SHOWN_BOTTLENECKS && gauge->bottleneck.holdup != HOLDUP_NONE) {
            shown[count++] = &gauge->bottleneck;
            write_bottleneck(gauge, stream);
        } else {
            left_out += is_new;
        }
    }
    if (left_out > 0) {
        fprintf(stream, "%s%s rows of sources are held back%s.\n",
                format_grouped((int64_t)left_out).text, count > 0 ? " more" : "",
                count > 0 ? "" : "; the world is too large to follow their queues");
    } else if (count == 0 && sources > 0) {
        fputs("No bottleneck: every source runs at its own pace, or fills its lane.\n", stream);
    }
}

void write_flow(const char *title, const scenario *scenario, const gauge_list *list,
                flow_window window, FILE *stream) {
    text line = {0};
    text_format(&line, "%s: over %s ticks, after %s", title, format_grouped(window.ticks).text,
                format_grouped((int64_t)window.warmup).text);
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
    write_rates(scenario, list, stream);
    if (window.ticks >= BB_TICKS_PER_SECOND) {
        write_bottlenecks(list, stream);
    } else {
        fputs("Under a second of ticks is too short to tell a bottleneck.\n", stream);
    }
    fputc('\n', stream);
}
