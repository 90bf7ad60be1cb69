#include "draw/frames.h"

#include "draw/fault_search.h"
#include "internal/geometry.h"
#include "util/number.h"

#include <stdlib.h>

enum {
    MAX_TOTAL_MARKS = 1000000,
    MOST_KINDS_IN_LEGEND = 8,
    SEARCH_SHARE_OF_TIME = 6, /* one part in this many */
};

/* When frames divide up one tick, this share of them move, and the rest pause on its end. */
#define MOVING_SHARE (2.0 / 3)

typedef struct frame_builder {
    const picture_request *request;
    const painter *painter;
    frame_set *set;
    drawing drawing;
    void *cache;
    live_world live;
    fault_search search;
} frame_builder;

static bool ticks_alike(const frame_builder *builder) {
    return builder->request->scenario->ticks_alike;
}

static uint32_t ticks_spanned(const picture_request *request) {
    return (request->frames - 1) * request->every;
}

/* A map or a log has one panel, which shows the level without the scenario's objects. */
static bool is_level_only(const picture_request *request) {
    return request->map || request->log != NULL;
}

static paint_context context_at(frame_builder *builder, uint32_t tick, size_t panel) {
    static const answer_set none = {0};
    const picture_request *request = builder->request;
    const answer_set *answers = builder->drawing.answers;
    /* Under a tolerance or the laws, an answer that differs need not be wrong. */
    const bool loose = has_tolerance(request->candidates[panel].tolerance);
    return (paint_context){.scenario = scenario_at(&builder->live, request->scenario, tick),
                           .cache = builder->cache,
                           .error = builder->drawing.error,
                           .medium = request->medium,
                           .tick = tick,
                           .progress = 1,
                           .simulation =
                               is_level_only(request) ? NULL : builder->drawing.simulations[panel],
                           .answers = is_level_only(request) ? &none : &answers[panel],
                           .expected = panel > 0 && !loose ? &answers[0] : NULL,
                           .fault = &builder->search.chosen.site,
                           .shows_breach = panel > 0 && loose,
                           .level_only = is_level_only(request)};
}

static void add_caption(frame_set *set, const char *caption) {
    set->captions[set->caption_count++] = caption;
}

static void search_for_faults(frame_builder *builder) {
    const picture_request *request = builder->request;
    frame_set *set = builder->set;
    const int64_t last =
        bb_max(total_ticks(request->scenario), request->tick + ticks_spanned(request));
    search_faults(&builder->search, &builder->drawing, ticks_alike(builder) ? 1 : (uint32_t)last,
                  seconds_left(request) / (request->map ? 2 : SEARCH_SHARE_OF_TIME));
    set->has_fault = builder->search.faults > 0;
    add_caption(set, describe_search(request, &builder->search, &set->arena));
}

/* An animation leads up to its fault, or else ends where the scenario or the search did. */
static uint32_t first_tick(const frame_builder *builder) {
    const picture_request *request = builder->request;
    if (ticks_alike(builder)) {
        return request->has_tick && request->tick == 0 && request->frames == 1 ? 0 : 1;
    }
    if (request->has_tick) {
        return request->tick;
    }
    const fault_search *search = &builder->search;
    uint32_t last = search->out_of_time ? search->last_tick : total_ticks(request->scenario);
    uint32_t lead = ticks_spanned(request);
    if (search->chosen.number > 0) {
        last = search->chosen.tick;
        lead = request->frames / 4 * request->every;
    }
    return last > lead ? last - lead : 0;
}

static void set_window(frame_builder *builder, uint32_t tick) {
    frame_set *set = builder->set;
    const paint_context now = context_at(builder, tick, 0);
    world_bounds bounds = builder->painter->measure(&now);
    const rect context = builder->search.chosen.site.context;
    bounds.subject = is_empty(context) ? bounds.subject : context;
    set->typical_size = bounds.typical_size;
    set->window = builder->request->window;
    if (is_empty(set->window) && builder->request->map) {
        set->window = rounded_out(joined(bounds.extent, builder->search.map.extent));
    } else if (is_empty(set->window)) {
        set->window = choose_window(&bounds, builder->request->medium, set->panel_count);
    }
    const rect all = rounded_out(bounds.extent);
    const rect seen = set->window;
    if (!holds(grown(seen, 0.5), top_left(all)) || !holds(grown(seen, 0.5), bottom_right(all))) {
        add_caption(set,
                    arena_format(&set->arena,
                                 "This is --window %.0f,%.0f,%.0f,%.0f of a world of %.0f by %.0f "
                                 "%s from %.0f,%.0f.",
                                 seen.x, seen.y, seen.w, seen.h, all.w, all.h,
                                 set->tiled ? "tiles" : "pixels", all.x, all.y));
    }
}

static void add_to_legend(frame_set *set, const mark *mark) {
    size_t position = 0;
    size_t alike = 0;
    for (size_t i = 0; i < set->legend_count; i++) {
        const struct mark *entry = &set->legend[i];
        if (entry->role == mark->role && entry->words == mark->words) {
            return;
        }
        alike += entry->role == mark->role;
        position += entry->role->layer <= mark->role->layer;
    }
    if (set->legend_count < MAX_LEGEND_ENTRIES && alike < MOST_KINDS_IN_LEGEND) {
        memmove(&set->legend[position + 1], &set->legend[position],
                (set->legend_count++ - position) * sizeof *mark);
        set->legend[position] = *mark;
    }
}

static void paint_logged_move(scene *scene, const scenario *scenario, const move *move) {
    const rect start = box_as_rect(scenario, move->start);
    const rect target = box_as_rect(scenario, shifted_box(move->start, move->wanted));
    const rect end = box_as_rect(scenario, shifted_box(move->start, move->made));
    draw_line(scene, &aim_style, centre_of(start), centre_of(target));
    draw_line(scene, &path_style, centre_of(start), centre_of(end));
    draw_area(scene, &start_style, start);
    draw_area(scene, &wrong_body_style, end);
}

static void paint_faults(frame_builder *builder, const paint_context *now, scene *scene) {
    const chosen_fault *chosen = &builder->search.chosen;
    if (builder->request->map) {
        mark kinds[RANK_COUNT];
        const size_t count =
            paint_fault_map(scene, &builder->search.map, now->scenario->problem, kinds);
        for (size_t i = 0; i < count; i++) {
            add_to_legend(builder->set, &kinds[i]);
        }
    } else if (builder->request->log != NULL && chosen->number > 0) {
        paint_logged_move(scene, now->scenario, &chosen->move);
    }
    if (!is_empty(chosen->site.spot) && now->tick >= chosen->tick && now->progress == 1) {
        mark ring = area_mark(&fault_style, chosen->site.spot);
        ring.words = chosen->number > 1 ? "the fault" : NULL;
        draw(scene, ring);
    }
}

static void paint_panel(frame_builder *builder, const paint_context *now, scene *scene) {
    scene->window = builder->set->window;
    builder->painter->paint(scene, now);
    paint_faults(builder, now, scene);
    for (size_t i = 0; i < scene->count; i++) {
        if (style_of(&scene->marks[i]).name != NULL) {
            add_to_legend(builder->set, &scene->marks[i]);
        }
    }
}

static const char *title_of(const frame_builder *builder, const paint_context *now) {
    const scenario *scenario = now->scenario;
    arena *arena = &builder->set->arena;
    const char *moment = ticks_alike(builder) && builder->request->frames > 1
                             ? arena_format(arena, ", t = %.2f", now->progress)
                             : arena_format(arena, ", tick %u", now->tick);
    if (now->level_only) {
        moment = builder->request->map ? ", map of faults" : "";
    }
    return arena_format(arena, "%s%s%s%s", scenario->name, scenario->params[0] != '\0' ? ", " : "",
                        scenario->params, moment);
}

/* Paints one frame, and returns how many marks it has. If every tick of the problem is the same,
 * the frames divide up one tick. */
static size_t paint_frame(frame_builder *builder, uint32_t first, uint32_t index) {
    const picture_request *request = builder->request;
    frame_set *set = builder->set;
    const bool within_tick = ticks_alike(builder) && request->frames > 1;
    const uint32_t tick = within_tick ? first : first + index * request->every;
    const bool reads_area = builder->painter->area_to_read != NULL;
    const bb_area area = reads_area ? builder->painter->area_to_read(set->window) : (bb_area){0};
    if (!drawing_seek(&builder->drawing, tick) ||
        !drawing_read(&builder->drawing, reads_area ? &area : NULL)) {
        return 0;
    }
    frame *frame = &set->frames[set->frame_count++];
    size_t marks = 0;
    for (size_t i = 0; i < set->panel_count; i++) {
        paint_context now = context_at(builder, tick, i);
        now.progress = within_tick ? fmin(1, index / (MOVING_SHARE * (request->frames - 1))) : 1;
        frame->title = title_of(builder, &now);
        paint_panel(builder, &now, &frame->panels[i]);
        marks += frame->panels[i].overflowed ? MAX_TOTAL_MARKS + 1 : frame->panels[i].count;
    }
    return marks;
}

static void paint_frames(frame_builder *builder, uint32_t first, error *error) {
    frame_set *set = builder->set;
    set->frames = arena_allocate(&set->arena, builder->request->frames, sizeof(frame));
    size_t marks = 0;
    for (uint32_t i = 0; i < builder->request->frames && !failed(error); i++) {
        marks += paint_frame(builder, first, i);
        if (marks > MAX_TOTAL_MARKS) {
            fail(error, "that is too much to draw; choose a smaller --window%s",
                 builder->request->frames > 1 ? " or fewer --frames" : "");
        }
    }
    const uint32_t last_seeded = builder->request->scenario->last_seeded_tick;
    if (last_seeded > 0 && first + ticks_spanned(builder->request) > last_seeded) {
        add_caption(set,
                    arena_format(&set->arena,
                                 "`steer` and `churn` end at tick %u; --ticks makes them go on.",
                                 last_seeded));
    }
    const size_t left_out = set->frames[0].panels[0].left_out;
    if (left_out > 0) {
        add_caption(set, arena_format(&set->arena, "%s more %s left out, to keep it legible.",
                                      format_grouped((int64_t)left_out).text,
                                      left_out == 1 ? "body here is" : "bodies here are"));
    }
}

bool build_frames(frame_set *set, const picture_request *request, error *error) {
    frame_builder builder = {.request = request,
                             .painter = request->scenario->problem->painter,
                             .set = set,
                             .drawing = {.request = request, .error = error}};
    *set = (struct frame_set){.panel_count = is_level_only(request) ? 1 : request->candidate_count,
                              .tiled = builder.painter->tiled};
    builder.cache = arena_allocate(&set->arena, 1, builder.painter->cache_size);
    for (size_t i = 0; i < set->panel_count; i++) {
        set->names[i] = is_level_only(request) ? judged_name(request) : request->candidates[i].name;
    }
    if (request->candidate_count > 1 || request->log != NULL) {
        search_for_faults(&builder);
    }
    const uint32_t first = first_tick(&builder);
    if (drawing_seek(&builder.drawing, first) &&
        (builder.painter->area_to_read != NULL || drawing_read(&builder.drawing, NULL))) {
        set_window(&builder, first);
        paint_frames(&builder, first, error);
    }
    if (builder.painter->free_cache != NULL) {
        builder.painter->free_cache(builder.cache);
    }
    free(builder.search.map.squares);
    drawing_close(&builder.drawing);
    live_world_free(&builder.live);
    return !failed(error);
}

void frame_set_free(frame_set *set) {
    for (size_t i = 0; i < set->frame_count; i++) {
        for (size_t j = 0; j < set->panel_count; j++) {
            scene_free(&set->frames[i].panels[j]);
        }
    }
    arena_free(&set->arena);
}

double ruler_step(double least) {
    const double decade = pow(10, floor(log10(fmax(least, 1))));
    const double factor = least / decade;
    return decade * (factor <= 2 ? ceil(fmax(factor, 1)) : 5 * ceil(factor / 5));
}
