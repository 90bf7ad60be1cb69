#include "results/report.h"

#include "util/escape.h"

#include <math.h>
#include <string.h>

void add_element(text *html, const char *tag, const char *content) {
    if (content[0] != '\0') {
        text_format(html, "<%s>", tag);
        add_xml_text(html, content);
        text_format(html, "</%.*s>\n", (int)strcspn(tag, " "), tag);
    }
}

void add_svg_image(text *html, const text *svg, const char *description) {
    text_add(html, "<figure><img alt=\"");
    add_xml_text(html, description);
    text_add(html, "\" src=\"data:image/svg+xml,");
    for (const char *next = text_string(svg); *next != '\0'; next++) {
        const uint8_t byte = (uint8_t)*next;
        if (byte < ' ' || byte > '~' || strchr("\"#%&<>", byte) != NULL) {
            text_format(html, "%%%02X", byte);
        } else {
            text_add_char(html, *next);
        }
    }
    text_add(html, "\"></figure>\n");
}

static bool is_used(const table *table, size_t column) {
    for (size_t row = 0; row < table_rows(table); row++) {
        if (table_cell(table, row, column)[0] != '\0') {
            return true;
        }
    }
    return false;
}

static void add_cell(text *html, const column *column, const char *cell, double order) {
    text_add(html, "<td");
    if (column->numeric || strcmp(column->name, "verdict") == 0) {
        text_add(html, " class=\"");
        add_xml_text(html, column->numeric ? "number" : cell);
        text_add(html, "\"");
    }
    if (isfinite(order)) {
        text_format(html, " data-order=\"%.9g\"", order);
    }
    text_add(html, ">");
    add_xml_text(html, cell);
    text_add(html, "</td>");
}

void add_html_table(text *html, const table *table, const double *order) {
    bool used[MAX_COLUMNS] = {false};
    text_add(html, "<div class=\"table\" tabindex=\"0\"><table>\n<thead><tr>");
    for (size_t i = 0; i < table->column_count; i++) {
        used[i] = is_used(table, i);
        if (used[i]) {
            text_format(html, "<th scope=\"col\"%s><button>",
                        table->columns[i].numeric ? " class=\"number\"" : "");
            add_xml_text(html, table->columns[i].name);
            text_add(html, "</button></th>");
        }
    }
    text_add(html, "</tr></thead>\n<tbody>\n");
    for (size_t row = 0; row < table_rows(table); row++) {
        text_add(html, "<tr>");
        for (size_t i = 0; i < table->column_count; i++) {
            if (used[i]) {
                add_cell(html, &table->columns[i], table_cell(table, row, i),
                         order != NULL ? order[row * table->column_count + i] : NAN);
            }
        }
        text_add(html, "</tr>\n");
    }
    text_add(html, "</tbody></table></div>\n");
}
