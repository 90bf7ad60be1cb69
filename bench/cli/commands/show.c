#include "check/external_algorithm.h"
#include "cli/validate.h"
#include "draw/picture.h"
#include "util/child.h"
#include "util/clock.h"
#include "util/file.h"
#include "util/number.h"

#include <signal.h>
#include <strings.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    DEFAULT_FRAMES = 64,
    MAX_FRAMES = 1000,
    MAX_TICKS_A_FRAME = 1000000,
    MAX_WINDOW = 2000000000,
};

static const option show_options[] = {
    {"--tick", "N",
     "The tick to draw, or at which a GIF starts; 0 is the start. Default: that of the "
     "fault, or else the last.",
     0},
    {"--fault", "N|KIND",
     "The fault to draw: its number in `validate --faults`, or the first of a law or kind. "
     "Default: the first of the worst kind.",
     0},
    {"--map", NULL, "Draw the whole level, with every fault marked.", 0},
    {"--window", "X,Y,W,H", "The part to draw, in tiles; for pairs, shapes and play, in pixels.",
     0},
    {"--output", "FILE",
     "Write FILE.svg, an animated FILE.gif or FILE.txt, and nothing to the terminal.", 'o'},
    {"--frames", "N", "Frames in a GIF; default 64.", 0},
    {"--every", "N", "Ticks from one frame of a GIF to the next; default 1.", 0},
    {"--timeout", "SECONDS", "The most that the picture may take; default 30.", 0},
    LAW_OPTIONS,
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
    const char *fault = option_text(arguments, "--fault");
    const bool is_number = fault != NULL && strchr("0123456789-", fault[0]) != NULL;
    const bool map = has_option(arguments, "--map");
    if (map && fault != NULL) {
        fail(error, "`--map` marks every fault; leave out `--fault`");
    }
    if ((map || has_option(arguments, "--log")) &&
        (medium == MEDIUM_GIF || has_option(arguments, "--tick"))) {
        fail(error, "a map or a log has no ticks to choose or animate; write .svg or .txt");
    }
    return (picture_request){
        .medium = medium,
        .fault_number =
            is_number ? (uint64_t)option_integer(arguments, "--fault", 0, 1, INT64_MAX, error) : 0,
        .fault_kind = is_number ? NULL : fault,
        .map = map,
        .log = option_text(arguments, "--log"),
        .has_tick = has_option(arguments, "--tick"),
        .tick = (uint32_t)option_integer(arguments, "--tick", 0, 0, MAX_TICKS, error),
        .frames = (uint32_t)option_integer(
            arguments, "--frames", medium == MEDIUM_GIF ? DEFAULT_FRAMES : 1, 1, MAX_FRAMES, error),
        .every = (uint32_t)option_integer(arguments, "--every", 1, 1, MAX_TICKS_A_FRAME, error),
        .window = read_window(option_text(arguments, "--window"), error),
        .seconds = option_real(arguments, "--timeout", DEFAULT_PICTURE_SECONDS, 0.001, 1e6, error)};
}

static char slow_loading_message[128];

static void exit_for_slow_loading(int signal_number) {
    (void)signal_number;
    (void)!write(STDERR_FILENO, slow_loading_message, strlen(slow_loading_message));
    _exit(EXIT_BAD_INPUT);
}

/* Loading runs in this process and makes no file, so a timer may simply end it. 0 stops the timer.
 */
static void limit_loading(double seconds) {
    const struct itimerval timer = {
        .it_value = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)}};
    snprintf(slow_loading_message, sizeof slow_loading_message,
             "beltbench: loading took over %s s; choose a smaller world or a longer --timeout\n",
             format_significant(seconds, 4).text);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit_for_slow_loading}, NULL);
    setitimer(ITIMER_REAL, &timer, NULL);
}

static bool load(workload *workload, const arguments *arguments, double seconds, error *error) {
    const bool reads_file = has_option(arguments, "--trace") || has_option(arguments, "--log");
    limit_loading(seconds);
    if (workload_open(workload, arguments, error) && reads_file) {
        add_trace_source(workload, arguments, error);
    } else if (!failed(error)) {
        /* A command gets its name, and its scratch directory, only once the timer has stopped. */
        const char *named = workload->algorithms;
        workload->algorithms = NULL;
        workload_build_one(workload, error);
        workload->algorithms = named;
    }
    limit_loading(0);
    if (failed(error) || reads_file) {
        return !failed(error);
    }
    return add_trace_source(workload, arguments, error) &&
           workload_choose_candidates(workload, error);
}

/* Exact algorithms all give the same picture, so the default is the one that gives it soonest. It
 * also goes beside a single algorithm in which faults are to be found. */
static bool assign_panels(picture_request *request, workload *workload, error *error) {
    candidate_list *named = &workload->candidates;
    if (workload->algorithms == NULL && !keep_only_externals(named)) {
        named->count = 0;
    }
    if (workload->algorithms == NULL && named->count > 1) {
        return fail(error, "there are %zu algorithms of yours; choose one with -a", named->count);
    }
    if (named->count > MAX_PANELS) {
        return fail(error, "`show` takes one or two algorithms, but %zu were named", named->count);
    }
    const bool seeks_faults = request->map || request->fault_number > 0 ||
                              request->fault_kind != NULL || has_tolerance(workload->tolerance);
    if (seeks_faults && named->count == 0 && request->log == NULL) {
        return fail(error,
                    "name what to find faults in, with -a, --plugin, --exec, --trace or --log");
    }
    if (named->count == 0 ||
        (named->count == 1 && (seeks_faults || workload->algorithms == NULL))) {
        request->candidates[0] =
            most_tuned_candidate(request->scenario->problem->id, workload->threads);
        request->candidates[request->candidate_count++].tolerance = workload->tolerance;
    }
    for (size_t i = 0; i < named->count; i++) {
        request->candidates[request->candidate_count++] = named->items[i];
    }
    return true;
}

static bool check_fault_kind(const picture_request *request, error *error) {
    text known = {0};
    bool is_known = request->fault_kind == NULL;
    for (uint32_t rank = 0; rank < RANK_COUNT && !is_known; rank++) {
        const char *name = rank_name(request->scenario->problem, rank);
        if (name != NULL) {
            is_known = strcasecmp(name, request->fault_kind) == 0;
            text_format(&known, ", `%s`", name);
        }
    }
    if (!is_known) {
        fail(error, "`--fault` needs a number%s; not `%.60s`", text_string(&known),
             request->fault_kind);
    }
    text_free(&known);
    return is_known;
}

static bool run_programs(const picture_request *request, error *error) {
    for (size_t i = 0; i < request->candidate_count && !failed(error); i++) {
        prepare_answers(request->scenario, &request->candidates[i], seconds_left(request), error);
    }
    return !failed(error);
}

static exit_code run_show(const arguments *arguments, error *error) {
    picture_request request = read_request(arguments, error);
    request.started_ns = now_ns();
    const char *path = option_text(arguments, "--output");
    workload workload = {0};
    output_file file;
    request.scenario = &workload.scenario;
    if (!failed(error) && load(&workload, arguments, request.seconds, error) &&
        assign_panels(&request, &workload, error) && check_fault_kind(&request, error) &&
        output_open(&file, path, error)) {
        catch_interrupts();
        if (run_programs(&request, error)) {
            write_picture(&request, file.stream, error);
        }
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
               "Two algorithms go side by side, with a fault marked, and so does code of your own "
               "beside an exact one.\n"
               "Of a large world it draws a window, around the fault if there is one.",
    .options = (const option *const[]){show_options, algorithm_options, scenario_options,
                                       program_options, trace_source_options, NULL},
    .examples = "beltbench show transport/full-loop --tick 30\n"
                "beltbench show tunnel/bullet -a naive,endpoint -o bullet.svg\n"
                "beltbench show tunnel/pico8-cart --set bodies.speed=32 -a endpoint --laws --map\n"
                "beltbench show transport/wiggle -a gap,unordered --frames 32 -o wiggle.gif",
    .run = run_show,
};
