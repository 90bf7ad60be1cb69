#include "draw/frames.h"

#include "draw/drawing.h"
#include "draw/painter.h"
#include "draw/style.h"
#include "internal/geometry.h"
#include "util/number.h"

enum {
    MAX_FILM_MARKS = 1000000,
    MOST_KINDS_IN_LEGEND = 8,
    SEARCH_SHARE_OF_TIME = 6, /* one part in this many */
};

/* Of the frames that divide up one tick. The rest dwell on its end. */
#define MOVING_SHARE (2.0 / 3)

typedef struct crew {
    const picture_request *request;
    const painter *painter;
    film *film;
    studio studio;
    void *cache;
    first_fault fault;
    fault_site site;
} crew;

static bool ticks_alike(const crew *crew) {
    return crew->request->scenario->problem->ticks_alike;
}

static uint32_t ticks_spanned(const picture_request *request) {
    return (request->frames - 1) * request->every;
}

static moment moment_at(crew *crew, uint32_t tick, size_t panel) {
    return (moment){.scenario = crew->request->scenario,
                    .cache = crew->cache,
                    .error = crew->studio.error,
                    .medium = crew->request->medium,
                    .tick = tick,
                    .progress = 1,
                    .answers = &crew->studio.answers[panel],
                    .expected = panel > 0 ? &crew->studio.answers[0] : NULL,
                    .fault = &crew->site};
}

static void search_for_fault(crew *crew) {
    const picture_request *request = crew->request;
    const int64_t last =
        bb_max(total_ticks(request->scenario), request->tick + ticks_spanned(request));
    crew->fault = find_first_fault(&crew->studio, ticks_alike(crew) ? 1 : (uint32_t)last,
                                   request->seconds / SEARCH_SHARE_OF_TIME);
    if (crew->fault.expected != NULL || crew->fault.got != NULL) {
        const moment then = moment_at(crew, crew->fault.tick, 1);
        crew->site = crew->painter->locate(&then, crew->fault.expected, crew->fault.got);
    }
}

/* An animation leads up to its fault, and otherwise ends where the scenario or the search did. */
static uint32_t first_tick(const crew *crew) {
    const picture_request *request = crew->request;
    if (ticks_alike(crew)) {
        return request->has_tick && request->tick == 0 && request->frames == 1 ? 0 : 1;
    }
    if (request->has_tick) {
        return request->tick;
    }
    const uint32_t last = crew->fault.found || crew->fault.out_of_time
                              ? crew->fault.tick
                              : total_ticks(request->scenario);
    const uint32_t lead =
        crew->fault.found ? request->frames / 4 * request->every : ticks_spanned(request);
    return last > lead ? last - lead : 0;
}

static void add_caption(film *film, const char *caption) {
    film->captions[film->caption_count++] = caption;
}

static void caption_fault(const crew *crew) {
    film *film = crew->film;
    const first_fault *fault = &crew->fault;
    const bool trusted = crew->request->candidates[0].algorithm->promise == BB_EXACT;
    film->has_fault = fault->found;
    if (fault->found) {
        add_caption(film, arena_format(&film->arena, "First %s of %s: %s.",
                                       trusted ? "fault" : "difference", film->names[1],
                                       fault->description));
    } else if (ticks_alike(crew)) {
        add_caption(film, "The two agree.");
    } else {
        add_caption(film, arena_format(&film->arena, "The two agree up to tick %u%s.", fault->tick,
                                       fault->out_of_time
                                           ? ", where the search ran out of time (--timeout)"
                                           : ""));
    }
}

static void frame_window(crew *crew, uint32_t tick) {
    film *film = crew->film;
    const moment now = moment_at(crew, tick, 0);
    survey survey = crew->painter->survey(&now);
    survey.subject = is_empty(crew->site.context) ? survey.subject : crew->site.context;
    film->grain = survey.grain;
    film->window = crew->request->window;
    if (is_empty(film->window)) {
        film->window = choose_window(&survey, crew->request->medium, film->panel_count);
    }
    const rect all = rounded_out(survey.extent);
    const rect seen = film->window;
    if (!holds(grown(seen, 0.5), top_left(all)) || !holds(grown(seen, 0.5), bottom_right(all))) {
        add_caption(film,
                    arena_format(&film->arena,
                                 "This is --window %.0f,%.0f,%.0f,%.0f of a world of %.0f by %.0f "
                                 "%s from %.0f,%.0f.",
                                 seen.x, seen.y, seen.w, seen.h, all.w, all.h,
                                 film->tiled ? "tiles" : "pixels", all.x, all.y));
    }
}

static void add_to_legend(film *film, const mark *mark) {
    size_t position = 0;
    size_t alike = 0;
    for (size_t i = 0; i < film->legend_count; i++) {
        const struct mark *entry = &film->legend[i];
        if (entry->role == mark->role && entry->words == mark->words) {
            return;
        }
        alike += entry->role == mark->role;
        position += entry->role <= mark->role;
    }
    if (film->legend_count < MAX_LEGEND_ENTRIES && alike < MOST_KINDS_IN_LEGEND) {
        memmove(&film->legend[position + 1], &film->legend[position],
                (film->legend_count++ - position) * sizeof *mark);
        film->legend[position] = *mark;
    }
}

static void paint_panel(crew *crew, const moment *now, scene *scene) {
    scene->window = crew->film->window;
    crew->painter->paint(scene, now);
    if (!is_empty(crew->site.spot) && now->tick >= crew->fault.tick && now->progress == 1) {
        draw_area(scene, ROLE_FAULT, crew->site.spot);
    }
    for (size_t i = 0; i < scene->count; i++) {
        if (style_of(&scene->marks[i]).name != NULL) {
            add_to_legend(crew->film, &scene->marks[i]);
        }
    }
}

static const char *title_of(const crew *crew, const moment *now) {
    const scenario *scenario = now->scenario;
    arena *arena = &crew->film->arena;
    return arena_format(arena, "%s%s%s, %s", scenario->name,
                        scenario->params[0] != '\0' ? ", " : "", scenario->params,
                        ticks_alike(crew) && crew->request->frames > 1
                            ? arena_format(arena, "t = %.2f", now->progress)
                            : arena_format(arena, "tick %u", now->tick));
}

/* Where every tick is the same, the frames divide up one tick. Returns how many marks it made. */
static size_t take_shot(crew *crew, uint32_t first, uint32_t index) {
    const picture_request *request = crew->request;
    film *film = crew->film;
    const bool within_tick = ticks_alike(crew) && request->frames > 1;
    const uint32_t tick = within_tick ? first : first + index * request->every;
    const bb_area area = tiles_to_read(film->window);
    if (!studio_seek(&crew->studio, tick) ||
        !studio_read(&crew->studio, crew->painter->reads_areas ? &area : NULL)) {
        return 0;
    }
    shot *shot = &film->shots[film->shot_count++];
    size_t marks = 0;
    for (size_t i = 0; i < film->panel_count; i++) {
        moment now = moment_at(crew, tick, i);
        now.progress = within_tick ? fmin(1, index / (MOVING_SHARE * (request->frames - 1))) : 1;
        shot->title = title_of(crew, &now);
        paint_panel(crew, &now, &shot->panels[i]);
        marks += shot->panels[i].overflowed ? MAX_FILM_MARKS + 1 : shot->panels[i].count;
    }
    return marks;
}

static void take_shots(crew *crew, uint32_t first, error *error) {
    film *film = crew->film;
    film->shots = arena_allocate(&film->arena, crew->request->frames, sizeof(shot));
    size_t marks = 0;
    for (uint32_t i = 0; i < crew->request->frames && !failed(error); i++) {
        marks += take_shot(crew, first, i);
        if (marks > MAX_FILM_MARKS) {
            fail(error, "that is too much to draw; choose a smaller --window%s",
                 crew->request->frames > 1 ? " or fewer --frames" : "");
        }
    }
    const size_t left_out = film->shots[0].panels[0].left_out;
    if (left_out > 0) {
        add_caption(film, arena_format(&film->arena, "%s more %s left out, to keep it legible.",
                                       format_grouped((int64_t)left_out).text,
                                       left_out == 1 ? "body here is" : "bodies here are"));
    }
}

bool shoot_film(film *film, const picture_request *request, error *error) {
    crew crew = {.request = request,
                 .painter = request->scenario->problem->painter,
                 .film = film,
                 .studio = {.request = request, .error = error}};
    *film = (struct film){.panel_count = request->candidate_count, .tiled = crew.painter->tiled};
    crew.cache = arena_allocate(&film->arena, 1, crew.painter->cache_size);
    for (size_t i = 0; i < film->panel_count; i++) {
        film->names[i] = request->candidates[i].name;
    }
    if (film->panel_count > 1) {
        search_for_fault(&crew);
        caption_fault(&crew);
    }
    const uint32_t first = first_tick(&crew);
    if (studio_seek(&crew.studio, first) &&
        (crew.painter->reads_areas || studio_read(&crew.studio, NULL))) {
        frame_window(&crew, first);
        take_shots(&crew, first, error);
    }
    if (crew.painter->free_cache != NULL) {
        crew.painter->free_cache(crew.cache);
    }
    studio_close(&crew.studio);
    return !failed(error);
}

void film_free(film *film) {
    for (size_t i = 0; i < film->shot_count; i++) {
        for (size_t j = 0; j < film->panel_count; j++) {
            scene_free(&film->shots[i].panels[j]);
        }
    }
    arena_free(&film->arena);
}

double ruler_step(double least) {
    const double decade = pow(10, floor(log10(fmax(least, 1))));
    const double factor = least / decade;
    return decade * (factor <= 2 ? ceil(fmax(factor, 1)) : 5 * ceil(factor / 5));
}
