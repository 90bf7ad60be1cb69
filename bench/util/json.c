#include "util/json.h"

#include "util/table.h"

json_t *json_from_text(const char *bytes) {
    json_t *string = json_string(bytes);
    if (string != NULL) {
        return string;
    }
    text ascii = {0};
    for (const char *next = bytes; *next != '\0'; next++) {
        text_append(&ascii, (unsigned char)*next < 0x80 ? next : "?", 1);
    }
    string = json_string(text_string(&ascii));
    text_free(&ascii);
    return string;
}

void write_and_release_json(json_t *value, FILE *stream) {
    exit_unless_allocated(value != NULL);
    json_dumpf(value, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    json_decref(value);
}

static json_t *cell_to_json(const char *cell, bool numeric) {
    if (numeric && cell[0] == '\0') {
        return json_null();
    }
    json_t *number = numeric ? json_loads(cell, JSON_DECODE_ANY, NULL) : NULL;
    return number != NULL ? number : json_from_text(cell);
}

void write_json(const table *table, FILE *stream) {
    json_t *rows = json_array();
    for (size_t row = 0; row < table_rows(table); row++) {
        json_t *object = json_object();
        for (size_t i = 0; i < table->column_count; i++) {
            const column *column = &table->columns[i];
            json_t *value = cell_to_json(table_cell(table, row, i), column->numeric);
            exit_unless_allocated(json_object_set_new(object, column->name, value) == 0);
        }
        exit_unless_allocated(json_array_append_new(rows, object) == 0);
    }
    write_and_release_json(rows, stream);
}
