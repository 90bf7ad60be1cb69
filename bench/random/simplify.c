/* Shrinks single values: numbers, and pictures such as a map or a sprite. */
#include "random/shrink_steps.h"

#include "internal/geometry.h"
#include "util/number.h"

#include <string.h>

/* Numbers are handled in 256ths, which holds every length exactly. */
#define ONE ((int64_t)BB_UNITS_PER_PIXEL)

static bool try_number(shrinker *shrinker, const node_path *path, int64_t number) {
    const place place = value_at(shrinker, path)->place;
    return try_replacement(shrinker, path,
                           node_scalar(shrinker->arena, format_pixels(number).text, place));
}

/* Tries whole pixels, then halves, quarters and so on. Returns the value that is left. */
static int64_t coarsen(shrinker *shrinker, const node_path *path, int64_t number) {
    for (int64_t unit = ONE; number % unit != 0; unit /= 2) {
        const int64_t nearer = number - number % unit;
        const int64_t further = nearer + (number < 0 ? -unit : unit);
        if (try_number(shrinker, path, nearer)) {
            return nearer;
        }
        if (try_number(shrinker, path, further)) {
            return further;
        }
    }
    return number;
}

void simplify_number(shrinker *shrinker, const node_path *path) {
    int64_t number = 0;
    if (parse_scaled(value_at(shrinker, path)->text, ONE, &number) > NUMBER_ROUNDED) {
        return;
    }
    for (int64_t small = 0; small <= ONE && small != number; small += ONE) {
        if (try_number(shrinker, path, small)) {
            return;
        }
    }
    number = coarsen(shrinker, path, number);
    if (number < 0 && try_number(shrinker, path, -number)) {
        number = -number;
    }
    /* Steps that are powers of two tend to keep a position where it was within its tile. */
    int64_t step = ONE;
    while (step <= bb_abs(number) / 2) {
        step *= 2;
    }
    for (; step >= ONE; step /= 2) {
        const int64_t smaller = number < 0 ? number + step : number - step;
        if (bb_abs(number) > step && try_number(shrinker, path, smaller)) {
            number = smaller;
        }
    }
}

/* Rows and columns are counted in bytes, so a cut through a wider character just fails to load. */
typedef struct cut {
    bool columns; /* or else rows */
    bool blanks;  /* what it covers is made empty, and not taken out */
    size_t first, count;
} cut;

static size_t extent_of(const char *picture, bool columns) {
    size_t rows = 0;
    size_t widest = 0;
    for (const char *row = picture; *row != '\0'; rows++) {
        const size_t length = strcspn(row, "\n");
        widest = length > widest ? length : widest;
        row += length + (row[length] == '\n');
    }
    return columns ? widest : rows;
}

static bool try_cut(shrinker *shrinker, const node_path *path, cut cut) {
    const node *picture = value_at(shrinker, path);
    text left = {0};
    size_t row = 0;
    size_t column = 0;
    for (const char *next = picture->text; *next != '\0'; next++) {
        const bool covered = (cut.columns ? column : row) - cut.first < cut.count;
        if (!covered || (*next == '\n' && (cut.columns || cut.blanks))) {
            text_add_char(&left, *next);
        } else if (cut.blanks) {
            text_add_char(&left, '.');
        }
        row += *next == '\n';
        column = *next == '\n' ? 0 : column + 1;
    }
    node *smaller = node_scalar(shrinker->arena, text_string(&left), picture->place);
    smaller->style = STYLE_LITERAL;
    text_free(&left);
    return strcmp(smaller->text, picture->text) != 0 && try_replacement(shrinker, path, smaller);
}

static void try_cuts(shrinker *shrinker, const node_path *path, bool columns, bool blanks) {
    for (size_t run = extent_of(value_at(shrinker, path)->text, columns); run > 1;) {
        run = (run + 1) / 2;
        for (size_t first = 0; first < extent_of(value_at(shrinker, path)->text, columns);) {
            if (!try_cut(shrinker, path, (cut){columns, blanks, first, run}) || blanks) {
                first += run;
            }
        }
    }
}

void simplify_picture(shrinker *shrinker, const node_path *path) {
    try_cuts(shrinker, path, false, false);
    try_cuts(shrinker, path, true, false);
    try_cuts(shrinker, path, false, true);
    try_cuts(shrinker, path, true, true);
}
