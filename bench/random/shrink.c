#include "random/shrink_steps.h"

#include "util/child.h"
#include "util/clock.h"
#include "util/words.h"

#include <string.h>

const node *value_at(const shrinker *shrinker, const node_path *path) {
    return path->parent != NULL ? value_at(shrinker, path->parent)->children[path->index]
                                : shrinker->world;
}

static bool must_stop(const shrinker *shrinker) {
    return was_interrupted() || now_ns() > shrinker->deadline_ns;
}

bool try_replacement(shrinker *shrinker, const node_path *path, const node *replacement) {
    if (must_stop(shrinker)) {
        return false;
    }
    for (; path->parent != NULL; path = path->parent) {
        replacement = node_with_child(shrinker->arena, value_at(shrinker, path->parent),
                                      path->index, replacement);
    }
    if (!shrinker->still_fails(shrinker->context, replacement)) {
        return false;
    }
    shrinker->world = replacement;
    shrinker->kept++;
    return true;
}

static const node *without_entries(arena *arena, const node *list, size_t first, size_t count) {
    node *copy = node_new(arena, NODE_LIST, list->place);
    copy->key = list->key;
    for (size_t i = 0; i < list->count; i++) {
        if (i < first || i >= first + count) {
            node_add(arena, copy, NULL, list->children[i]);
        }
    }
    return copy;
}

static bool try_without_entries(shrinker *shrinker, const node_path *path, size_t first,
                                size_t count) {
    arena *arena = shrinker->arena;
    const node *list = value_at(shrinker, path);
    const node *shorter = without_entries(arena, list, first, count);
    if (list != child(shrinker->world, "bodies")) {
        return try_replacement(shrinker, path, shorter);
    }
    const node *world = node_with_child(arena, shrinker->world, path->index, shorter);
    const size_t end = first + list->count - shorter->count;
    return try_replacement(shrinker, path->parent,
                           without_numbers(arena, world, (int64_t)first, (int64_t)end));
}

/* Drops halves first, then quarters and so on, so that a long list needs few tries. */
static void drop_entries(shrinker *shrinker, const node_path *path) {
    for (size_t run = value_at(shrinker, path)->count; run > 1;) {
        run = (run + 1) / 2;
        for (size_t first = 0; first < value_at(shrinker, path)->count;) {
            if (!try_without_entries(shrinker, path, first, run)) {
                first += run;
            }
        }
    }
}

static void drop_keys(shrinker *shrinker, const node_path *path) {
    for (size_t i = value_at(shrinker, path)->count; i > 0; i--) {
        const node *map = value_at(shrinker, path);
        /* Without `ticks` a run would be longer, not shorter. */
        if (path->parent != NULL || strcmp(map->children[i - 1]->key, "ticks") != 0) {
            try_replacement(shrinker, path, node_with_child(shrinker->arena, map, i - 1, NULL));
        }
    }
}

static void drop_parts(shrinker *shrinker, const node_path *path) {
    const node *value = value_at(shrinker, path);
    if (value->kind == NODE_MAP) {
        drop_keys(shrinker, path);
    } else if (value->kind == NODE_LIST && word_index(CELL_KEYS, value->key) < 0) {
        drop_entries(shrinker, path);
    }
}

static void simplify_value(shrinker *shrinker, const node_path *path) {
    const node *value = value_at(shrinker, path);
    if (value->kind == NODE_SCALAR && value->style == STYLE_LITERAL) {
        simplify_picture(shrinker, path);
    } else if (value->kind == NODE_SCALAR) {
        simplify_number(shrinker, path);
    }
}

static void lower_ticks(shrinker *shrinker, const node_path *path) {
    if (strcmp(value_at(shrinker, path)->key, "ticks") == 0) {
        simplify_value(shrinker, path);
    }
}

typedef void (*shrinking_step)(shrinker *shrinker, const node_path *path);

/* Applies the step to every node that is `depth` below `here`, and returns whether there is any. */
static bool visit_depth(shrinker *shrinker, const node_path *here, size_t depth,
                        shrinking_step step) {
    if (depth == 0) {
        step(shrinker, here);
        return true;
    }
    bool any = false;
    for (size_t i = 0; i < value_at(shrinker, here)->count; i++) {
        any |= visit_depth(shrinker, &(node_path){here, i}, depth - 1, step);
    }
    return any;
}

/* Works from the top down, so that no time goes into the details of what can be dropped whole. */
static void visit_all(shrinker *shrinker, shrinking_step step) {
    for (size_t depth = 0; visit_depth(shrinker, &(node_path){0}, depth, step); depth++) {
    }
}

const node *shrink_world(arena *arena, const node *world, shrink_depth depth,
                         failure_test still_fails, void *context, double seconds) {
    shrinker self = {.arena = arena,
                     .world = world,
                     .still_fails = still_fails,
                     .context = context,
                     .deadline_ns = now_ns() + (int64_t)(seconds * NS_PER_SECOND)};
    uint64_t kept_before = 0;
    do {
        kept_before = self.kept;
        visit_depth(&self, &(node_path){0}, 1, lower_ticks);
        visit_depth(&self, &(node_path){0}, 1, drop_parts);
        /* Tiles can go only once what stands on them has, so the outer lists get another turn. */
        if (self.kept == kept_before && depth == SHRINK_FULLY) {
            drop_added_numbers(&self);
            visit_all(&self, drop_parts);
            shift_cells(&self);
            visit_all(&self, simplify_value);
        }
    } while (self.kept > kept_before && !must_stop(&self));
    return self.world;
}
