/* YAML text to a tree, and back. */
#ifndef BENCH_YAML_TEXT_H
#define BENCH_YAML_TEXT_H

#include "yaml/node.h"

/* Reads one document of UTF-8 with LF line ends. Places name `file`, which must outlive the tree.
 * Returns NULL on an error. */
const node *read_yaml(arena *arena, const char *file, const text *source, error *error);

/* Reads a value from the command line. Its places name only `origin`, such as "--set speed=8". */
const node *read_yaml_value(arena *arena, const char *origin, const char *value, error *error);

/* Writes a value on one line, as in {at: [1, 0], every: 2}. */
void write_yaml_value(text *out, const node *value);

/* Writes a whole scenario, laid out as a person would write it. */
void write_yaml(text *out, const node *root);

#endif
