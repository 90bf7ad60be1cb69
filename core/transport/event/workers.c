/* Dividing chains among workers, one for each thread. Chains linked by a side-load, a splitter or a
 * building go to one thread, so threads wait for each other only to let arms act, and cannot affect
 * the answer. */
#include "internal/memory.h"
#include "transport/event/timetable.h"

static bool add_link(bb_belts *belts, uint32_t chain) {
    return chain == BB_NO_INDEX ||
           bb_numbers_add(&belts->options.allocator, &timetable_of(belts)->linked, chain);
}

static bool link_splitter(bb_belts *belts, uint32_t number, uint32_t lane) {
    const bb_topology *topology = &belts->topology;
    bool ok = true;
    for (uint32_t side = 0; side < 2 && number != BB_NO_INDEX; side++) {
        const bb_splitter *splitter = &topology->splitters[number];
        ok = ok && add_link(belts, splitter->inputs[side] + lane) &&
             add_link(belts, splitter->outputs[side] + lane);
    }
    return ok;
}

static bool link_building_at(bb_belts *belts, uint32_t lane_port) {
    if (lane_port == BB_NO_INDEX) {
        return true;
    }
    const bb_topology *topology = &belts->topology;
    const bb_port_range range = topology->port_ranges[topology->lane_ports[lane_port].building];
    bool ok = true;
    for (uint32_t i = 0; i < (uint32_t)range.inputs + range.outputs && ok; i++) {
        ok = add_link(belts, topology->lane_ports[range.first + i].chain);
    }
    return ok;
}

/* Lists in `linked` the chains that this one can exchange items with. */
static bool list_links(bb_belts *belts, uint32_t number) {
    const bb_chain *chain = &belts->topology.chains[number];
    const uint32_t lane = bb_lane_of(&belts->topology, number);
    timetable_of(belts)->linked.count = 0;
    bool ok = link_splitter(belts, chain->from_splitter, lane) &&
              link_building_at(belts, chain->input) &&
              (chain->end == BB_END_SPLITTER ? link_splitter(belts, chain->target, lane)
                                             : add_link(belts, chain->target));
    /* Either lane of a path may wake its arms. */
    if (belts->topology.input.lanes == 2 &&
        bb_path_of(&belts->topology, number)->station != BB_NO_INDEX) {
        ok = ok && add_link(belts, number ^ 1U);
    }
    for (uint32_t i = 0; i < chain->landing_count && ok; i++) {
        ok = add_link(belts, chain->landings[i].feeders[0]) &&
             add_link(belts, chain->landings[i].feeders[1]);
    }
    for (uint32_t i = 0; i < chain->output_count && ok; i++) {
        ok = link_building_at(belts, chain->outputs[i]);
    }
    return ok;
}

static void claim_alarm(bb_alarm *alarm, uint8_t owner) {
    if (alarm->owner != owner) {
        *alarm = (bb_alarm){.owner = owner};
    }
}

static bool claim(bb_belts *belts, uint32_t number, uint8_t owner) {
    const bb_topology *topology = &belts->topology;
    const bb_chain *chain = &topology->chains[number];
    bb_timetable *timetable = timetable_of(belts);
    bb_lane *lane = &belts->work.lanes[number];
    if (!has_flag(lane, BB_EVENT_HAS_OWNER)) {
        event_lane(lane)->clock = belts->work.tick; /* The chain was built just now. */
    }
    set_flag(lane, BB_EVENT_HAS_OWNER, true);
    event_lane(lane)->owner = owner;
    memset(event_lane(lane)->alarms, 0, sizeof event_lane(lane)->alarms);

    const uint32_t side = bb_lane_of(topology, number);
    if (chain->end == BB_END_SPLITTER) {
        claim_alarm(bb_splitter_alarm(&topology->splitters[chain->target], side), owner);
    }
    if (chain->input != BB_NO_INDEX) {
        claim_alarm(&timetable->building_alarms[topology->lane_ports[chain->input].building],
                    owner);
    }
    for (uint32_t i = 0; i < chain->output_count; i++) {
        claim_alarm(&timetable->building_alarms[topology->lane_ports[chain->outputs[i]].building],
                    owner);
    }
    return bb_numbers_add(&belts->options.allocator, &timetable->claimed, number);
}

static bool is_owned(const bb_belts *belts, uint32_t chain) {
    return has_flag(&belts->work.lanes[chain], BB_EVENT_HAS_OWNER);
}

/* Claims a chain and all that it reaches without passing one that the owner already has. */
static bool flood(bb_belts *belts, uint32_t first, uint8_t owner) {
    bb_timetable *timetable = timetable_of(belts);
    size_t next = timetable->claimed.count;
    bool ok = claim(belts, first, owner);
    for (; next < timetable->claimed.count && ok && timetable->worker_count > 1; next++) {
        ok = list_links(belts, timetable->claimed.values[next]);
        for (size_t i = 0; i < timetable->linked.count && ok; i++) {
            const uint32_t other = timetable->linked.values[i];
            if (!is_owned(belts, other) || event_lane(&belts->work.lanes[other])->owner != owner) {
                ok = claim(belts, other, owner);
            }
        }
    }
    return ok;
}

static bool join_owned_neighbour(bb_belts *belts, uint32_t chain) {
    const bb_numbers *linked = &timetable_of(belts)->linked;
    if (!list_links(belts, chain)) {
        return false;
    }
    for (size_t i = 0; i < linked->count; i++) {
        if (is_owned(belts, linked->values[i])) {
            return flood(belts, chain, event_lane(&belts->work.lanes[linked->values[i]])->owner);
        }
    }
    return true;
}

bool bb_assign_fresh_chains(bb_belts *belts) {
    const bb_topology *topology = &belts->topology;
    bb_timetable *timetable = timetable_of(belts);
    const size_t fresh = topology->fresh.count * topology->input.lanes;
    const bool all_fresh = fresh == belts->lane_count;
    timetable->claimed.count = 0;
    bool ok = true;
    for (size_t i = 0; i < fresh && ok && timetable->worker_count > 1 && !all_fresh; i++) {
        const uint32_t chain = bb_listed_chain(topology, &topology->fresh, i);
        ok = is_owned(belts, chain) || join_owned_neighbour(belts, chain);
    }
    /* The rest are dealt out in order, which gives each worker about as many chains. */
    for (size_t i = 0; i < fresh && ok; i++) {
        const uint32_t chain = bb_listed_chain(topology, &topology->fresh, i);
        const size_t progress = all_fresh ? timetable->claimed.count : chain;
        ok = is_owned(belts, chain) ||
             flood(belts, chain, (uint8_t)(progress * timetable->worker_count / belts->lane_count));
    }
    return ok;
}
