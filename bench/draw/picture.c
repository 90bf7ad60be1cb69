#include "draw/picture.h"

#include "draw/frames.h"
#include "scenario/problem.h"
#include "util/child.h"
#include "util/clock.h"
#include "util/console.h"
#include "util/file.h"
#include "util/number.h"

typedef struct job {
    const picture_request *request;
    bool coloured;
    FILE *file;
} job;

static void draw_job(const void *context, void *result) {
    const job *job = context;
    frame_set set;
    if (build_frames(&set, job->request, result)) {
        switch (job->request->medium) {
        case MEDIUM_TEXT:
            render_text(&set, job->coloured, job->file);
            break;
        case MEDIUM_SVG:
            render_svg(&set, job->file);
            break;
        case MEDIUM_GIF:
            render_gif(&set, job->file, result);
            break;
        }
    }
    flush_temporary_file(job->file, result);
    frame_set_free(&set);
}

double seconds_left(const picture_request *request) {
    return request->seconds - (request->started_ns != 0 ? seconds_since(request->started_ns) : 0);
}

bool write_picture(const picture_request *request, FILE *stream, error *error) {
    const job job = {request, stream == stdout && stdout_wants_colour(),
                     open_temporary_file(error)};
    if (job.file == NULL) {
        return false;
    }
    show_progress("Drawing %s", request->scenario->name);
    const child_result child =
        run_in_child(draw_job, &job, error, sizeof *error, seconds_left(request));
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
        copy_temporary_file(job.file, stream);
    }
    fclose(job.file);
    return !failed(error);
}
