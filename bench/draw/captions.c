/* The caption that says what the search for faults found. */
#include "draw/fault_search.h"

static bool is_judged_loosely(const picture_request *request) {
    return has_tolerance(request->candidates[request->candidate_count - 1].tolerance);
}

static const char *how_far(const picture_request *request, const fault_search *search,
                           arena *arena) {
    if (request->log != NULL || request->scenario->ticks_alike) {
        return "";
    }
    return arena_format(arena, " up to tick %u%s", search->last_tick,
                        search->out_of_time ? ", where the search ran out of time (--timeout)"
                                            : "");
}

static const char *describe_chosen(const picture_request *request, const chosen_fault *chosen,
                                   const char *name, arena *arena) {
    const bool trusted =
        request->candidates[0].algorithm->promise == BB_EXACT || is_judged_loosely(request);
    if (chosen->number == 1) {
        return arena_format(arena, "First %s of %s: %s.", trusted ? "fault" : "difference", name,
                            chosen->description);
    }
    const char *kind = rank_name(request->scenario->problem, chosen->rank);
    const bool by_default = request->fault_number == 0 && request->fault_kind == NULL;
    return arena_format(arena, "%s %s of %s%s: %s.", trusted ? "Fault" : "Difference",
                        format_grouped((int64_t)chosen->number).text, name,
                        by_default ? arena_format(arena, ", the first of the worst kind (%s)", kind)
                                   : "",
                        chosen->description);
}

const char *describe_search(const picture_request *request, const fault_search *search,
                            arena *arena) {
    const char *name = judged_name(request);
    const char *extent = how_far(request, search, arena);
    if (search->chosen.number > 0) {
        return describe_chosen(request, &search->chosen, name, arena);
    }
    if (search->faults == 0) {
        return request->map || is_judged_loosely(request)
                   ? arena_format(arena, "No fault of %s was found%s.", name, extent)
                   : arena_format(arena, "The two agree%s.", extent);
    }
    const int64_t unplaced = (int64_t)search->map.unplaced;
    return arena_format(arena, "%s fault%s of %s%s%s.",
                        format_grouped((int64_t)search->faults).text,
                        search->faults == 1 ? "" : "s", name, extent,
                        unplaced > 0 ? arena_format(arena, "; %s without a place to mark",
                                                    format_grouped(unplaced).text)
                                     : "");
}
