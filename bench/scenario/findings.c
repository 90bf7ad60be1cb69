#include "scenario/findings.h"

#include "scenario/problem.h"
#include "util/words.h"

#include <stdarg.h>
#include <stdio.h>

static struct {
    fault_listener hear;
    void *context;
} listener;

void listen_for_faults(fault_listener hear, void *context) {
    listener.hear = hear;
    listener.context = context;
}

bool needs_description(const findings *findings) {
    return findings->faults == 0 || listener.hear != NULL;
}

static void count_fault(findings *findings, fault fault) {
    if (findings->faults++ == 0) {
        findings->first_tick = fault.tick;
        snprintf(findings->first, sizeof findings->first, "%s", fault.description);
    }
    if (listener.hear != NULL) {
        listener.hear(listener.context, &fault);
    }
}

void add_fault(findings *findings, uint32_t tick, const char *format, ...) {
    char description[NOTE_BYTES] = "";
    if (needs_description(findings)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(description, sizeof description, format, arguments);
        va_end(arguments);
    }
    count_fault(findings, (fault){RANK_OTHER, tick, .description = description});
}

bool add_breach(findings *findings, const scenario *scenario, tolerance tolerance, breach breach,
                const char *format, ...) {
    const char *name = scenario->problem->laws[breach.law];
    if (tolerance.allowed != NULL && word_index(tolerance.allowed, name) >= 0) {
        findings->waived++;
        return false;
    }
    char description[NOTE_BYTES] = "";
    if (needs_description(findings)) {
        const size_t used = (size_t)snprintf(description, NOTE_BYTES, "breaks `%.40s`: ", name);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(description + used, NOTE_BYTES - used, format, arguments);
        va_end(arguments);
    }
    findings->by_law[breach.law]++;
    count_fault(findings, (fault){breach.law, breach.tick, breach.where, NULL, breach.answer,
                                  breach.move, description, breach.row});
    return true;
}

/* These are in the order of the ranks. */
static const fault_kind worst_first[FAULT_KIND_COUNT] = {
    FAULT_PASSED_THROUGH, FAULT_CLIPPED_CORNER, FAULT_MISSED, FAULT_LATE_HIT, FAULT_FALSE_HIT};

const char *rank_name(const problem *problem, uint32_t rank) {
    if (rank < MAX_LAWS) {
        return problem->laws[rank];
    }
    return rank < RANK_OTHER ? problem->fault_kinds[worst_first[rank - MAX_LAWS]] : "wrong";
}

void add_differing_answers(findings *findings, const scenario *scenario, fault fault) {
    uint64_t kinds[FAULT_KIND_COUNT] = {0};
    if (scenario->problem->classify != NULL) {
        scenario->problem->classify(scenario, fault.expected, fault.got, kinds);
    }
    fault.rank = RANK_OTHER;
    for (uint32_t i = FAULT_KIND_COUNT; i-- > 0;) {
        const fault_kind kind = worst_first[i];
        findings->kinds[kind] += kinds[kind];
        fault.rank = kinds[kind] > 0 ? MAX_LAWS + i : fault.rank;
    }
    count_fault(findings, fault);
}

void merge_faults(findings *into, const findings *more) {
    if (into->faults == 0) {
        into->first_tick = more->first_tick;
        memcpy(into->first, more->first, sizeof into->first);
    }
    into->faults += more->faults;
    into->waived += more->waived;
    for (size_t law = 0; law < MAX_LAWS; law++) {
        into->by_law[law] += more->by_law[law];
    }
}

numeral fact_label(place place) {
    numeral label = {"`expect`"};
    if (place.line > 0) {
        snprintf(label.text, sizeof label.text, "`expect` on line %u", place.line);
    }
    return label;
}
