#include "pairs/sorted/plan.h"

#include "internal/memory.h"

/* Rough costs, in units of testing one entry. */
enum {
    ROW_COST = 6,
    SORT_COST = 2,
};

static bool layers_meet(bb_layers a, bb_layers b) {
    return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

static double cost_of(const bb_group *from, const bb_group *in) {
    const bb_strip_layout layout = bb_choose_strips(&in->list);
    const double count = from->list.count;
    const double rows = 1 + (double)(from->list.height_sum >> layout.row_shift) / count;
    const int64_t width = from->list.width_sum / from->list.count + in->list.widest;
    const double each = rows * (double)(ROW_COST + (width >> layout.column_shift));
    /* The strips of a still group are sorted once, and then serve for many ticks. */
    const double sorting = in->sorted || in->still ? 0 : (double)in->list.count * SORT_COST;
    return count * (each < in->list.count + ROW_COST ? each : in->list.count + ROW_COST) + sorting;
}

static bool add_job(bb_plan *plan, bb_groups *groups, bb_group *a, bb_group *b) {
    if (a->list.count == 0 || b->list.count == 0 || !layers_meet(a->in_any, b->in_any) ||
        (a->still && b->still && !groups->still_changed)) {
        return true;
    }
    bb_group *in = a == b || cost_of(a, b) <= cost_of(b, a) ? b : a;
    const bb_group *from = in == b ? a : b;
    if (!bb_reserve(&groups->allocator, &plan->jobs, &plan->capacity, plan->count + 1,
                    sizeof *plan->jobs)) {
        return false;
    }
    plan->jobs[plan->count++] = (bb_lookup_job){from, in, !layers_meet(a->in_all, b->in_all)};
    plan->box_count += from->list.count;
    in->sorted =
        in->sorted || bb_sort_into_strips(&in->strips, &in->list, groups->path, &groups->allocator);
    return in->sorted;
}

bool bb_make_plan(bb_plan *plan, bb_groups *groups) {
    plan->count = plan->box_count = 0;
    bool done = true;
    /* Groups that meet themselves come first, since their strips are then free for the other jobs.
     */
    for (size_t i = 0; done && i < groups->count; i++) {
        done = add_job(plan, groups, &groups->all[i], &groups->all[i]);
    }
    for (size_t i = 0; done && i < groups->count; i++) {
        for (size_t j = 0; done && j < i; j++) {
            done = add_job(plan, groups, &groups->all[i], &groups->all[j]);
        }
    }
    return done;
}
