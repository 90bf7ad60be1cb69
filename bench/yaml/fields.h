/* Typed values from nodes. Every function takes a NULL node as an absent key and then gives the
 * fallback. After an error the result is still within range, so callers need not check each one. */
#ifndef BENCH_YAML_FIELDS_H
#define BENCH_YAML_FIELDS_H

#include "yaml/node.h"

typedef struct point {
    int32_t x, y;
} point;

/* Fails unless the node is a map whose keys are all in the word list, each once. */
bool check_keys(error *error, const node *map, const char *keys);

/* Returns the value of a key, and fails if the key is absent. */
const node *required(error *error, const node *map, const char *key);

/* Returns the number of elements of a list, or 0 if the node is absent or is not a list. */
size_t as_list(error *error, const node *list);

const char *as_text(error *error, const node *value, const char *fallback);
bool as_boolean(error *error, const node *value, bool fallback);
int64_t as_integer(error *error, const node *value, int64_t fallback, int64_t low, int64_t high);
double as_real(error *error, const node *value, double fallback, double low, double high);

/* Returns the position of the value in the word list. */
int32_t as_choice(error *error, const node *value, const char *words, int32_t fallback);

/* Reads pixels, from -BB_MAX_PIXELS to BB_MAX_PIXELS, and returns the nearest count of units. */
int32_t as_length(error *error, const node *value, int32_t fallback);

/* Reads a length that must be at least one unit. */
int32_t as_size(error *error, const node *value, int32_t fallback);

/* Fails unless the node is a list of exactly `count` values. `form` shows it: "[x, y]". */
bool check_tuple(error *error, const node *value, size_t count, const char *form);

/* Reads tile coordinates, written as [x, y]. */
point as_cell(error *error, const node *value, point fallback);

/* Reads a belt speed, which is from 1 to 64, or basic, fast, express or turbo. */
uint8_t as_speed(error *error, const node *value, uint8_t fallback);

/* Returns rows of characters with LF between them. It refuses any form in which YAML loses rows. */
const char *as_picture(error *error, const node *value);

/* Returns where a picture's character is in the file. Rows and columns count from 0. */
place picture_place(const node *picture, size_t row, size_t column);

#endif
