/* Puts a C port under beltbench, as a plug-in named `port-segment` or, with -DGAP, `port-gap`:
 *
 *     cc -O2 -shared -fPIC -I INCLUDE_DIR driver.c -o segment.so
 *     beltbench run transport/lines --plugin segment.so -a segment,port-segment
 */
#ifdef GAP
#include "gap.h"
#define NAME "port-gap"
#else
#include "segment.h"
#define NAME "port-segment"
#endif

#include "layout.h"

#include <beltbench/plugin.h>

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    (void)options;
    *state = checked(malloc(sizeof(layout)));
    build_layout(*state, world);
    return BB_OK;
}

static bb_status step_ticks(void *state, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        step(&((layout *)state)->net);
    }
    return BB_OK;
}

typedef struct reader {
    const layout *layout;
    const bb_area *area;
    bb_answers *answers;
    const chain *chain; /* the last item's chain, and its belt */
    const belt *belt;
} reader;

/* Items come front first, so each one's belt is found by going back from the last one's. */
static void add_answer(void *context, const chain *c, int64_t place, uint16_t kind) {
    reader *self = context;
    const size_t index = (size_t)(c - self->layout->net.chains);
    const int lane = (int)(index % self->layout->input.lanes);
    const belt *b = self->chain == c ? self->belt : self->layout->first_belts[index];
    while (place >= b->starts[lane] + lane_length(self->layout, b, lane)) {
        b = b->next;
    }
    while (place < b->starts[lane]) {
        b = b->previous;
    }
    self->chain = c;
    self->belt = b;
    const bb_item item = {b->tile->x, b->tile->y, (int32_t)(place - b->starts[lane]),
                          (uint16_t)(self->layout->input.lanes == 1 ? BB_CENTER : BB_LEFT + lane),
                          kind};
    const bb_area *area = self->area;
    if (area == NULL || (item.x >= area->x && item.x - area->x < area->w && item.y >= area->y &&
                         item.y - area->y < area->h)) {
        bb_answers_add(self->answers, &item, sizeof item);
    }
}

/* A screenful costs as much as everything here. A game would visit only the chains on screen. */
static bb_status read_items(const void *state, const bb_area *area, bb_answers *answers) {
    reader self = {.layout = state, .area = area, .answers = answers};
    each_item(&self.layout->net, add_answer, &self);
    return BB_OK;
}

static void destroy(void *state) {
    free_layout(state);
    free(state);
}

static const bb_algorithm port = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_TRANSPORT,
    .promise = BB_EXACT,
    .features = BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_TWO_LANES | BB_FEATURE_CURVES |
                BB_FEATURE_LOOPS | BB_FEATURE_SIDE_LOADS,
    .name = NAME,
    .summary = "the short port, for belts of one speed",
    .create = create,
    .step = step_ticks,
    .read = read_items,
    .destroy = destroy,
};

BB_PLUGIN(&port)
