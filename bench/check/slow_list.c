#include "check/slow_list.h"

#include "yaml/fields.h"

#include <math.h>
#include <stdlib.h>

typedef struct slow_entry {
    candidate candidate;
    sweep_position from;
} slow_entry;

void slow_list_move_to(slow_list *list, const sweep *sweep, size_t set) {
    list->here = (sweep_position){.size = NAN, .set = set};
    if (sweep->vary->count > 0) {
        error not_a_number = {0};
        const double size = as_real(&not_a_number, sweep_value(sweep, set, 0), 0, -1e18, 1e18);
        list->here.size = failed(&not_a_number) ? NAN : size;
        list->here.series = set % (sweep_set_count(sweep) / sweep->vary->children[0]->count);
    }
}

void slow_list_add(slow_list *list, const candidate *candidate) {
    if (list != NULL) {
        list->entries =
            must_reserve(list->entries, &list->capacity, list->count + 1, sizeof(slow_entry));
        list->entries[list->count++] = (slow_entry){*candidate, list->here};
    }
}

bool slow_list_has(const slow_list *list, const candidate *candidate) {
    for (size_t i = 0; list != NULL && i < list->count; i++) {
        const sweep_position *from = &list->entries[i].from;
        const bool covers = from->set == list->here.set ||
                            (from->series == list->here.series && list->here.size >= from->size);
        if (covers && strcmp(list->entries[i].candidate.name, candidate->name) == 0) {
            return true;
        }
    }
    return false;
}

void slow_list_free(slow_list *list) {
    free(list->entries);
    *list = (slow_list){0};
}
