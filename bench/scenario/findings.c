#include "scenario/findings.h"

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

numeral fact_label(place place) {
    numeral label = {"`expect`"};
    if (place.line > 0) {
        snprintf(label.text, sizeof label.text, "`expect` on line %u", place.line);
    }
    return label;
}
