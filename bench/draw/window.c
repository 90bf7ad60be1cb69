#include "draw/window.h"

/* In grains. */
typedef struct allowance {
    double longest, tallest, area; /* of a world that is drawn whole */
    double w, h;                   /* of a part */
} allowance;

/* For one panel, and for two. A GIF pays for its area once a frame. */
static const allowance allowances[][MAX_PANELS] = {
    [MEDIUM_TEXT] = {{46, 36, 1400, 22, 13}, {46, 24, 480, 10, 9}},
    [MEDIUM_SVG] = {{72, 56, 2800, 32, 20}, {48, 28, 640, 14, 10}},
    [MEDIUM_GIF] = {{48, 32, 600, 20, 12}, {36, 20, 300, 12, 8}},
};

static bool fits(rect area, const allowance *most, double grain) {
    return area.w <= most->longest * grain && area.h <= most->tallest * grain &&
           area.w * area.h <= most->area * grain * grain;
}

rect rounded_out(rect area) {
    return rect_across((point){floor(area.x), floor(area.y)},
                       (point){ceil(area.x + area.w), ceil(area.y + area.h)});
}

/* The start of a span around `centre`, moved as little as keeps it within the world. */
static double start_within(double centre, double span, double low, double length) {
    return fmax(low, fmin(round(centre - span / 2), low + length - span));
}

rect choose_window(const survey *survey, medium medium, size_t panels) {
    const allowance *most = &allowances[medium][panels - 1];
    const double grain = survey->grain;
    const rect world = rounded_out(joined(survey->extent, survey->subject));
    if (fits(world, most, grain)) {
        return world;
    }
    const rect subject = rounded_out(grown(survey->subject, grain));
    const bool whole_subject = fits(subject, most, grain);
    const double w = fmin(world.w, fmax(ceil(most->w * grain), whole_subject ? subject.w : 0));
    const double h = fmin(world.h, fmax(ceil(most->h * grain), whole_subject ? subject.h : 0));
    const point centre = centre_of(subject);
    return (rect){start_within(centre.x, w, world.x, world.w),
                  start_within(centre.y, h, world.y, world.h), w, h};
}
