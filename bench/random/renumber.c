/* Bodies are numbered by their place in `bodies`, so shrinking that list must renumber `changes`.
 */
#include "random/shrink_steps.h"

#include "scenario/changes.h"

const node *without_numbers(arena *arena, const node *world, int64_t first, int64_t end) {
    const node *changes = child(world, "changes");
    if (changes == NULL) {
        return world;
    }
    node *kept = node_new(arena, NODE_LIST, changes->place);
    for (size_t i = 0; i < changes->count; i++) {
        const node *change = changes->children[i];
        const int64_t number = read_changed_number(change, &(error){0});
        if (number >= end) {
            const char *lower = arena_format(arena, "%lld", (long long)(number - (end - first)));
            change = node_with_key(arena, change, "body", node_scalar(arena, lower, change->place));
        }
        if (number < first || number >= end) {
            node_add(arena, kept, NULL, change);
        }
    }
    size_t index = 0;
    while (world->children[index] != changes) {
        index++;
    }
    /* The list keeps its place even if it is empty, so that paths into the world still hold. */
    return node_with_child(arena, world, index, kept);
}

/* Returns the lowest number from `from` on that a change names, or INT64_MAX. */
static int64_t next_changed_number(const node *world, int64_t from) {
    const node *changes = child(world, "changes");
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; changes != NULL && i < changes->count; i++) {
        const int64_t number = read_changed_number(changes->children[i], &(error){0});
        lowest = number >= from ? bb_min(lowest, number) : lowest;
    }
    return lowest;
}

static bool try_without(shrinker *shrinker, int64_t first, int64_t end) {
    return try_replacement(shrinker, &(node_path){0},
                           without_numbers(shrinker->arena, shrinker->world, first, end));
}

void drop_added_numbers(shrinker *shrinker) {
    const node *bodies = child(shrinker->world, "bodies");
    int64_t first = bodies != NULL ? (int64_t)bodies->count : 0;
    for (int64_t named = 0; (named = next_changed_number(shrinker->world, first)) < INT64_MAX;) {
        if (!try_without(shrinker, first, named + 1)) {
            first = (named > first && try_without(shrinker, first, named) ? first : named) + 1;
        }
    }
}
