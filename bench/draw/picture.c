#include "draw/picture.h"

#include "draw/render/render.h"
#include "scenario/problem.h"
#include "util/child.h"
#include "util/console.h"
#include "util/number.h"
#include "util/temporary_file.h"

typedef struct job {
    const picture_request *request;
    bool coloured;
    FILE *draft;
} job;

static void draw_job(const void *context, void *result) {
    const job *job = context;
    film film;
    if (shoot_film(&film, job->request, result)) {
        switch (job->request->medium) {
        case MEDIUM_TEXT:
            render_text(&film, job->coloured, job->draft);
            break;
        case MEDIUM_SVG:
            render_svg(&film, job->draft);
            break;
        case MEDIUM_GIF:
            render_gif(&film, job->draft, result);
            break;
        }
    }
    flush_draft(job->draft, result);
    film_free(&film);
}

bool write_picture(const picture_request *request, FILE *stream, error *error) {
    const job job = {request, stream == stdout && stdout_wants_colour(), open_draft(error)};
    if (job.draft == NULL) {
        return false;
    }
    show_progress("Drawing %s", request->scenario->name);
    const child_result child = run_in_child(draw_job, &job, error, sizeof *error, request->seconds);
    clear_progress();
    if (child.end == CHILD_TIMED_OUT) {
        fail(error,
             "the picture took over %s s; choose a faster algorithm, an earlier --tick or a longer "
             "--timeout",
             format_significant(request->seconds, 4).text);
    } else if (child.end != CHILD_FINISHED) {
        fail(error, "drawing %s", child.end == CHILD_FAILED ? child.reason : "was interrupted");
    }
    if (!failed(error)) {
        copy_draft(job.draft, stream);
    }
    fclose(job.draft);
    return !failed(error);
}

bool show_beside_oracle(const scenario *scenario, const candidate *candidate, FILE *stream,
                        error *error) {
    const picture_request request = {
        .scenario = scenario,
        .candidates = {make_candidate(bb_algorithm_at(scenario->problem->id, 0), 0, 1), *candidate},
        .candidate_count = 2,
        .frames = 1,
        .every = 1,
        .seconds = DEFAULT_PICTURE_SECONDS};
    return write_picture(&request, stream, error);
}
