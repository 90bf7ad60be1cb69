/* gnuplot draws and encodes the frames, from a script of objects and labels over an empty plot. */
#include "picture/render/figure.h"
#include "picture/render/render.h"

#include "base/child.h"
#include "base/file.h"
#include "output/escape.h"

#include <errno.h>
#include <string.h>

enum {
    HUNDREDTHS_A_FRAME = 5,
    /* Tags count down from here, since gnuplot searches its list of objects from the lowest. */
    FIRST_TAG = 100000000,
};

#define POINTS_A_PIXEL 0.75

static uint32_t next_tag(pen *pen) {
    return FIRST_TAG - pen->strokes++;
}

static void finish_object(const pen *pen, ink ink) {
    fprintf(pen->stream, " noclip fc rgb %u fs %s", ink.fill,
            ink.fill != NO_COLOUR ? "solid 1" : "empty");
    if (ink.edge != NO_COLOUR) {
        fprintf(pen->stream, " border rgb %u lw %.0f\n", ink.edge, round(ink.width));
    } else {
        fputs(" noborder\n", pen->stream);
    }
}

/* An open path goes there and back again, since gnuplot closes every polygon. */
static void write_path(pen *pen, const point *points, size_t count, ink ink) {
    const size_t steps = ink.fill != NO_COLOUR ? count : 2 * count - 2;
    fprintf(pen->stream, "set object %u polygon", next_tag(pen));
    for (size_t i = 0; i <= steps; i++) {
        const point at = points[i < count ? i : steps - i];
        fprintf(pen->stream, " %s %.0f,%.0f", i == 0 ? "from" : "to", round(at.x), round(at.y));
    }
    finish_object(pen, ink);
}

static void write_circle(pen *pen, point centre, double radius, ink ink) {
    fprintf(pen->stream, "set object %u circle at %.0f,%.0f size %.2f", next_tag(pen),
            round(centre.x), round(centre.y), radius);
    finish_object(pen, ink);
}

static void write_words(pen *pen, point at, font font, const char *words) {
    static const char *const alignments[] = {"left", "center", "right"};
    text quoted = {0};
    add_gnuplot_string(&quoted, words);
    fprintf(pen->stream,
            "set label %u %s at %.0f,%.0f %s front noenhanced font 'DejaVu Sans%s,%g' tc rgb %u\n",
            next_tag(pen), text_string(&quoted), at.x, at.y, alignments[font.alignment],
            font.bold ? ":bold" : "", font.size * POINTS_A_PIXEL, font.colour);
    text_free(&quoted);
}

static void write_script(const film *film, FILE *script) {
    const figure figure = lay_out_figure(film);
    fprintf(script,
            "set encoding utf8\n"
            "set terminal gif animate delay %d loop 0 nooptimize size %.0f,%.0f\n"
            "unset border; unset tics; unset key; set margins 0, 0, 0, 0\n"
            "set xrange [0:%.0f]; set yrange [%.0f:0]\n",
            HUNDREDTHS_A_FRAME, figure.width, figure.height, figure.width - 1, figure.height - 1);
    for (size_t i = 0; i < film->shot_count; i++) {
        pen pen = {script, 0, write_path, write_circle, write_words};
        stroke_figure(&pen, &figure, &film->shots[i]);
        fputs("plot -9\nunset object; unset label\n", script);
    }
}

bool render_gif(const film *film, FILE *stream, error *error) {
    FILE *script = tmpfile();
    if (script == NULL) {
        return fail(error, "cannot make a temporary file: %s", strerror(errno));
    }
    write_script(film, script);
    rewind(script);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(script));
    text gif = {0};
    /* The deadline is that of the process that this runs in. */
    const program_call call = {
        .arguments = (const char *const[]){"gnuplot", "--default-settings", path, NULL},
        .seconds = INFINITY};
    const child_result result = run_program(&call, &gif);
    if (result.end == CHILD_FINISHED) {
        fwrite(text_string(&gif), 1, gif.length, stream);
    } else {
        fail(error, "gnuplot %s", result.reason);
    }
    text_free(&gif);
    fclose(script);
    return !failed(error);
}
