#include "draw/plane.h"

rect joined(rect a, rect b) {
    if (is_empty(a) || is_empty(b)) {
        return is_empty(a) ? b : a;
    }
    return rect_across((point){fmin(a.x, b.x), fmin(a.y, b.y)},
                       (point){fmax(a.x + a.w, b.x + b.w), fmax(a.y + a.h, b.y + b.h)});
}

rect common_part(rect a, rect b) {
    const double x = fmax(a.x, b.x);
    const double y = fmax(a.y, b.y);
    const rect both = {x, y, fmin(a.x + a.w, b.x + b.w) - x, fmin(a.y + a.h, b.y + b.h) - y};
    return is_empty(both) ? (rect){0} : both;
}

/* Narrows `shares` to the part of a move that lies between `low` and `high` on one axis. */
static bool clip_axis(double start, double move, double low, double high, double shares[2]) {
    if (move == 0) {
        return start >= low && start <= high;
    }
    shares[0] = fmax(shares[0], fmin((low - start) / move, (high - start) / move));
    shares[1] = fmin(shares[1], fmax((low - start) / move, (high - start) / move));
    return shares[0] < shares[1];
}

bool clip_line(rect area, point *a, point *b) {
    const point start = *a;
    const point move = from_to(*a, *b);
    double shares[2] = {0, 1};
    if (!clip_axis(start.x, move.x, area.x, area.x + area.w, shares) ||
        !clip_axis(start.y, move.y, area.y, area.y + area.h, shares)) {
        return false;
    }
    *a = moved(start, move, shares[0]);
    *b = moved(start, move, shares[1]);
    return true;
}

/* A quarter circle's centre is the corner of the right isosceles triangle over its chord. */
static point pivot_of(stretch way) {
    return moved(between(way.from, way.to, 0.5), to_the_right(from_to(way.from, way.to)),
                 way.turn / 2.0);
}

point heading_along(stretch way, double share) {
    if (way.turn == 0) {
        return heading(way.from, way.to);
    }
    const point pivot = pivot_of(way);
    return moved(moved((point){0, 0}, heading(pivot, way.to), cos(share * M_PI_2)),
                 heading(way.from, pivot), sin(share * M_PI_2));
}

point point_along(stretch way, double share, double aside) {
    const point right = to_the_right(heading_along(way, share));
    if (way.turn == 0) {
        return moved(between(way.from, way.to, share), right, aside);
    }
    const point pivot = pivot_of(way);
    return moved(pivot, right, aside - way.turn * distance(pivot, way.from));
}
