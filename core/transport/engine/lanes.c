/* Cutting chains into segments, and loading items onto them. */
#include "internal/memory.h"
#include "transport/engine/belts.h"

_Static_assert(sizeof(bb_lane) <= BB_CACHE_LINE, "a lane fits one cache line");
_Static_assert(BB_LONGEST_RUN *BB_TILE_LENGTH <= BB_LONGEST_SEGMENT, "a run fits a segment");

static bool reserve_lanes(bb_belts *belts, size_t needed) {
    const bb_allocator *allocator = &belts->options.allocator;
    if (needed > belts->lane_capacity) {
        /* Spare room from the start spares the first edits the cost of moving every lane. */
        const size_t capacity = needed + needed / 4;
        char *block = bb_allocate(allocator, capacity + 1, BB_CACHE_LINE);
        bb_lane_extra *extras = bb_allocate(allocator, capacity, sizeof *extras);
        if (block == NULL || extras == NULL) {
            bb_release(allocator, block);
            bb_release(allocator, extras);
            return false;
        }
        void *lanes = block + (BB_CACHE_LINE - (uintptr_t)block % BB_CACHE_LINE);
        if (belts->lane_count > 0) {
            memcpy(lanes, belts->work.lanes, belts->lane_count * sizeof(bb_lane));
            memcpy(extras, belts->extras, belts->lane_count * sizeof *extras);
        }
        bb_release(allocator, belts->lane_block);
        bb_release(allocator, belts->extras);
        belts->lane_block = block;
        belts->work.lanes = lanes;
        belts->extras = extras;
        belts->lane_capacity = capacity;
    }
    belts->lane_count = needed;
    return true;
}

enum {
    LEAST_SLACK = 4 /* slots beyond the items that fit */
};

static int32_t items_that_fit(const bb_queue *queue, int32_t spacing) {
    return (queue->length - 1) / spacing + 1;
}

/* Walks a chain from its front, a segment at a time. */
typedef struct cutter {
    const bb_belts *belts;
    uint32_t lane;
    uint32_t run;  /* BB_NO_INDEX when done */
    int32_t tiles; /* of that run, that are already in segments */
} cutter;

static bb_segment cut_segment(cutter *cut) {
    const bb_run *runs = cut->belts->topology.runs;
    const bb_cut where = cut->belts->method->cut;
    const uint32_t speed = runs[cut->run].speed;
    bb_segment segment = {.queue = {.speed = (uint16_t)speed}};
    int32_t length = 0;
    do {
        const bb_run *run = &runs[cut->run];
        const int32_t tiles = where == BB_CUT_TILES ? 1 : run->tiles;
        length += tiles * run->tile_length[cut->lane];
        cut->tiles += tiles;
        segment.start = bb_run_tile_start(run, cut->lane, run->tiles - cut->tiles);
        if (cut->tiles == run->tiles) {
            cut->run = run->previous;
            cut->tiles = 0;
        }
    } while (where == BB_CUT_SPEEDS && cut->run != BB_NO_INDEX && runs[cut->run].speed == speed &&
             length + bb_run_length(&runs[cut->run], cut->lane) <= BB_LONGEST_SEGMENT);
    segment.queue.length = (uint16_t)length;
    /* The capacity is even, so that the timers after the slots are aligned. */
    const int32_t fit = items_that_fit(&segment.queue, cut->belts->work.spacing);
    segment.queue.capacity = (uint16_t)((fit + fit / 8 + LEAST_SLACK + 1) & ~1);
    return segment;
}

static uint32_t outlet_flags(const bb_topology *topology, const bb_chain *chain) {
    const int32_t onward = (chain->input != BB_NO_INDEX) + (chain->target != BB_NO_INDEX);
    const bool sink = chain->sink != BB_NO_INDEX;
    uint32_t flags = sink ? BB_LANE_SINK : 0;
    flags |= sink && topology->input.sinks[chain->sink].every > 1 ? BB_LANE_SLOW_SINK : 0;
    flags |= onward > 0 ? BB_LANE_LEADS_ON : 0;
    return flags | (onward + sink > 1 ? BB_LANE_SHARED_END : 0);
}

static uint32_t inlet_flags(const bb_topology *topology, const bb_chain *chain, bool jointed) {
    uint32_t flags = chain->landing_count > 0 ? BB_LANE_SIDE_LOADED | BB_LANE_FED : 0;
    flags |= chain->output_count > 0 || chain->from_splitter != BB_NO_INDEX ? BB_LANE_FED : 0;
    if (chain->source_count == 0) {
        return flags;
    }
    bool at_start = !jointed;
    for (uint32_t i = 0; i < chain->source_count; i++) {
        at_start = at_start && chain->sources[i].position == 0 && !chain->sources[i].mid_belt;
    }
    flags |= at_start ? BB_LANE_SOURCES_AT_START : 0;
    flags |= at_start && topology->input.sources[chain->sources[0].source].every == 1
                 ? BB_LANE_STEADY
                 : 0;
    return flags | BB_LANE_SOURCES;
}

static bool is_fed_midway(const bb_topology *topology, const bb_chain *chain, uint32_t flags) {
    bool midway = (flags & BB_LANE_SIDE_LOADED) != 0 ||
                  (flags & (BB_LANE_SOURCES | BB_LANE_SOURCES_AT_START)) == BB_LANE_SOURCES ||
                  ((flags & BB_LANE_JOINTED) != 0 && (flags & BB_LANE_FED) != 0);
    for (uint32_t i = 0; i < chain->output_count; i++) {
        midway = midway || topology->lane_ports[chain->outputs[i]].position != 0;
    }
    return midway;
}

static uint32_t flags_of(const bb_topology *topology, const bb_chain *chain, uint32_t segments) {
    const bool loop = chain->end == BB_END_LOOP;
    const bool jointed = loop || segments > 1;
    const uint32_t flags = (loop ? BB_LANE_LOOP : 0U) | (jointed ? BB_LANE_JOINTED : 0U) |
                           outlet_flags(topology, chain) | inlet_flags(topology, chain, jointed);
    return flags | (is_fed_midway(topology, chain, flags) ? BB_LANE_FED_MIDWAY : 0U);
}

static uint64_t *saved_tick(const bb_belts *belts, uint32_t chain, uint32_t number) {
    const bb_topology *topology = &belts->topology;
    const size_t source = topology->chains[chain].sources[number].source;
    return &belts->source_ticks[source * topology->input.lanes + bb_lane_of(topology, chain)];
}

static void start_timers(bb_belts *belts, uint32_t chain) {
    const bb_topology *topology = &belts->topology;
    bb_lane *lane = &belts->work.lanes[chain];
    for (uint32_t i = lane->timer_count; i-- > 0;) {
        const bb_source *source =
            &topology->input.sources[topology->chains[chain].sources[i].source];
        bb_lane_timers(lane)[i] =
            (bb_source_timer){*saved_tick(belts, chain, i), source->every, source->kind};
    }
}

/* Queues start at different slots, so that identical lines do not all rewind in one tick. */
static void give_slots(bb_queue *queue, bb_slot *slots, uint32_t chain, int32_t spacing) {
    const uint32_t ahead = chain % (uint32_t)(queue->capacity - items_that_fit(queue, spacing));
    queue->items = slots + ahead;
    queue->spare = (uint16_t)(queue->capacity - ahead);
}

/* Returns the bytes that follow the front segment's slots: see bb_lane_timers. */
static size_t bytes_for_sources(const bb_belts *belts, const bb_chain *chain) {
    const size_t extra = chain->source_count > 0 ? belts->method->bytes_after_timers : 0;
    return chain->source_count * sizeof(bb_source_timer) + extra;
}

/* One block holds the segments if the chain has joints, and then each segment's slots. */
static bool build_lane(bb_belts *belts, uint32_t number) {
    const bb_topology *topology = &belts->topology;
    const bb_chain *chain = &topology->chains[number];
    const cutter from_front = {belts, bb_lane_of(topology, number),
                               bb_path_of(topology, number)->last_run, 0};
    const uint16_t overhang = chain->sink != BB_NO_INDEX ? belts->method->slots_before_sink : 0;
    uint32_t count = 0;
    size_t slots = overhang + 1U; /* the slot after a queue's last may be read, and ignored */
    for (cutter cut = from_front; cut.run != BB_NO_INDEX; count++) {
        slots += cut_segment(&cut).queue.capacity;
    }
    const uint32_t flags = flags_of(topology, chain, count);
    const uint32_t listed = (flags & BB_LANE_JOINTED) != 0 ? count : 0;
    const size_t for_sources = bytes_for_sources(belts, chain);
    bb_segment *segments =
        bb_allocate(&belts->options.allocator, 1,
                    listed * sizeof(bb_segment) + slots * sizeof(bb_slot) + for_sources);
    if (segments == NULL) {
        return false;
    }
    cutter cut = from_front;
    bb_segment front = cut_segment(&cut);
    bb_slot *next = (void *)&segments[listed];
    front.queue.capacity = (uint16_t)(front.queue.capacity + overhang);
    give_slots(&front.queue, next, number, belts->work.spacing);
    next += front.queue.capacity + for_sources / sizeof(bb_slot);
    if (listed > 0) {
        segments[0] = front;
    }
    for (uint32_t i = 1; i < listed; i++) {
        segments[i] = cut_segment(&cut);
        give_slots(&segments[i].queue, next, number, belts->work.spacing);
        next += segments[i].queue.capacity;
    }
    belts->extras[number] = (bb_lane_extra){.segments = segments, .segment_count = count};
    belts->work.lanes[number] = (bb_lane){.front = front.queue,
                                          .departed = BB_NONE_DEPARTED,
                                          .timer_count = chain->source_count,
                                          .flags = (uint16_t)flags};
    start_timers(belts, number);
    return true;
}

bool bb_build_fresh_lanes(bb_belts *belts) {
    const bb_topology *topology = &belts->topology;
    bool ok = reserve_lanes(belts, bb_chain_limit(topology));
    for (size_t i = 0; i < topology->fresh.count * topology->input.lanes && ok; i++) {
        ok = build_lane(belts, bb_listed_chain(topology, &topology->fresh, i));
    }
    return ok;
}

void bb_settle_lane(bb_belts *belts, uint32_t chain) {
    if (belts->method->settle != NULL) {
        belts->method->settle(belts, chain);
    }
    const bb_lane *lane = &belts->work.lanes[chain];
    for (uint32_t i = 0; i < lane->timer_count; i++) {
        *saved_tick(belts, chain, i) = bb_lane_timers(lane)[i].next_tick;
    }
}

void bb_release_lane(bb_belts *belts, uint32_t chain) {
    bb_release(&belts->options.allocator, belts->extras[chain].segments);
    belts->extras[chain] = (bb_lane_extra){0};
    belts->work.lanes[chain] = (bb_lane){0};
}

/* Items a spacing apart fall in different slots, in order, so they need no sorting. Until the holes
 * are closed, a place of 0 is a hole and any other is one more than a position. */
void bb_load_item(bb_belts *belts, bb_place place, uint16_t kind) {
    const bb_track track = bb_track_of(&belts->work, place.chain);
    const uint32_t segment = bb_track_segment_at(&track, place.position);
    const bb_queue *queue = bb_track_queue(&track, segment);
    const int32_t position = (int32_t)(place.position - bb_track_start(&track, segment));
    queue->items[(queue->length - 1 - position) / track.spacing] =
        (bb_slot){(uint16_t)(position + 1), kind};
}

static void close_holes(bb_queue *queue) {
    uint16_t count = 0;
    for (uint32_t i = 0; i < queue->spare; i++) {
        const bb_slot slot = queue->items[i];
        if (slot.place != 0) {
            queue->items[count++] = (bb_slot){(uint16_t)(slot.place - 1), slot.kind};
        }
    }
    queue->count = count;
    queue->spare = (uint16_t)(queue->spare - count);
}

bool bb_finish_fresh_lanes(bb_belts *belts) {
    const bb_topology *topology = &belts->topology;
    for (size_t i = 0; i < topology->fresh.count * topology->input.lanes; i++) {
        const bb_track track =
            bb_track_of(&belts->work, bb_listed_chain(topology, &topology->fresh, i));
        for (uint32_t segment = 0; segment < track.count; segment++) {
            close_holes(bb_track_queue(&track, segment));
            belts->method->adopt(bb_track_queue(&track, segment), track.spacing);
        }
    }
    return belts->method->on_chains_built(belts);
}
