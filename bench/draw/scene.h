/* Painters draw into a scene, and every output renders it. A scene is a list of marks, each with a
 * place and a role, which is the style of the thing that it stands for. */
#ifndef BENCH_DRAW_SCENE_H
#define BENCH_DRAW_SCENE_H

#include "draw/plane.h"
#include "draw/style.h"
#include "util/allocate.h"

#include <stdint.h>

enum {
    MAX_SCENE_MARKS = 200000
};

typedef struct mark {
    const style *role;
    uint16_t variant;  /* chooses among the style's tints */
    char glyph;        /* in place of the role's, or 0 */
    stretch way;       /* a line's course; an arrow's tail and tip; the corners of anything else */
    double width;      /* of a band; 0 for a thin line */
    const char *words; /* a label's text, or a name for the legend in place of the role's */
} mark;

/* Lengths are in the painter's unit, tiles or pixels. Starts as all zeros but for the window. */
typedef struct scene {
    rect window;
    arena arena; /* for labels */
    mark *marks;
    size_t count, capacity;
    bool overflowed; /* marks beyond MAX_SCENE_MARKS were dropped */
    size_t left_out; /* bodies in the window that the painter passed over */
} scene;

static inline rect mark_area(const mark *mark) {
    return rect_across(mark->way.from, mark->way.to);
}

static inline mark area_mark(const style *role, rect area) {
    return (mark){.role = role, .way = {top_left(area), bottom_right(area), 0}};
}

/* Returns the role's style, with the mark's own colour, glyph and name. */
style style_of(const mark *mark);

/* These keep only what is within the window. */
void draw(scene *scene, mark mark);
void draw_area(scene *scene, const style *role, rect area);
void draw_line(scene *scene, const style *role, point from, point to);
void draw_arrow(scene *scene, const style *role, point centre, point direction, double length);

/* Centres the text in the area, if there is room for it. The text is copied. */
void draw_label(scene *scene, rect area, const char *words);

void scene_free(scene *scene);

#endif
