#include "scenario/findings.h"

#include "scenario/problem.h"
#include "util/words.h"

#include <stdarg.h>
#include <stdio.h>

void add_fault(findings *findings, uint32_t tick, const char *format, ...) {
    if (findings->faults++ == 0) {
        findings->first_tick = tick;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(findings->first, sizeof findings->first, format, arguments);
        va_end(arguments);
    }
}

bool add_breach(findings *findings, const scenario *scenario, tolerance tolerance, breach breach,
                const char *format, ...) {
    const char *name = scenario->problem->laws[breach.law];
    if (tolerance.allowed != NULL && word_index(tolerance.allowed, name) >= 0) {
        findings->waived++;
        return false;
    }
    char description[NOTE_BYTES] = "";
    if (findings->faults == 0) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(description, sizeof description, format, arguments);
        va_end(arguments);
    }
    findings->by_law[breach.law]++;
    add_fault(findings, breach.tick, "breaks `%s`: %s", name, description);
    return true;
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
