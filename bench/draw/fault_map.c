#include "draw/fault_map.h"

#include <stdlib.h>

enum {
    MOST_MARKS = 8192,
    MARKS_ACROSS = 90, /* no mark is smaller than the window divided by this */
};

/* The first is for the worst kind that is present. */
static const tint fault_tints[] = {{COLOUR_FAULT, "1;31"},
                                   {0xF08A00, "1;33"},
                                   {0x1560BD, "1;34"},
                                   {0x7A3DB8, "1;35"},
                                   {0x007F86, "1;36"},
                                   {0x1B7F45, "1;32"},
                                   {0}};

static const style marked_fault_style = {
    "fault", SHAPE_DISC, '1', false, NO_COLOUR, NO_COLOUR, "", .layer = 37, .tints = fault_tints};

static int by_place_then_rank(const void *first, const void *second) {
    const marked_square *a = first;
    const marked_square *b = second;
    if (a->row != b->row) {
        return compare_numbers(a->row, b->row);
    }
    return a->column != b->column ? compare_numbers(a->column, b->column)
                                  : compare_numbers(a->rank, b->rank);
}

static void keep_worst_of_each_square(fault_map *map) {
    qsort(map->squares, map->count, sizeof *map->squares, by_place_then_rank);
    size_t kept = 1;
    for (size_t i = 1; i < map->count; i++) {
        const marked_square *last = &map->squares[kept - 1];
        if (map->squares[i].row != last->row || map->squares[i].column != last->column) {
            map->squares[kept++] = map->squares[i];
        }
    }
    map->count = kept;
}

static void merge_squares(fault_map *map) {
    for (keep_worst_of_each_square(map); map->count > MOST_MARKS; keep_worst_of_each_square(map)) {
        map->side *= 2;
        for (size_t i = 0; i < map->count; i++) {
            map->squares[i].column = bb_floor_div(map->squares[i].column, 2);
            map->squares[i].row = bb_floor_div(map->squares[i].row, 2);
        }
    }
}

void fault_map_add(fault_map *map, uint32_t rank, rect spot, rect window) {
    const point centre = centre_of(spot);
    map->by_rank[rank]++;
    map->unplaced += is_empty(spot);
    if (is_empty(spot) || (!is_empty(window) && !holds(window, centre))) {
        return;
    }
    map->extent = joined(map->extent, square_around(centre, 4 * map->side));
    map->squares = must_reserve(map->squares, &map->capacity, map->count + 1, sizeof *map->squares);
    map->squares[map->count++] = (marked_square){llround(floor(centre.x / map->side)),
                                                 llround(floor(centre.y / map->side)), rank};
    if (map->count == (size_t)2 * MOST_MARKS) {
        merge_squares(map);
    }
}

static void paint_kind(scene *scene, const fault_map *map, uint32_t rank, mark sample) {
    const double size =
        fmax(0.8 * map->side, fmax(scene->window.w, scene->window.h) / MARKS_ACROSS);
    for (const marked_square *next = map->squares; next < map->squares + map->count; next++) {
        if (next->rank == rank) {
            const point centre = {((double)next->column + 0.5) * map->side,
                                  ((double)next->row + 0.5) * map->side};
            sample.way = area_mark(sample.role, square_around(centre, size)).way;
            draw(scene, sample);
        }
    }
}

size_t paint_fault_map(scene *scene, fault_map *map, const problem *problem,
                       mark kinds[RANK_COUNT]) {
    uint32_t ranks[RANK_COUNT];
    size_t count = 0;
    for (uint32_t rank = 0; rank < RANK_COUNT; rank++) {
        if (map->by_rank[rank] > 0) {
            ranks[count] = rank;
            kinds[count] =
                (mark){&marked_fault_style, (uint16_t)count, "123456789abcdefghijklm"[count],
                       .words = arena_format(&scene->arena, "%s (%s)", rank_name(problem, rank),
                                             format_grouped((int64_t)map->by_rank[rank]).text)};
            count++;
        }
    }
    if (map->count > 0) {
        merge_squares(map);
        /* The worst are drawn last, and so on top. */
        for (size_t i = count; i > 0; i--) {
            paint_kind(scene, map, ranks[i - 1], kinds[i - 1]);
        }
    }
    return count;
}
