/* Shrinks single values: numbers, and pictures such as a map or a sprite. */
#include "random/offers.h"

#include "internal/geometry.h"
#include "util/number.h"

#include <string.h>

/* Numbers are handled in 256ths, which holds every length exactly. */
#define ONE ((int64_t)BB_UNITS_PER_PIXEL)

static bool offer_number(shrinker *shrinker, const spot *spot, int64_t number) {
    const place place = value_at(shrinker, spot)->place;
    return offer(shrinker, spot, node_scalar(shrinker->arena, format_pixels(number).text, place));
}

/* Tries whole pixels, then halves, quarters and so on. Returns the value that is left. */
static int64_t coarsen(shrinker *shrinker, const spot *spot, int64_t number) {
    for (int64_t grain = ONE; number % grain != 0; grain /= 2) {
        const int64_t nearer = number - number % grain;
        const int64_t further = nearer + (number < 0 ? -grain : grain);
        if (offer_number(shrinker, spot, nearer)) {
            return nearer;
        }
        if (offer_number(shrinker, spot, further)) {
            return further;
        }
    }
    return number;
}

void simplify_number(shrinker *shrinker, const spot *spot) {
    int64_t number = 0;
    if (parse_scaled(value_at(shrinker, spot)->text, ONE, &number) > NUMBER_ROUNDED) {
        return;
    }
    for (int64_t small = 0; small <= ONE && small != number; small += ONE) {
        if (offer_number(shrinker, spot, small)) {
            return;
        }
    }
    number = coarsen(shrinker, spot, number);
    if (number < 0 && offer_number(shrinker, spot, -number)) {
        number = -number;
    }
    /* Steps that are powers of two tend to keep a position where it was within its tile. */
    int64_t step = ONE;
    while (step <= bb_abs(number) / 2) {
        step *= 2;
    }
    for (; step >= ONE; step /= 2) {
        const int64_t smaller = number < 0 ? number + step : number - step;
        if (bb_abs(number) > step && offer_number(shrinker, spot, smaller)) {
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

static bool offer_cut(shrinker *shrinker, const spot *spot, cut cut) {
    const node *picture = value_at(shrinker, spot);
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
    return strcmp(smaller->text, picture->text) != 0 && offer(shrinker, spot, smaller);
}

static void offer_cuts(shrinker *shrinker, const spot *spot, bool columns, bool blanks) {
    for (size_t run = extent_of(value_at(shrinker, spot)->text, columns); run > 1;) {
        run = (run + 1) / 2;
        for (size_t first = 0; first < extent_of(value_at(shrinker, spot)->text, columns);) {
            if (!offer_cut(shrinker, spot, (cut){columns, blanks, first, run}) || blanks) {
                first += run;
            }
        }
    }
}

void simplify_picture(shrinker *shrinker, const spot *spot) {
    offer_cuts(shrinker, spot, false, false);
    offer_cuts(shrinker, spot, true, false);
    offer_cuts(shrinker, spot, false, true);
    offer_cuts(shrinker, spot, true, true);
}
