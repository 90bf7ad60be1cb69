#include "draw/frames.h"
#include "draw/render/grid.h"

#include "util/number.h"
#include "util/table.h"

#include <stdlib.h>

enum {
    PANEL_GAP = 2,
    BORDERS = 2,
    COMFORTABLE_ROWS = 26, /* a larger scale is taken only if it keeps within these */
    MOST_ROWS = 200,
    FLAT_ROWS = 4,
};

#define FAULT_ANSI "1;31"

typedef struct page {
    const frame_set *set;
    bool coloured;
    FILE *stream;
    int32_t margin; /* for the numbers of rows */
    text line;
    int32_t column;          /* where the line has got to */
    const char *ansi;        /* the colour at that column */
    bool shown[LAYER_COUNT]; /* the legend leaves out what is covered up */
} page;

static void add_character(page *page, char glyph, const char *ansi) {
    if (page->coloured && glyph != ' ' && strcmp(ansi, page->ansi) != 0) {
        text_format(&page->line, "\033[0%s%sm", ansi[0] != '\0' ? ";" : "", ansi);
        page->ansi = ansi;
    }
    text_add_char(&page->line, glyph);
    page->column += ((uint8_t)glyph & 0xC0) != 0x80;
}

/* Nothing is added past the page's edge. */
static void add_at(page *page, int32_t column, const char *string, const char *ansi) {
    while (page->column < column) {
        add_character(page, ' ', "");
    }
    for (; *string != '\0' && (page->column < PAGE_WIDTH || ((uint8_t)*string & 0xC0) == 0x80);
         string++) {
        add_character(page, *string, ansi);
    }
}

static void end_line(page *page) {
    fprintf(page->stream, "%s%s\n", text_string(&page->line),
            page->ansi[0] != '\0' ? "\033[0m" : "");
    text_clear(&page->line);
    page->column = 0;
    page->ansi = "";
}

static numeral whole_number(double value) {
    return format_numeral("%.0f", value + 0.0);
}

static int32_t digits_between(double low, double high) {
    return (int32_t)fmax((double)strlen(whole_number(low).text),
                         (double)strlen(whole_number(high).text));
}

/* Returns the column of a panel's left border. */
static int32_t panel_start(const page *page, const grid *grid, size_t index) {
    return page->margin + (int32_t)index * (grid->columns + BORDERS + PANEL_GAP);
}

static void write_names(page *page, const grid *grids, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text name = {0};
        text_add(&name, i > 0 ? " " : "");
        text_add_printable(&name, names[i]);
        add_at(page, panel_start(page, grids, i) - (i > 0), text_string(&name), "1");
        text_free(&name);
    }
    end_line(page);
}

static void write_ruler(page *page, const grid *grids, size_t count) {
    const rect window = grids->window;
    const int32_t digits = digits_between(window.x, window.x + window.w);
    const double step = ruler_step((digits + 2) / grids->scale);
    for (size_t i = 0; i < count; i++) {
        for (int64_t n = (int64_t)ceil(window.x / step); (double)n * step < window.x + window.w;
             n++) {
            const int32_t column = (int32_t)(((double)n * step - window.x) * grids->scale);
            const numeral number = whole_number((double)n * step);
            if (column + (int32_t)strlen(number.text) <= grids->columns + 1) {
                add_at(page, panel_start(page, grids, i) + 1 + column, number.text, "2");
            }
        }
    }
    end_line(page);
}

static void write_border(page *page, const grid *grids, size_t count, char pointer) {
    for (size_t i = 0; i < count; i++) {
        add_at(page, panel_start(page, grids, i), "+", "2");
        for (int32_t column = 0; column < grids->columns; column++) {
            const bool points = column == grids[i].fault_column;
            add_character(page, (char)(points ? pointer : '-'), points ? FAULT_ANSI : "2");
        }
        add_character(page, '+', "2");
    }
    end_line(page);
}

static void add_row_number(page *page, const grid *grid, int32_t row) {
    const double height = 2 / grid->scale;
    const double step = ruler_step(height * (page->set->tiled ? 1 : 2));
    const double top = grid->window.y + row * height;
    const double first = ceil(top / step) * step;
    if (first < top + height) {
        const numeral number = whole_number(first);
        add_at(page, page->margin - 1 - (int32_t)strlen(number.text), number.text, "2");
    }
}

static void write_row(page *page, const grid *grids, size_t count, int32_t row) {
    add_row_number(page, grids, row);
    for (size_t i = 0; i < count; i++) {
        const bool points = row == grids[i].fault_row;
        add_at(page, panel_start(page, grids, i), points ? ">" : "|", points ? FAULT_ANSI : "2");
        const character *next = &grids[i].characters[(size_t)row * (size_t)grids->columns];
        for (int32_t column = 0; column < grids->columns; column++, next++) {
            add_character(page, (char)(next->glyph != 0 ? next->glyph : ' '), next->ansi);
            page->shown[next->layer] |= next->glyph != 0;
        }
        add_character(page, points ? '<' : '|', points ? FAULT_ANSI : "2");
    }
    end_line(page);
}

static void write_panels(page *page, const grid *grids, const char *const *names, size_t count) {
    end_line(page);
    write_names(page, grids, names, count);
    write_ruler(page, grids, count);
    write_border(page, grids, count, 'v');
    for (int32_t row = 0; row < grids->rows; row++) {
        write_row(page, grids, count, row);
    }
    write_border(page, grids, count, '^');
}

/* Scales are powers of two, so that tiles and pixels fall on whole characters. */
static double scale_for(const page *page, int32_t columns) {
    const frame_set *set = page->set;
    const int32_t room = (PAGE_WIDTH - page->margin + PANEL_GAP) / columns - BORDERS - PANEL_GAP;
    const double legible = exp2(ceil(log2(2 / set->typical_size)));
    for (double scale = fmax(legible * 4, 2);;) {
        if (set->window.w * scale <= room &&
            set->window.h * scale / 2 <= (scale > legible ? COMFORTABLE_ROWS : MOST_ROWS)) {
            return scale;
        }
        scale /= 2;
    }
}

static void write_legend(page *page) {
    for (size_t i = 0; i < page->set->legend_count; i++) {
        const style style = style_of(&page->set->legend[i]);
        if (!page->shown[style.layer] && style.shape != SHAPE_RING) {
            continue;
        }
        text name = {0};
        text_add_printable(&name, style.name);
        if (page->column + 6 + (int32_t)character_count(text_string(&name)) > PAGE_WIDTH &&
            page->column > 0) {
            end_line(page);
        }
        add_at(page, page->column + (page->column > 0 ? 3 : 0),
               style.shape == SHAPE_RING ? "[]" : (char[]){style.glyph, '\0'}, style.ansi);
        add_at(page, page->column + 1, text_string(&name), "");
        text_free(&name);
    }
    end_line(page);
}

void render_text(const frame_set *set, bool coloured, FILE *stream) {
    page page = {set, coloured, stream,
                 digits_between(set->window.y, set->window.y + set->window.h - 1) + 1, .ansi = ""};
    /* Panels go one above the other if they are flat, or would lose detail side by side. */
    const double beside = scale_for(&page, (int32_t)set->panel_count);
    const bool stacked = beside < scale_for(&page, 1) && (beside * set->typical_size < 4 ||
                                                          set->window.h * beside / 2 <= FLAT_ROWS);
    const size_t columns = stacked ? 1 : set->panel_count;
    grid grids[MAX_PANELS] = {0};
    for (size_t i = 0; i < set->panel_count; i++) {
        grids[i] = scene_as_grid(&set->frames[0].panels[i], stacked ? scale_for(&page, 1) : beside);
    }
    write_wrapped(set->frames[0].title, 0, 2, stream);
    for (size_t i = 0; i < set->panel_count; i += columns) {
        write_panels(&page, &grids[i], &set->names[i], columns);
    }
    write_legend(&page);
    for (size_t i = 0; i < set->caption_count; i++) {
        write_wrapped(set->captions[i], 0, 2, stream);
    }
    for (size_t i = 0; i < MAX_PANELS; i++) {
        free(grids[i].characters);
    }
    text_free(&page.line);
}
