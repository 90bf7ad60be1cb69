#include "problems/transport/flow/flow.h"

#include "check/external_algorithm.h"
#include "problems/transport/transport.h"
#include "util/console.h"
#include "util/number.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SHOWN_ROWS = 24, /* of each role */
    MOST_SHOWN_BOTTLENECKS = 5,
};

static const struct {
    const char *name, *text; /* a word for a table, and a clause for people */
} causes[] = {
    [CAUSE_NONE] = {"", ""},
    [CAUSE_NO_GAP] = {"no-gap", "the lane has no more gaps that an item fits into"},
    [CAUSE_SLOWER_BELT] = {"slower-belt", "the belt gets slower"},
    [CAUSE_INSERTION] = {"insertion", "items that are put in push the others back"},
    [CAUSE_SINK] = {"sink", "the sink takes no more"},
    [CAUSE_BUILDING] = {"building", "the building takes no more, or cannot use what arrives"},
    [CAUSE_SPLITTER] = {"splitter", "the splitter's outputs carry no more"},
    [CAUSE_DEAD_END] = {"dead-end", "the lane ends, and nothing takes its items"},
    [CAUSE_RING] = {"ring", "a ring of belts is waiting for itself"},
    [CAUSE_ARM] = {"arm", "the lane ends, and the arms along it take no more"},
};

table flow_table(void) {
    return table_create("scenario,params,role,#x,#y,lane,kind,#items_per_s,#capacity_per_s,#share,"
                        "bottleneck,#bottleneck_x,#bottleneck_y,#warmup,#ticks,algorithm");
}

static void add_place(table *rows, const scenario *scenario, const lane_rate *row) {
    table_add(rows, role_name(row->role));
    table_format(rows, "%d", row->at.x);
    table_format(rows, "%d", row->at.y);
    const bool has_lane = row->at.lane != BB_CENTER || scenario->world.transport->lanes == 1;
    table_add(rows, has_lane ? lane_name(row->at.lane) : "");
    table_add(rows,
              row->has_kind || scenario->kind_count == 1 ? kind_name(scenario, row->at.kind) : "");
}

static void add_flow_rows(table *rows, const flow_request *request, const lane_rate_list *list) {
    const scenario *scenario = request->scenario;
    for (const lane_rate *row = list->rates; row < list->rates + list->count; row++) {
        table_add(rows, scenario->name);
        table_add(rows, scenario->params);
        add_place(rows, scenario, row);
        table_add_real(rows, row->rate);
        table_add_real(rows, row->capacity);
        table_add_real(rows, row->rate / row->capacity);
        table_add(rows, causes[row->bottleneck.cause].name);
        if (row->bottleneck.cause != CAUSE_NONE) {
            table_format(rows, "%d", row->bottleneck.x);
            table_format(rows, "%d", row->bottleneck.y);
        } else {
            table_add(rows, "");
            table_add(rows, "");
        }
        table_add_count(rows, list->warmup);
        table_add_count(rows, list->ticks);
        table_add(rows, request->candidate->name);
    }
}

static void write_rates(const scenario *scenario, const lane_rate_list *list, FILE *stream) {
    table shown = table_create("role,#x,#y,lane,kind,#items/s,#of capacity");
    size_t rows[BB_HANDOVER_ARM_TAKE + 1] = {0};
    double totals[BB_HANDOVER_ARM_TAKE + 1] = {0};
    for (const lane_rate *row = list->rates; row < list->rates + list->count; row++) {
        totals[row->role] += row->rate;
        if (rows[row->role]++ >= MOST_SHOWN_ROWS) {
            continue;
        }
        add_place(&shown, scenario, row);
        table_format(&shown, "%.2f", row->rate);
        if (isnan(row->capacity)) {
            table_add(&shown, "no belt");
        } else {
            table_format(&shown, "%.0f%%", 100 * row->rate / row->capacity);
        }
    }
    write_aligned(&shown, stream);
    if (table_rows(&shown) < list->count) {
        fprintf(stream, "and %s more rows, which --format csv lists\n",
                format_grouped((int64_t)(list->count - table_rows(&shown))).text);
    }
    fprintf(stream, "In all, %.2f items/s come from sources and %.2f reach sinks.",
            totals[BB_HANDOVER_SOURCE], totals[BB_HANDOVER_SINK]);
    if (rows[BB_HANDOVER_ARM_TAKE] > 0) {
        fprintf(stream, " Arms take %.2f.", totals[BB_HANDOVER_ARM_TAKE]);
    }
    fputc('\n', stream);
    table_free(&shown);
}

static bool same_bottleneck(const bottleneck *a, const bottleneck *b) {
    return a->cause == b->cause && a->x == b->x && a->y == b->y;
}

static void write_bottleneck(const lane_rate *row, FILE *stream) {
    const bottleneck *found = &row->bottleneck;
    text line = {0};
    text_format(&line, "Bottleneck at [%d, %d], for the source at [%d, %d]: %s.", found->x,
                found->y, row->at.x, row->at.y, causes[found->cause].text);
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
}

static void write_bottlenecks(const lane_rate_list *list, FILE *stream) {
    const bottleneck *shown[MOST_SHOWN_BOTTLENECKS];
    size_t count = 0;
    size_t left_out = 0;
    size_t sources = 0;
    for (const lane_rate *row = list->rates; row < list->rates + list->count; row++) {
        sources += row->role == BB_HANDOVER_SOURCE;
        bool is_new = row->held_back;
        for (size_t i = 0; i < count; i++) {
            is_new = is_new && !same_bottleneck(shown[i], &row->bottleneck);
        }
        if (is_new && count < MOST_SHOWN_BOTTLENECKS && row->bottleneck.cause != CAUSE_NONE) {
            shown[count++] = &row->bottleneck;
            write_bottleneck(row, stream);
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

static void write_flow(const flow_request *request, const lane_rate_list *list, FILE *stream) {
    const scenario *scenario = request->scenario;
    text line = {0};
    text_format(&line, "%s: over %s ticks, after %s", request->title,
                format_grouped(list->ticks).text, format_grouped((int64_t)list->warmup).text);
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
    write_rates(scenario, list, stream);
    if (list->ticks >= scenario->tick_rate) {
        write_bottlenecks(list, stream);
    } else {
        fputs("Under a second of ticks is too short to tell a bottleneck.\n", stream);
    }
    if (request->lacks_machines) {
        fputs("The blueprint's machines are left out, so these rates are for its belts alone.\n",
              stream);
    }
    fputc('\n', stream);
}

/* What the child process sends first. The rates follow it. */
typedef struct flow_header {
    lane_rate_list list;
    bb_status status;
    bool unsteady;
    size_t counted;    /* lanes and kinds that had a hand-over */
    error no_trace;    /* why a program gave none */
    findings breaches; /* of the laws, by a program */
} flow_header;

/* A program is asked once for all its ticks, so the rule says when the belts are steady. The
 * counter is left open on its trace, at the end of the warm-up. */
static void change_to_program(const flow_request *request, uint32_t ticks, rate_counter *counter,
                              flow_header *header) {
    const uint64_t warmup = bb_tick(counter->simulation);
    scenario longer = *request->scenario;
    longer.warmup = (uint32_t)warmup;
    longer.ticks = ticks + MOST_WATCHED_TICKS + 1;
    if (!prepare_answers(&longer, request->candidate, INFINITY, &header->no_trace)) {
        counter->status = BB_BAD_INPUT;
        return;
    }
    rate_counter_close(counter);
    rate_counter_open(counter, &request->scenario->world, request->candidate);
    counter->inferred =
        infer_handovers(&longer, request->candidate, longer.warmup + ticks, &header->breaches);
    run_until_tick(counter, warmup);
}

static void flow_job(const void *context, FILE *parent) {
    const flow_request *request = context;
    const scenario *scenario = request->scenario;
    flow_header header = {0};
    rate_counter counter;
    const bool of_program = is_program(request->candidate->algorithm);
    const candidate first =
        of_program ? most_tuned_candidate(BB_TRANSPORT, 1) : *request->candidate;
    rate_counter_open(&counter, &scenario->world, &first);
    counter.calling = scenario;
    if (request->exact_warmup) {
        run_until_tick(&counter, request->warmup);
    } else {
        header.unsteady = !run_until_steady(&counter, request->warmup) && counter.status == BB_OK;
    }
    const uint32_t ticks =
        request->exact_ticks || scenario->ticks > STEADY_TICKS ? scenario->ticks : STEADY_TICKS;
    if (of_program && counter.status == BB_OK) {
        change_to_program(request, ticks, &counter, &header);
    }
    header.list = measure_lane_rates(&counter, ticks, scenario->tick_rate);
    header.status = counter.status;
    header.counted = counter.count;
    fwrite(&header, sizeof header, 1, parent);
    if (header.list.count > 0) {
        fwrite(header.list.rates, sizeof(lane_rate), header.list.count, parent);
    }
    free(header.list.rates);
    free(counter.inferred.items);
    rate_counter_close(&counter);
}

static bool report_flow(const flow_request *request, const text *received, table *rows,
                        FILE *stream, error *error) {
    const char *name = request->candidate->name;
    flow_header header;
    memcpy(&header, received->bytes, sizeof header);
    if (failed(&header.no_trace)) {
        say("%s is left out: %s", request->title, header.no_trace.message);
        return false;
    }
    if (header.breaches.faults > 0) {
        say("%s breaks the laws, so its rates may be miscounted: %s", request->title,
            header.breaches.first);
    }
    header.list.rates = must_allocate(header.list.count, sizeof(lane_rate));
    memcpy(header.list.rates, received->bytes + sizeof header, received->length - sizeof header);
    if (header.unsteady) {
        say("%s: the belts were still filling or draining; try a longer --warmup", request->title);
    }
    if (header.status != BB_OK) {
        fail(error, "%s gave up on %s: %s", name, request->title, bb_status_text(header.status));
    } else if (header.counted == 0 && !is_program(request->candidate->algorithm) &&
               bb_find_algorithm(BB_TRANSPORT, name, NULL) != request->candidate->algorithm) {
        fail(error, "%s reported no hand-over, and `flow` counts those", name);
    } else {
        add_flow_rows(rows, request, &header.list);
    }
    if (!failed(error) && stream != NULL) {
        clear_progress();
        write_flow(request, &header.list, stream);
    }
    free(header.list.rates);
    return header.breaches.faults == 0;
}

bool measure_flow(const flow_request *request, table *rows, FILE *stream, error *error) {
    text received = {0};
    const bool measured =
        measure_in_child(flow_job, request, request->title, request->seconds, &received) &&
        report_flow(request, &received, rows, stream, error);
    text_free(&received);
    return measured;
}
