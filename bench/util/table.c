#include "util/table.h"

#include "util/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

table table_create(const char *header) {
    table made = {0};
    for (const char *next = header; *next != '\0' && made.column_count < MAX_COLUMNS;) {
        const bool numeric = *next == '#';
        next += numeric;
        const size_t length = strcspn(next, ",");
        made.columns[made.column_count++] =
            (column){arena_copy(&made.arena, next, length), numeric};
        next += length + (next[length] == ',');
    }
    return made;
}

void table_free(table *table) {
    arena_free(&table->arena);
    free(table->cells);
    table->cells = NULL;
    table->cell_count = table->cell_capacity = 0;
}

void table_add(table *table, const char *cell) {
    table->cells = must_reserve(table->cells, &table->cell_capacity, table->cell_count + 1,
                                sizeof *table->cells);
    table->cells[table->cell_count++] = arena_copy(&table->arena, cell, strlen(cell));
}

void table_format(table *table, const char *format, ...) {
    text cell = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&cell, format, arguments);
    va_end(arguments);
    table_add(table, text_string(&cell));
    text_free(&cell);
}

void table_add_count(table *table, uint64_t count) {
    table_format(table, "%" PRIu64, count);
}

void table_add_real(table *table, double value) {
    const numeral number = isfinite(value) ? format_significant(value, 6) : (numeral){""};
    table_add(table, number.text);
}

size_t table_rows(const table *table) {
    return table->column_count > 0 ? table->cell_count / table->column_count : 0;
}

const char *table_cell(const table *table, size_t row, size_t column) {
    return table->cells[row * table->column_count + column];
}
