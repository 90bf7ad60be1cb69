#include "util/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 2, 0))) static void append(error *error, const char *format,
                                                         va_list arguments) {
    const size_t used = strlen(error->message);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
}

void error_append(error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

static void begin_with_place(error *error, place place) {
    if (place.file == NULL) {
        return;
    }
    error->has_place = place.line > 0;
    error_append(error, "%.500s:", place.file);
    if (place.line > 0) {
        error_append(error, "%u:", place.line);
    }
    if (place.line > 0 && place.column > 0) {
        error_append(error, "%u:", place.column);
    }
    error_append(error, " ");
}

bool fail_at(error *error, place place, const char *format, ...) {
    if (!failed(error)) {
        begin_with_place(error, place);
        va_list arguments;
        va_start(arguments, format);
        append(error, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool fail(error *error, const char *format, ...) {
    if (!failed(error)) {
        va_list arguments;
        va_start(arguments, format);
        append(error, format, arguments);
        va_end(arguments);
    }
    return false;
}
