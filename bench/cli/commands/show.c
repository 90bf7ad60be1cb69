#include "cli/workload.h"
#include "draw/picture.h"
#include "util/child.h"
#include "util/file.h"
#include "util/number.h"

enum {
    DEFAULT_FRAMES = 64,
    MAX_FRAMES = 1000,
    MAX_TICKS_A_FRAME = 1000000,
    MAX_WINDOW = 2000000000,
};

static const option show_options[] = {
    {"--tick", "N",
     "The tick to draw, or at which a GIF starts; 0 is the start. Default: that of the first "
     "fault, or else the last.",
     0},
    {"--window", "X,Y,W,H", "The part to draw, in tiles; for pairs, shapes and play, in pixels.",
     0},
    {"--output", "FILE",
     "Write FILE.svg, an animated FILE.gif or FILE.txt, and nothing to the terminal.", 'o'},
    {"--frames", "N", "Frames in a GIF; default 64.", 0},
    {"--every", "N", "Ticks from one frame of a GIF to the next; default 1.", 0},
    {"--timeout", "SECONDS", "The most that the picture may take; default 30.", 0},
    {0},
};

static medium read_medium(const char *path, error *error) {
    if (path == NULL || strcmp(path, "-") == 0 || ends_with(path, ".txt") ||
        is_device_or_pipe(path)) {
        return MEDIUM_TEXT;
    }
    if (!ends_with(path, ".svg") && !ends_with(path, ".gif")) {
        fail(error, "`show` writes .svg, .gif or .txt, and `%.200s` ends in none of them", path);
    }
    return ends_with(path, ".svg") ? MEDIUM_SVG : MEDIUM_GIF;
}

static rect read_window(const char *written, error *error) {
    static const char *const subjects[] = {"X of --window", "Y of --window", "W of --window",
                                           "H of --window"};
    double values[4] = {0};
    text part = {0};
    const char *rest = written;
    for (size_t i = 0; written != NULL && i < 4 && !failed(error); i++) {
        const size_t length = strcspn(rest, ",");
        if ((rest[length] == ',') != (i < 3)) {
            fail(error, "`--window` needs X,Y,W,H, such as 0,0,16,12, not `%.60s`", written);
        }
        text_clear(&part);
        text_append(&part, rest, length);
        values[i] = (double)read_integer(error, (place){0}, subjects[i], text_string(&part),
                                         i < 2 ? -MAX_WINDOW : 1, MAX_WINDOW);
        rest += length + 1;
    }
    text_free(&part);
    return (rect){values[0], values[1], values[2], values[3]};
}

static picture_request read_request(const arguments *arguments, error *error) {
    const medium medium = read_medium(option_text(arguments, "--output"), error);
    if (medium != MEDIUM_GIF &&
        (has_option(arguments, "--frames") || has_option(arguments, "--every"))) {
        fail(error, "`--frames` and `--every` are for an animation; add -o FILE.gif");
    }
    return (picture_request){
        .medium = medium,
        .has_tick = has_option(arguments, "--tick"),
        .tick = (uint32_t)option_integer(arguments, "--tick", 0, 0, MAX_TICKS, error),
        .frames = (uint32_t)option_integer(
            arguments, "--frames", medium == MEDIUM_GIF ? DEFAULT_FRAMES : 1, 1, MAX_FRAMES, error),
        .every = (uint32_t)option_integer(arguments, "--every", 1, 1, MAX_TICKS_A_FRAME, error),
        .window = read_window(option_text(arguments, "--window"), error),
        .seconds = option_real(arguments, "--timeout", DEFAULT_PICTURE_SECONDS, 0.001, 1e6, error)};
}

/* Exact algorithms all give the same picture, so the default is the one that gives it soonest. */
static bool assign_panels(picture_request *request, const workload *workload, error *error) {
    const candidate_list *candidates = &workload->candidates;
    if (candidates->count > MAX_PANELS) {
        return fail(error, "`show` takes one or two algorithms, but %zu were named",
                    candidates->count);
    }
    request->candidate_count = candidates->count;
    memcpy(request->candidates, candidates->items, candidates->count * sizeof(candidate));
    if (workload->algorithms == NULL) {
        request->candidates[0] =
            most_tuned_candidate(request->scenario->problem->id, workload->threads);
    }
    return true;
}

static exit_code run_show(const arguments *arguments, error *error) {
    picture_request request = read_request(arguments, error);
    const char *path = option_text(arguments, "--output");
    workload workload;
    output_file file;
    request.scenario = &workload.scenario;
    if (workload_open(&workload, arguments, error) && workload_build_one(&workload, error) &&
        assign_panels(&request, &workload, error) && output_open(&file, path, error)) {
        catch_interrupts();
        write_picture(&request, file.stream, error);
        output_close(&file, error);
    }
    workload_close(&workload);
    if (was_interrupted()) {
        *error = (struct error){0};
    }
    return EXIT_FINE;
}

const command show_command = {
    .name = "show",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Draw a scenario: in the terminal, as SVG or as an animated GIF.",
    .details = "It draws one parameter set, as the most tuned exact algorithm has it unless -a "
               "names another. "
               "Two algorithms go side by side, with the first fault marked.\n"
               "Of a large world it draws a window, around the first fault if there is one.",
    .options = (const option *const[]){show_options, algorithm_options, scenario_options, NULL},
    .examples = "beltbench show transport/full-loop --tick 30\n"
                "beltbench show tunnel/bullet -a naive,endpoint -o bullet.svg\n"
                "beltbench show transport/wiggle -a gap,unordered --frames 32 -o wiggle.gif",
    .run = run_show,
};
