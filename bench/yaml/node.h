/* A scenario as a tree of values, each of which knows where it was written. Trees are never changed
 * once built: a change copies the nodes above it and shares the rest. */
#ifndef BENCH_YAML_NODE_H
#define BENCH_YAML_NODE_H

#include "util/allocate.h"
#include "util/error.h"
#include "util/text.h"

typedef enum node_kind {
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP,
} node_kind;

typedef enum scalar_style {
    STYLE_PLAIN,
    STYLE_QUOTED,
    STYLE_LITERAL, /* a block after `|` */
    STYLE_FOLDED,  /* a block after `>` */
} scalar_style;

typedef struct node {
    node_kind kind;
    scalar_style style;
    place place;
    const char *text; /* of a scalar; "" for the others */
    const char *key;  /* within a map; an element of a list has the list's, for messages */
    place key_place;
    const struct node **children;
    size_t count, capacity;
    /* For a literal block in a file, these say where its first row starts, and where a later line
     * looks like a row but is a comment to YAML (line 0 if there is none). */
    place first_row, stray_row;
} node;

node *node_new(arena *arena, node_kind kind, place place);
node *node_scalar(arena *arena, const char *text, place place);

/* Adds `value` itself, under the key that it has, to a list or map that is still being built. */
void node_append(arena *arena, node *parent, const node *value);

/* Adds a copy of `value` to a list (`key` is NULL) or a map that is still being built. */
void node_add(arena *arena, node *parent, const char *key, const node *value);

/* Returns the value of a key in any letter case, or NULL if it is absent or `map` is not a map. */
const node *child(const node *map, const char *key);

/* Returns whether the value is empty, `null` or `~`. */
bool node_is_null(const node *node);

/* Returns the value at a dotted path such as "bodies.0.dx", or NULL. */
const node *node_at(const node *root, const char *path);

/* Copies the map or list with the child at `index` replaced, or removed if `value` is NULL. */
node *node_with_child(arena *arena, const node *parent, size_t index, const node *value);

/* Copies the map with the key set, or removed if `value` is NULL. */
const node *node_with_key(arena *arena, const node *map, const char *key, const node *value);

/* Does the same for a dotted path, making maps on the way. Within a list, a number picks an element
 * and a word goes to that key of every element. Errors are placed at `origin`. */
const node *node_with_path(arena *arena, const node *root, const char *path, const node *value,
                           place origin, error *error);

#endif
