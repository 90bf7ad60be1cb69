#include "draw/render/figure.h"

#include "util/number.h"

/* In pixels. */
enum {
    MARGIN = 16,
    LINE = 20,
    PANEL_HEAD = 42, /* its name and its ruler */
    PANEL_GAP = 14,
    LEAST_WIDTH = 600,
    MOST_WIDTH = 920,
    MOST_PANEL_HEIGHT = 620,
    LARGEST_TYPICAL_SIZE = 72,
    LARGEST_PIXEL = 10, /* of the world, however large its bodies */
    SAMPLE = 14,        /* of the legend */
    MOST_NAME_LETTERS = 32,
};

static const font title_font = {15, COLOUR_INK, ALIGN_START, true};
static const font name_font = {13, COLOUR_INK, ALIGN_START, true};
static const font prose_font = {12, COLOUR_INK, ALIGN_START, false};
static const font ruler_font = {10, COLOUR_FAINT, ALIGN_MIDDLE, false};

static double width_of(size_t letters, font font) {
    return (double)letters * font.size * (LETTER_WIDTH + 0.07 * font.bold);
}

static double ruler_width(double low, double high) {
    return width_of((size_t)fmax(snprintf(NULL, 0, "%.0f", low), snprintf(NULL, 0, "%.0f", high)),
                    ruler_font) +
           6;
}

/* Copies at most `letters` of the string, ending at a space if it can, and returns the rest. */
static const char *take_line(text *line, const char *string, size_t letters) {
    const char *end = string;
    const char *last_space = NULL;
    for (size_t i = 0; i < letters && *end != '\0'; i++) {
        end += character_bytes(end);
        last_space = *end == ' ' ? end : last_space;
    }
    end = *end != '\0' && last_space != NULL ? last_space : end;
    text_clear(line);
    text_append(line, string, (size_t)(end - string));
    return end + (*end == ' ');
}

/* These return the y below what they draw, and only measure if the pen is NULL. */
static double stroke_prose(pen *pen, const figure *figure, double y, font font, const char *prose) {
    text line = {0};
    while (*prose != '\0') {
        prose = take_line(&line, prose, (size_t)((figure->width - 2 * MARGIN) / width_of(1, font)));
        if (pen != NULL) {
            pen->words(pen, (point){MARGIN, y + LINE / 2.0}, font, text_string(&line));
        }
        y += LINE;
    }
    text_free(&line);
    return y;
}

static void stroke_sample(pen *pen, mark sample, point centre) {
    const shape shape = style_of(&sample).shape;
    const double side =
        shape == SHAPE_RING ? 1 : SAMPLE - 4 * (shape == SHAPE_DISC || shape == SHAPE_ARROW);
    const rect area = square_around(centre, side);
    sample.way = area_mark(sample.role, area).way;
    if (shape == SHAPE_LINE || shape == SHAPE_ARROW) {
        sample.way = (stretch){{area.x, centre.y}, {area.x + side, centre.y}, 0};
        sample.width = sample.width > 0 ? 10 : 0;
    }
    stroke_mark(pen, &(viewport){.scale = 1}, &sample);
}

static double stroke_footer(pen *pen, const figure *figure, double y) {
    const frame_set *set = figure->set;
    text name = {0};
    double x = MARGIN;
    for (size_t i = 0; i < set->legend_count; i++) {
        take_line(&name, style_of(&set->legend[i]).name, MOST_NAME_LETTERS);
        const double width = SAMPLE + 6 + width_of(character_count(text_string(&name)), prose_font);
        if (x + width > figure->width - MARGIN) {
            x = MARGIN;
            y += LINE;
        }
        if (pen != NULL) {
            stroke_sample(pen, set->legend[i], (point){x + SAMPLE / 2.0, y + LINE / 2.0});
            pen->words(pen, (point){x + SAMPLE + 6, y + LINE / 2.0}, prose_font,
                       text_string(&name));
        }
        x += ceil(width) + 12;
    }
    text_free(&name);
    y += LINE + 4;
    for (size_t i = 0; i < set->caption_count; i++) {
        font font = prose_font;
        font.colour = i == 0 && set->has_fault ? COLOUR_FAULT : COLOUR_FAINT;
        y = stroke_prose(pen, figure, y, font, set->captions[i]);
    }
    return y;
}

/* The scale is a whole number if possible, so that every tile or pixel has the same size. */
static double scale_for(const frame_set *set, double ruler, double columns, double stacked) {
    const double room = (MOST_WIDTH - 2 * MARGIN + PANEL_GAP) / columns - PANEL_GAP - ruler;
    const double scale =
        fmin(fmax(LARGEST_TYPICAL_SIZE / set->typical_size, LARGEST_PIXEL),
             fmin(room / set->window.w, MOST_PANEL_HEIGHT / stacked / set->window.h));
    return scale >= 2 ? floor(scale) : scale;
}

static double footer_top(const figure *figure) {
    return bottom_right(figure->panels[figure->set->panel_count - 1]).y + 10;
}

figure lay_out_figure(const frame_set *set) {
    const double count = (double)set->panel_count;
    const double ruler = ceil(ruler_width(set->window.y, set->window.y + set->window.h - 1));
    /* Panels go one above the other only if that makes them a good deal larger. */
    const bool stacked = scale_for(set, ruler, 1, count) > 1.4 * scale_for(set, ruler, count, 1);
    figure figure = {set, .scale = scale_for(set, ruler, stacked ? 1 : count, stacked ? count : 1)};
    rect panel = {MARGIN + ruler, 0, ceil(set->window.w * figure.scale),
                  ceil(set->window.h * figure.scale)};
    const double pitch =
        fmax(panel.w, width_of(character_count(set->names[0]), name_font)) + PANEL_GAP + ruler;
    const point step = stacked ? (point){0, panel.h + PANEL_HEAD + 6} : (point){ceil(pitch), 0};
    figure.width = fmax(LEAST_WIDTH, panel.x + (count - 1) * step.x + panel.w + MARGIN);
    panel.y = stroke_prose(NULL, &figure, MARGIN - 4, title_font,
                           set->frames[set->frame_count - 1].title) +
              PANEL_HEAD;
    for (size_t i = 0; i < set->panel_count; i++) {
        figure.panels[i] =
            (rect){panel.x + (double)i * step.x, panel.y + (double)i * step.y, panel.w, panel.h};
    }
    figure.height = stroke_footer(NULL, &figure, footer_top(&figure)) + MARGIN - 6;
    return figure;
}

/* Draws the grid's lines and numbers along one axis. A tile's number stands at its middle. */
static void stroke_axis(pen *pen, const figure *figure, rect panel, bool across) {
    const rect window = figure->set->window;
    const double low = across ? window.x : window.y;
    const double high = low + (across ? window.w : window.h);
    const double step = ruler_step((across ? ruler_width(low, high) + 8 : LINE) *
                                   (figure->set->tiled ? 1 : 2) / figure->scale);
    const double line_step = figure->set->tiled && figure->scale >= 8 ? 1 : step;
    for (int64_t n = (int64_t)ceil(low / line_step); (double)n * line_step < high; n++) {
        const double value = (double)n * line_step;
        const double at = round((value - low) * figure->scale);
        const rect line = across ? (rect){panel.x + at, panel.y, 0, panel.h}
                                 : (rect){panel.x, panel.y + at, panel.w, 0};
        pen->path(pen, (point[]){top_left(line), bottom_right(line)}, 2,
                  (ink){NO_COLOUR, COLOUR_GRID, 1});
        if (fmod(value, step) == 0) {
            const double middle = figure->set->tiled ? figure->scale / 2 : 0;
            font font = ruler_font;
            font.alignment = across ? ALIGN_MIDDLE : ALIGN_END;
            pen->words(pen,
                       across ? (point){line.x + middle, line.y - 9}
                              : (point){line.x - 5, line.y + middle},
                       font, format_numeral("%.0f", value).text);
        }
    }
}

void stroke_figure(pen *pen, const figure *figure, const frame *frame) {
    const frame_set *set = figure->set;
    stroke_rect(pen, (rect){0, 0, figure->width, figure->height}, (ink){.fill = COLOUR_PAPER});
    stroke_prose(pen, figure, MARGIN - 4, title_font, frame->title);
    for (size_t i = 0; i < set->panel_count; i++) {
        const rect panel = figure->panels[i];
        pen->words(pen, (point){panel.x, panel.y - 27}, name_font, set->names[i]);
        stroke_rect(pen, panel, (ink){.fill = COLOUR_GROUND});
        stroke_axis(pen, figure, panel, true);
        stroke_axis(pen, figure, panel, false);
        stroke_rect(pen, panel, (ink){NO_COLOUR, COLOUR_BORDER, 1});
        stroke_scene(pen, &(viewport){top_left(set->window), top_left(panel), figure->scale},
                     &frame->panels[i]);
    }
    stroke_footer(pen, figure, footer_top(figure));
}
