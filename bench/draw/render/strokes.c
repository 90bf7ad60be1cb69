#include "draw/render/pen.h"

#include "util/text.h"

enum {
    ARC_POINTS = 9
};

/* In pixels. */
#define THIN_LINE 2.0
#define DASH 4.5
#define LEAST_FONT 9.0
#define LABEL_FONT 13.0

void stroke_rect(pen *pen, rect area, ink ink) {
    const point a = top_left(area);
    const point b = bottom_right(area);
    pen->path(pen, (point[]){a, {b.x, a.y}, b, {a.x, b.y}, a}, ink.fill != NO_COLOUR ? 4 : 5, ink);
}

static void stroke_dashes(pen *pen, point from, point to, ink ink) {
    const int32_t count = (int32_t)fmax(2, round(distance(from, to) / (2 * DASH)));
    for (int32_t i = 0; i < count; i++) {
        pen->path(
            pen,
            (point[]){between(from, to, (i + 0.25) / count), between(from, to, (i + 0.75) / count)},
            2, ink);
    }
}

static void stroke_frame(pen *pen, rect area, const style *style) {
    const ink ink = {NO_COLOUR, style->edge, 1.5};
    const point a = top_left(area);
    const point b = bottom_right(area);
    const point corners[] = {a, {b.x, a.y}, b, {a.x, b.y}, a};
    if (!style->dashed || fmin(area.w, area.h) < 3 * DASH) {
        stroke_rect(pen, area, ink);
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        stroke_dashes(pen, corners[i], corners[i + 1], ink);
    }
}

/* The outline goes down the left side and back up the right. */
static void stroke_band(pen *pen, stretch way, double width, const style *style) {
    const size_t count = way.turn != 0 ? ARC_POINTS : 2;
    point outline[2 * ARC_POINTS];
    for (size_t i = 0; i < count; i++) {
        const double share = (double)i / (double)(count - 1);
        outline[i] = point_along(way, share, -width / 2);
        outline[2 * count - 1 - i] = point_along(way, share, width / 2);
    }
    pen->path(pen, outline, 2 * count, (ink){.fill = style->fill});
    if (style->edge != NO_COLOUR) {
        pen->path(pen, outline, count, (ink){NO_COLOUR, style->edge, 1.5});
        pen->path(pen, outline + count, count, (ink){NO_COLOUR, style->edge, 1.5});
    }
}

static void stroke_line(pen *pen, stretch way, double width, const style *style) {
    const ink thin = {NO_COLOUR, style->fill, THIN_LINE};
    if (width > 0) {
        stroke_band(pen, way, width, style);
    } else if (style->dashed) {
        stroke_dashes(pen, way.from, way.to, thin);
    } else {
        pen->path(pen, (point[]){way.from, way.to}, 2, thin);
    }
}

static void stroke_arrow(pen *pen, stretch way, const style *style) {
    const point side = to_the_right(from_to(way.from, way.to));
    pen->path(pen, (point[]){way.to, moved(way.from, side, 0.42), moved(way.from, side, -0.42)}, 3,
              (ink){.fill = style->fill});
}

static void stroke_disc(pen *pen, rect area, const style *style) {
    const double rim = style->edge != NO_COLOUR ? fmax(1.4, area.w / 7) : 0;
    pen->circle(pen, centre_of(area), fmax((area.w - rim) / 2, 0.8),
                (ink){style->fill, style->edge, rim});
}

static void stroke_words(pen *pen, rect area, const char *words, colour colour, bool bold) {
    const double fitting = area.w / (LETTER_WIDTH * (double)character_count(words) + 0.2);
    const double size = floor(fmin(LABEL_FONT, fmin(area.h * 0.85, fitting)));
    if (size >= LEAST_FONT) {
        pen->words(pen, centre_of(area), (font){size, colour, ALIGN_MIDDLE, bold}, words);
    }
}

/* Grows the area to at least a pixel, so that it does not vanish. */
static rect visible(rect area) {
    return joined(area, square_around(centre_of(area), 1));
}

void stroke_mark(pen *pen, const viewport *view, const mark *mark) {
    const style style = style_of(mark);
    const stretch way = {in_image(view, mark->way.from), in_image(view, mark->way.to),
                         mark->way.turn};
    const rect area = rect_across(way.from, way.to);
    switch (style.shape) {
    case SHAPE_BOX:
        stroke_rect(pen, visible(area), (ink){style.fill, style.edge, 1});
        break;
    case SHAPE_FRAME:
        stroke_frame(pen, visible(area), &style);
        break;
    case SHAPE_LINE:
        stroke_line(pen, way, mark->width * view->scale, &style);
        break;
    case SHAPE_ARROW:
        stroke_arrow(pen, way, &style);
        break;
    case SHAPE_DISC:
        stroke_disc(pen, area, &style);
        break;
    case SHAPE_BADGE:
        stroke_rect(pen, area, (ink){.fill = style.fill});
        stroke_words(pen, area, (char[]){style.glyph, '\0'}, COLOUR_PAPER, true);
        break;
    case SHAPE_WORDS:
        stroke_words(pen, area, mark->words, style.fill, false);
        break;
    case SHAPE_RING:
        pen->circle(pen, centre_of(area), fmin(hypot(area.w, area.h) / 2 + 6, 60),
                    (ink){NO_COLOUR, style.edge, 2});
        break;
    }
}

void stroke_scene(pen *pen, const viewport *view, const scene *scene) {
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        for (size_t i = 0; i < scene->count; i++) {
            if (scene->marks[i].role->layer == layer) {
                stroke_mark(pen, view, &scene->marks[i]);
            }
        }
    }
}
