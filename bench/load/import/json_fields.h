/* Parses JSON and reads typed values from it. As in yaml/fields.h, a result is within range even
 * after an error. */
#ifndef BENCH_LOAD_IMPORT_JSON_FIELDS_H
#define BENCH_LOAD_IMPORT_JSON_FIELDS_H

#include "load/import/level.h"

enum {
    MAX_JSON_VALUES = 20000000
};

/* In a tree that was made from XML, this key of each object holds the element's line. */
#define LINE_KEY "#line"

/* Makes jansson end the program when memory runs out, so that no call to it needs a check. */
void json_setup(void);

/* Returns NULL on an error, which has a line and column if the text is the file's own. */
json_t *parse_json(const text *source, place file, bool is_files_text, error *error);

/* Returns the file, with the object's line if that is known. */
place place_in(const level *level, const json_t *object);

/* Returns "" if the key is absent or holds no text. */
const char *text_field(const json_t *object, const char *key);

/* Returns NULL, which jansson takes as an empty array, if the key is absent or null. */
const json_t *list_field(level *level, const json_t *object, const char *key);

/* Reads a number of at most a billion either way, which may be written as text. */
double real_field(level *level, const json_t *object, const char *key, double fallback);
int64_t whole_field(level *level, const json_t *object, const char *key, int64_t fallback);

/* Fails unless the object has the key. `owner` names it: "the layer". */
bool need_field(level *level, const json_t *object, const char *owner, const char *key);

#endif
