#include "draw/scene.h"

#include "draw/style.h"

#include <stdlib.h>
#include <string.h>

static bool clip(rect window, mark *mark) {
    const shape shape = style_of(mark).shape;
    if (shape == SHAPE_BOX || shape == SHAPE_FRAME) {
        const rect seen = common_part(window, mark_area(mark));
        mark->way = area_mark(mark->role, seen).way;
        return !is_empty(seen);
    }
    if (shape == SHAPE_LINE && mark->way.turn == 0) {
        return distance(mark->way.from, mark->way.to) > 0 &&
               clip_line(window, &mark->way.from, &mark->way.to);
    }
    return holds(window, centre_of(mark_area(mark)));
}

void draw(scene *scene, mark mark) {
    if (!clip(scene->window, &mark)) {
        return;
    }
    if (scene->count == MAX_SCENE_MARKS) {
        scene->overflowed = true;
        return;
    }
    scene->marks = must_reserve(scene->marks, &scene->capacity, scene->count + 1, sizeof mark);
    scene->marks[scene->count++] = mark;
}

void draw_area(scene *scene, role role, rect area) {
    draw(scene, area_mark(role, area));
}

void draw_line(scene *scene, role role, point from, point to) {
    draw(scene, (mark){.role = role, .way = {from, to, 0}});
}

void draw_arrow(scene *scene, role role, point centre, point direction, double length) {
    draw_line(scene, role, moved(centre, direction, -length / 2),
              moved(centre, direction, length / 2));
}

void draw_label(scene *scene, rect area, const char *words) {
    mark label = area_mark(ROLE_LABEL, common_part(scene->window, area));
    if (!is_empty(mark_area(&label))) {
        label.words = arena_copy(&scene->arena, words, strlen(words));
        draw(scene, label);
    }
}

void scene_free(scene *scene) {
    free(scene->marks);
    arena_free(&scene->arena);
}
