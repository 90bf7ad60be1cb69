/* Painters draw into a scene, and every output renders it. A scene is a list of marks, each with a
 * role and a place. style.c says how each role looks. */
#ifndef BENCH_DRAW_SCENE_H
#define BENCH_DRAW_SCENE_H

#include "draw/plane.h"
#include "util/allocate.h"

#include <stdint.h>

enum {
    MAX_SCENE_MARKS = 200000
};

/* Later roles are drawn over earlier ones. */
typedef enum role {
    ROLE_TERRAIN,
    ROLE_WALL,
    ROLE_BELT,
    ROLE_CHOSEN_BELT,
    ROLE_HIDDEN_LANE,
    ROLE_HIDDEN_ITEM,
    ROLE_SIDE_LOAD,
    ROLE_LANE,
    ROLE_LOOP,
    ROLE_ARROW,
    ROLE_MOUTH,
    ROLE_SPLITTER,
    ROLE_BUILDING,
    ROLE_PORT,
    ROLE_PRIORITY,
    ROLE_EDIT_DUE,
    ROLE_EDIT_MADE,
    ROLE_AIM,
    ROLE_PATH,
    ROLE_BRACKET, /* text's stand-in for the fault's ring, which would cover too much */
    ROLE_SOURCE,
    ROLE_SINK,
    ROLE_START,
    ROLE_EXPECTED,
    ROLE_EXPECTED_ITEM,
    ROLE_ITEM,
    ROLE_BODY,
    ROLE_HIT,
    ROLE_SPRITE,
    ROLE_WRONG_SPRITE,
    ROLE_WRONG_ITEM,
    ROLE_WRONG_BODY,
    ROLE_CONTACT,
    ROLE_MISSED_CONTACT,
    ROLE_OUTLINE, /* of a body, over all that hides it */
    ROLE_LABEL,
    ROLE_FAULT,
    ROLE_COUNT,
} role;

typedef struct mark {
    role role;
    uint16_t variant;  /* which chain, or which kind of item */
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

static inline mark area_mark(role role, rect area) {
    return (mark){.role = role, .way = {top_left(area), bottom_right(area), 0}};
}

/* These keep only what is within the window. */
void draw(scene *scene, mark mark);
void draw_area(scene *scene, role role, rect area);
void draw_line(scene *scene, role role, point from, point to);
void draw_arrow(scene *scene, role role, point centre, point direction, double length);

/* Centres the text in the area, if there is room for it. The text is copied. */
void draw_label(scene *scene, rect area, const char *words);

void scene_free(scene *scene);

#endif
