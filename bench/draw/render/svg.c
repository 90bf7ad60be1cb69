#include "draw/render/figure.h"

#include "util/escape.h"

static void finish_shape(const pen *pen, ink ink) {
    if (ink.fill != NO_COLOUR) {
        fprintf(pen->stream, " fill=\"#%06X\"", ink.fill);
    }
    if (ink.edge != NO_COLOUR) {
        fprintf(pen->stream, " stroke=\"#%06X\" stroke-width=\"%g\"", ink.edge, ink.width);
    }
    fputs("/>\n", pen->stream);
}

static double to_tenths(double value) {
    return round(value * 10) / 10;
}

static void write_path(pen *pen, const point *points, size_t count, ink ink) {
    fputs("<path d=\"M", pen->stream);
    for (size_t i = 0; i < count; i++) {
        fprintf(pen->stream, " %g,%g", to_tenths(points[i].x), to_tenths(points[i].y));
    }
    fputs(ink.fill != NO_COLOUR ? "Z\"" : "\"", pen->stream);
    finish_shape(pen, ink);
}

static void write_circle(pen *pen, point centre, double radius, ink ink) {
    fprintf(pen->stream, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\"", to_tenths(centre.x),
            to_tenths(centre.y), to_tenths(radius));
    finish_shape(pen, ink);
}

static void write_content(const char *words, const char *element, FILE *stream) {
    text escaped = {0};
    add_xml_text(&escaped, words);
    fprintf(stream, ">%s</%s>\n", text_string(&escaped), element);
    text_free(&escaped);
}

static void write_words(pen *pen, point at, font font, const char *words) {
    static const char *const anchors[] = {"start", "middle", "end"};
    fprintf(pen->stream,
            "<text x=\"%g\" y=\"%g\" font-size=\"%g\" fill=\"#%06X\" text-anchor=\"%s\"%s",
            to_tenths(at.x), to_tenths(at.y + 0.36 * font.size), font.size, font.colour,
            anchors[font.alignment], font.bold ? " font-weight=\"bold\"" : "");
    write_content(words, "text", pen->stream);
}

void render_svg(const frame_set *set, FILE *stream) {
    const figure figure = lay_out_figure(set);
    pen pen = {stream, 0, write_path, write_circle, write_words};
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g "
            "%g\" "
            "fill=\"none\" font-family=\"DejaVu Sans, Verdana, sans-serif\" role=\"img\">\n<title",
            figure.width, figure.height, figure.width, figure.height);
    write_content(set->frames[0].title, "title", stream);
    stroke_figure(&pen, &figure, &set->frames[0]);
    fputs("</svg>\n", stream);
}
