/* Points and rectangles of a picture. Only drawing uses floating point; no answer depends on it. */
#ifndef BENCH_DRAW_PLANE_H
#define BENCH_DRAW_PLANE_H

#include <math.h>
#include <stdbool.h>

typedef struct point {
    double x, y;
} point;

/* All zeros stands for no rectangle. */
typedef struct rect {
    double x, y, w, h;
} rect;

static inline point moved(point from, point by, double times) {
    return (point){from.x + by.x * times, from.y + by.y * times};
}

static inline point from_to(point a, point b) {
    return moved(b, a, -1);
}

static inline point between(point a, point b, double share) {
    return moved(a, from_to(a, b), share);
}

static inline double distance(point a, point b) {
    return hypot(b.x - a.x, b.y - a.y);
}

/* Returns the unit vector from `a` to `b`, or zero if they are the same point. */
static inline point heading(point a, point b) {
    return moved((point){0, 0}, from_to(a, b), 1 / fmax(distance(a, b), 1e-12));
}

static inline point to_the_right(point direction) {
    return (point){-direction.y, direction.x};
}

static inline bool is_empty(rect area) {
    return area.w <= 0 || area.h <= 0;
}

static inline point top_left(rect area) {
    return (point){area.x, area.y};
}

static inline point bottom_right(rect area) {
    return (point){area.x + area.w, area.y + area.h};
}

static inline point centre_of(rect area) {
    return between(top_left(area), bottom_right(area), 0.5);
}

static inline rect rect_across(point a, point b) {
    return (rect){fmin(a.x, b.x), fmin(a.y, b.y), fabs(b.x - a.x), fabs(b.y - a.y)};
}

static inline rect square_around(point centre, double side) {
    return (rect){centre.x - side / 2, centre.y - side / 2, side, side};
}

static inline rect grown(rect area, double margin) {
    return (rect){area.x - margin, area.y - margin, area.w + 2 * margin, area.h + 2 * margin};
}

static inline bool holds(rect area, point at) {
    return at.x >= area.x && at.x < area.x + area.w && at.y >= area.y && at.y < area.y + area.h;
}

rect joined(rect a, rect b);
rect common_part(rect a, rect b);

/* Shortens the line from `a` to `b` to its part within the area, and returns whether it has one. */
bool clip_line(rect area, point *a, point *b);

/* A straight line, or a quarter circle. */
typedef struct stretch {
    point from, to;
    int turn; /* 0 if straight, 1 to the right, -1 to the left */
} stretch;

/* Returns the point `share` of the way along, and `aside` to the right of the line. */
point point_along(stretch way, double share, double aside);
point heading_along(stretch way, double share);

#endif
