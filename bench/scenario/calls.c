/* The calls look for an item at one place after another, take the first that they see, and offer it
 * at the following places until one has room. So each answer decides the next call, and a wrong one
 * shows in the items that are judged after the tick. */
#include "scenario/calls.h"

enum {
    CALLS_A_MOVE = 3,
    MOST_READS = 16, /* a tick, since one may cost a look at every item */
    MOST_ON_A_TILE = 1024,
};

typedef struct caller {
    bb_simulation *simulation;
    call_report *report;
    bb_item item; /* the last that was seen */
    bool holds_item;
    int32_t reads_left;
} caller;

static void expect_item(const caller *self, bb_status status, const bb_item *got,
                        const char *fault) {
    if (self->report->fault == NULL &&
        (status != BB_OK || memcmp(got, &self->item, sizeof *got) != 0)) {
        self->report->fault = fault;
        self->report->at = self->item;
    }
}

static bb_status take_seen_item(caller *self, bb_reach reach) {
    reach.kind = self->item.kind;
    reach.has_kind = true;
    bb_item taken = {0};
    const bb_status status = bb_take_near(self->simulation, &reach, &taken);
    self->holds_item = status == BB_OK;
    if (self->report != NULL) {
        self->report->gain -= self->holds_item;
        expect_item(self, status, &taken, "was shown by bb_peek, but not given by bb_take_near");
    }
    return status;
}

/* An item may have been put underground, where bb_peek does not see it. A read does. */
static void check_inserted_item(const caller *self) {
    bb_item items[MOST_ON_A_TILE];
    bb_answers answers = {.records = items, .capacity = MOST_ON_A_TILE};
    bb_status status =
        bb_read(self->simulation, &(bb_area){self->item.x, self->item.y, 1, 1}, &answers);
    size_t i = 0;
    while (i < answers.count && memcmp(&items[i], &self->item, sizeof *items) != 0) {
        i++;
    }
    status = i < answers.count ? status : BB_BLOCKED;
    expect_item(self, status, &self->item, "is not where bb_insert said that it went");
}

static bb_status offer_item(caller *self, const bb_reach *place) {
    bb_item item = {place->x, place->y, place->offset, place->lane, self->item.kind};
    const bb_status status = bb_insert(self->simulation, &item);
    if (status == BB_OK) {
        self->item = item;
        self->holds_item = false;
    }
    if (status == BB_OK && self->report != NULL) {
        self->report->gain++;
        if (self->reads_left-- > 0) {
            check_inserted_item(self);
        }
    }
    return status;
}

bb_status make_calls(const call_plan *plan, bb_simulation *simulation, call_report *report) {
    const bb_reach *places = places_after(plan, bb_tick(simulation));
    caller self = {simulation, report, .reads_left = MOST_READS};
    for (uint32_t i = 0; i < plan->count; i++) {
        bb_status status = BB_OK;
        if (self.holds_item) {
            status = offer_item(&self, &places[i]);
        } else {
            status = bb_peek(simulation, &places[i], &self.item);
            if (status == BB_OK && plan->count - i >= CALLS_A_MOVE) {
                status = take_seen_item(&self, places[i++]);
            }
        }
        /* A place is on no lane while an edit has removed its tile. */
        if (status != BB_OK && status != BB_BLOCKED && status != BB_BAD_INPUT) {
            return status;
        }
    }
    return BB_OK;
}
