/* Small additions to jansson. */
#ifndef BENCH_UTIL_JSON_H
#define BENCH_UTIL_JSON_H

#include <jansson.h>

/* Makes a JSON string from any bytes. If they are not UTF-8, those past ASCII become `?`. */
json_t *json_from_text(const char *bytes);

/* Writes the value, indented, and releases it. */
void write_and_release_json(json_t *value, FILE *stream);

#endif
