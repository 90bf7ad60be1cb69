#include "draw/scene.h"

#include <stdlib.h>
#include <string.h>

style style_of(const mark *mark) {
    style style = *mark->role;
    size_t count = 0;
    while (style.tints != NULL && style.tints[count].ansi != NULL) {
        count++;
    }
    if (count > 0) {
        style.fill = style.tints[mark->variant % count].fill;
        style.ansi = style.ansi[0] != '\0' ? style.ansi : style.tints[mark->variant % count].ansi;
    }
    if (mark->glyph != 0) {
        style.glyph = mark->glyph;
    }
    if (mark->words != NULL && style.name != NULL) {
        style.name = mark->words;
    }
    return style;
}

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

void draw_area(scene *scene, const style *role, rect area) {
    draw(scene, area_mark(role, area));
}

void draw_line(scene *scene, const style *role, point from, point to) {
    draw(scene, (mark){.role = role, .way = {from, to, 0}});
}

void draw_arrow(scene *scene, const style *role, point centre, point direction, double length) {
    draw_line(scene, role, moved(centre, direction, -length / 2),
              moved(centre, direction, length / 2));
}

void draw_label(scene *scene, rect area, const char *words) {
    mark label = area_mark(&label_style, common_part(scene->window, area));
    if (!is_empty(mark_area(&label))) {
        label.words = arena_copy(&scene->arena, words, strlen(words));
        draw(scene, label);
    }
}

void scene_free(scene *scene) {
    free(scene->marks);
    arena_free(&scene->arena);
}
