/* Which part of a world to draw. */
#include "draw/painter.h"

/* The limits are multiples of the world's `typical_size`. */
typedef struct size_limit {
    double longest, tallest, area; /* of a world that is drawn whole */
    double w, h;                   /* of a part */
} size_limit;

/* Each medium has limits for one panel and for two. A GIF's are lower, since it has many frames. */
static const size_limit size_limits[][MAX_PANELS] = {
    [MEDIUM_TEXT] = {{46, 36, 1400, 22, 13}, {46, 24, 480, 10, 9}},
    [MEDIUM_SVG] = {{72, 56, 2800, 32, 20}, {48, 28, 640, 14, 10}},
    [MEDIUM_GIF] = {{48, 32, 600, 20, 12}, {36, 20, 300, 12, 8}},
};

static bool fits(rect area, const size_limit *most, double typical_size) {
    return area.w <= most->longest * typical_size && area.h <= most->tallest * typical_size &&
           area.w * area.h <= most->area * typical_size * typical_size;
}

rect rounded_out(rect area) {
    return rect_across((point){floor(area.x), floor(area.y)},
                       (point){ceil(area.x + area.w), ceil(area.y + area.h)});
}

/* Returns the start of a span around `centre`, moved just enough to keep it within the world. */
static double start_within(double centre, double span, double low, double length) {
    return fmax(low, fmin(round(centre - span / 2), low + length - span));
}

rect choose_window(const world_bounds *bounds, medium medium, size_t panels) {
    const size_limit *most = &size_limits[medium][panels - 1];
    const double typical_size = bounds->typical_size;
    const rect world = rounded_out(joined(bounds->extent, bounds->subject));
    if (fits(world, most, typical_size)) {
        return world;
    }
    const rect subject = rounded_out(grown(bounds->subject, typical_size));
    const bool whole_subject = fits(subject, most, typical_size);
    const double w =
        fmin(world.w, fmax(ceil(most->w * typical_size), whole_subject ? subject.w : 0));
    const double h =
        fmin(world.h, fmax(ceil(most->h * typical_size), whole_subject ? subject.h : 0));
    const point centre = centre_of(subject);
    return (rect){start_within(centre.x, w, world.x, world.w),
                  start_within(centre.y, h, world.y, world.h), w, h};
}
