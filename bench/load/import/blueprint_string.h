/* Factorio's exchange format: `0`, then base64 of zlib of JSON. */
#ifndef BENCH_LOAD_IMPORT_BLUEPRINT_STRING_H
#define BENCH_LOAD_IMPORT_BLUEPRINT_STRING_H

#include "load/import/level_file.h"

/* Returns where a string starts in pasted text, or NULL. Quotes and title lines may come first. */
const char *find_blueprint_string(const char *pasted);

/* Returns the JSON of the string that starts there in the file, or NULL on an error. */
json_t *parse_blueprint_string(const level_file *file, const char *start, error *error);

#endif
