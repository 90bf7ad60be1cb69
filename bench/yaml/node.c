#include "yaml/node.h"

#include "util/number.h"
#include "util/words.h"

#include <string.h>
#include <strings.h>

enum {
    LONGEST_PATH = 200
};

node *node_new(arena *arena, node_kind kind, place place) {
    node *made = arena_allocate(arena, 1, sizeof *made);
    *made = (node){.kind = kind, .place = place, .text = "", .key = "", .key_place = place};
    return made;
}

node *node_scalar(arena *arena, const char *text, place place) {
    node *made = node_new(arena, NODE_SCALAR, place);
    made->text = arena_copy(arena, text, strlen(text));
    return made;
}

static node *copy_as(arena *arena, const node *value, const char *key) {
    node *copy = arena_allocate(arena, 1, sizeof *copy);
    *copy = *value;
    copy->key = key;
    return copy;
}

void node_append(arena *arena, node *parent, const node *value) {
    parent->children = arena_reserve(arena, parent->children, &parent->capacity, parent->count + 1,
                                     sizeof(const node *));
    parent->children[parent->count++] = value;
}

void node_add(arena *arena, node *parent, const char *key, const node *value) {
    const char *name = key != NULL ? arena_copy(arena, key, strlen(key)) : parent->key;
    node_append(arena, parent, copy_as(arena, value, name));
}

/* Returns `count` if the key is absent. */
static size_t index_of_key(const node *map, const char *key) {
    size_t index = 0;
    while (index < map->count && strcasecmp(map->children[index]->key, key) != 0) {
        index++;
    }
    return index;
}

/* Returns `count` unless the word is the number of an element. */
static size_t index_of_element(const node *list, const char *word) {
    int64_t index = 0;
    const bool is_index = parse_scaled(word, 1, &index) == NUMBER_EXACT && index >= 0;
    return is_index && (size_t)index < list->count ? (size_t)index : list->count;
}

const node *child(const node *map, const char *key) {
    if (map == NULL || map->kind != NODE_MAP) {
        return NULL;
    }
    const size_t index = index_of_key(map, key);
    return index < map->count ? map->children[index] : NULL;
}

bool node_is_null(const node *node) {
    return node->kind == NODE_SCALAR && node->style == STYLE_PLAIN &&
           (node->text[0] == '\0' || word_index("null ~", node->text) >= 0);
}

/* Takes the first part off a dotted path; `*path` becomes NULL after the last. */
static word next_part(const char **path) {
    const size_t length = strcspn(*path, ".");
    word part = {""};
    memcpy(part.text, *path, length < sizeof part.text ? length : sizeof part.text - 1);
    *path = (*path)[length] == '.' ? *path + length + 1 : NULL;
    return part;
}

const node *node_at(const node *root, const char *path) {
    const node *current = root;
    while (current != NULL && path != NULL) {
        const word part = next_part(&path);
        const size_t index = current->kind == NODE_LIST ? index_of_element(current, part.text)
                                                        : index_of_key(current, part.text);
        current = index < current->count ? current->children[index] : NULL;
    }
    return current;
}

static node *emptied_copy(arena *arena, const node *parent) {
    node *copy = copy_as(arena, parent, parent->key);
    copy->children = NULL;
    copy->count = copy->capacity = 0;
    return copy;
}

node *node_with_child(arena *arena, const node *parent, size_t index, const node *value) {
    node *copy = emptied_copy(arena, parent);
    for (size_t i = 0; i < parent->count; i++) {
        if (i != index) {
            node_append(arena, copy, parent->children[i]);
        } else if (value != NULL) {
            node_append(arena, copy, copy_as(arena, value, parent->children[i]->key));
        }
    }
    return copy;
}

const node *node_with_key(arena *arena, const node *map, const char *key, const node *value) {
    const size_t index = index_of_key(map, key);
    node *copy = node_with_child(arena, map, index, value);
    if (index == map->count && value != NULL) {
        node_add(arena, copy, key, value);
    }
    return copy;
}

typedef struct change {
    arena *arena;
    const node *value;
    place origin;
    error *error;
} change;

static const node *changed(const change *change, const node *current, const char *path);

static const node *changed_list(const change *change, const node *list, const char *path) {
    const char *rest = path;
    const word part = next_part(&rest);
    const size_t index = index_of_element(list, part.text);
    if (index < list->count) {
        return node_with_child(change->arena, list, index,
                               changed(change, list->children[index], rest));
    }
    if (list->count == 0 || strspn(part.text, "-0123456789") > 0) {
        fail_at(change->error, change->origin, "`%s` has %zu entries, numbered from 0, and no `%s`",
                list->key, list->count, part.text);
        return list;
    }
    node *copy = emptied_copy(change->arena, list);
    for (size_t i = 0; i < list->count; i++) {
        node_append(change->arena, copy, changed(change, list->children[i], path));
    }
    return copy;
}

static const node *changed(const change *change, const node *current, const char *path) {
    if (path == NULL) {
        return change->value;
    }
    if (current == NULL || node_is_null(current)) {
        if (change->value == NULL) {
            return current;
        }
        current = node_new(change->arena, NODE_MAP, change->origin);
    }
    if (current->kind == NODE_LIST) {
        return changed_list(change, current, path);
    }
    const word part = next_part(&path);
    if (part.text[0] == '\0') {
        fail_at(change->error, change->origin, "the key has an empty part");
        return current;
    }
    if (current->kind == NODE_SCALAR) {
        fail_at(change->error, change->origin, "`%s` is a single value, with no `%s` in it",
                current->key, part.text);
        return current;
    }
    return node_with_key(change->arena, current, part.text,
                         changed(change, child(current, part.text), path));
}

const node *node_with_path(arena *arena, const node *root, const char *path, const node *value,
                           place origin, error *error) {
    if (strlen(path) > LONGEST_PATH) {
        fail_at(error, origin, "the key is longer than %d characters", LONGEST_PATH);
        return root;
    }
    return changed(&(change){arena, value, origin, error}, root, path);
}
