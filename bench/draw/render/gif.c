/* gnuplot draws and encodes the frames, from a script of objects and labels over an empty plot. */
#include "draw/render/figure.h"

#include "util/child.h"
#include "util/escape.h"
#include "util/file.h"

#include <stdlib.h>

enum {
    HUNDREDTHS_A_FRAME = 5,
    MOST_CIRCLE_SIDES = 48,
};

#define POINTS_A_PIXEL 0.75

/* An open path goes there and back again, since gnuplot closes every polygon. */
static void write_path(pen *pen, const point *points, size_t count, ink ink) {
    const size_t steps = ink.fill != NO_COLOUR ? count : 2 * count - 2;
    fprintf(pen->stream, "set object %u polygon", ++pen->strokes);
    for (size_t i = 0; i <= steps; i++) {
        const point at = points[i < count ? i : steps - i];
        fprintf(pen->stream, " %s %.0f,%.0f", i == 0 ? "from" : "to", round(at.x), round(at.y));
    }
    fprintf(pen->stream, " noclip fc rgb %u fs %s", ink.fill,
            ink.fill != NO_COLOUR ? "solid 1" : "empty");
    if (ink.edge != NO_COLOUR) {
        fprintf(pen->stream, " border rgb %u lw %.0f\n", ink.edge, round(ink.width));
    } else {
        fputs(" noborder\n", pen->stream);
    }
}

/* gnuplot's own small circles come out as octagons. */
static void write_circle(pen *pen, point centre, double radius, ink ink) {
    point points[MOST_CIRCLE_SIDES + 1];
    const size_t sides = 4 * (size_t)fmin(ceil(radius / 2) + 1, MOST_CIRCLE_SIDES / 4.0);
    for (size_t i = 0; i <= sides; i++) {
        const double angle = 2 * M_PI * (double)i / (double)sides;
        points[i] = moved((point){round(centre.x), round(centre.y)},
                          (point){cos(angle), sin(angle)}, radius);
    }
    write_path(pen, points, sides + 1, ink);
}

static void write_words(pen *pen, point at, font font, const char *words) {
    static const char *const alignments[] = {"left", "center", "right"};
    text quoted = {0};
    add_gnuplot_string(&quoted, words);
    fprintf(pen->stream,
            "set label %u %s at %.0f,%.0f %s front noenhanced font 'DejaVu Sans%s,%g' tc rgb %u\n",
            ++pen->strokes, text_string(&quoted), at.x, at.y, alignments[font.alignment],
            font.bold ? ":bold" : "", font.size * POINTS_A_PIXEL, font.colour);
    text_free(&quoted);
}

/* gnuplot keeps objects in a list by tag, and searches it from the lowest. Writing the last line
 * first makes a frame take linear time instead of quadratic. */
static void write_frame(const figure *figure, const frame *frame, FILE *script) {
    char *lines = NULL;
    size_t length = 0;
    pen pen = {open_memstream(&lines, &length), 0, write_path, write_circle, write_words};
    exit_unless_allocated(pen.stream != NULL);
    stroke_figure(&pen, figure, frame);
    exit_unless_allocated(fclose(pen.stream) == 0);
    for (size_t start = length; start-- > 0;) {
        if (start == 0 || lines[start - 1] == '\n') {
            fwrite(lines + start, 1, length - start, script);
            length = start;
        }
    }
    free(lines);
    fputs("plot -9\nunset object; unset label\n", script);
}

/* gnuplot's `optimize` is left off, because it drops the frames that pause on the end of a move. */
static void write_script(const frame_set *set, FILE *script, FILE *gif) {
    const figure figure = lay_out_figure(set);
    fprintf(script,
            "set encoding utf8\n"
            "set terminal gif animate delay %d loop 0 size %.0f,%.0f\n"
            "set output '/dev/fd/%d'\n"
            "unset border; unset tics; unset key; set margins 0, 0, 0, 0\n"
            "set xrange [0:%.0f]; set yrange [%.0f:0]\n",
            HUNDREDTHS_A_FRAME, figure.width, figure.height, fileno(gif), figure.width - 1,
            figure.height - 1);
    for (size_t i = 0; i < set->frame_count; i++) {
        write_frame(&figure, &set->frames[i], script);
    }
}

/* This sets no deadline, because the process that it runs in already has one. */
static void run_script(FILE *script, error *error) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(script));
    rewind(script);
    text messages = {0};
    const program_call call = {
        .arguments = (const char *const[]){"gnuplot", "--default-settings", path, NULL},
        .capture_errors = true,
        .seconds = INFINITY};
    const child_result result = run_program(&call, &messages);
    if (result.end != CHILD_FINISHED) {
        fail(error,
             "a GIF needs gnuplot with its gif terminal (Debian: gnuplot-nox), but gnuplot %s "
             "%.300s",
             result.reason, text_string(&messages));
    }
    text_free(&messages);
}

bool render_gif(const frame_set *set, FILE *file, error *error) {
    FILE *script = open_temporary_file(error);
    if (script != NULL) {
        write_script(set, script, file);
        if (flush_temporary_file(script, error)) {
            run_script(script, error);
        }
        fclose(script);
    }
    return !failed(error);
}
