/* The algorithm `gap`, with one fault each in its answers to a game's own calls. */
#include <beltbench/factory.h>
#include <beltbench/plugin.h>

static const bb_algorithm *gap;
static bb_algorithm sound, no_calls, blind, shut, wrong_lane, short_reach, wrong_peek, wrong_place;

static bb_status pick_nothing(void *state, const bb_reach *reach, bool removes, bb_item *item) {
    (void)state, (void)reach, (void)removes, (void)item;
    return BB_BLOCKED;
}

static bb_status insert_nothing(void *state, bb_item *item) {
    (void)state, (void)item;
    return BB_BLOCKED;
}

static bb_status pick_either_lane(void *state, const bb_reach *reach, bool removes, bb_item *item) {
    bb_reach wider = *reach;
    wider.lane = BB_CENTER;
    return gap->pick(state, &wider, removes, item);
}

static bb_status pick_nearer(void *state, const bb_reach *reach, bool removes, bb_item *item) {
    bb_reach shorter = *reach;
    shorter.radius--;
    return gap->pick(state, &shorter, removes, item);
}

static bb_status misreport_peek(void *state, const bb_reach *reach, bool removes, bb_item *item) {
    const bb_status status = gap->pick(state, reach, removes, item);
    item->offset += !removes;
    return status;
}

static bb_status misreport_insert(void *state, bb_item *item) {
    const bb_status status = gap->insert(state, item);
    item->offset++;
    return status;
}

static bb_algorithm *copy_gap(bb_algorithm *copy, const char *name) {
    *copy = *gap;
    copy->name = name;
    return copy;
}

__attribute__((constructor)) static void make_algorithms(void) {
    gap = bb_find_algorithm(BB_TRANSPORT, "gap", NULL);
    copy_gap(&sound, "sound");
    copy_gap(&no_calls, "no_calls")->pick = NULL;
    copy_gap(&blind, "blind")->pick = pick_nothing;
    copy_gap(&shut, "shut")->insert = insert_nothing;
    copy_gap(&wrong_lane, "wrong_lane")->pick = pick_either_lane;
    copy_gap(&short_reach, "short_reach")->pick = pick_nearer;
    copy_gap(&wrong_peek, "wrong_peek")->pick = misreport_peek;
    copy_gap(&wrong_place, "wrong_place")->insert = misreport_insert;
}

BB_PLUGIN(&sound, &no_calls, &blind, &shut, &wrong_lane, &short_reach, &wrong_peek, &wrong_place)
