/* Reads the numbers in a grid, however the file stores them. */
#include "load/import/layers.h"

#include "load/import/unpack.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\n\r"

typedef struct cell_list {
    uint32_t *cells;
    size_t count, capacity;
} cell_list;

static const char not_a_number[] = "holds something other than a tile's number";

static void add_cell(cell_list *list, uint32_t value) {
    list->cells = must_reserve(list->cells, &list->capacity, list->count + 1, sizeof value);
    list->cells[list->count++] = value;
}

/* These return NULL, or what is wrong with the data. */

static const char *read_list(const json_t *data, cell_list *list) {
    for (size_t i = 0; i < json_array_size(data); i++) {
        const json_t *value = json_array_get(data, i);
        const double number = json_number_value(value);
        if (!json_is_number(value) || number < 0 || number > UINT32_MAX ||
            number != (uint32_t)number) {
            return not_a_number;
        }
        add_cell(list, (uint32_t)number);
    }
    return NULL;
}

static const char *read_csv(const char *data, cell_list *list) {
    for (data += strspn(data, BLANKS); *data != '\0'; data += strspn(data, BLANKS)) {
        char *end = NULL;
        const unsigned long long number = strtoull(data, &end, 10);
        if (*data < '0' || *data > '9' || number > UINT32_MAX) {
            return not_a_number;
        }
        add_cell(list, (uint32_t)number);
        data = end + strspn(end, BLANKS);
        data += *data == ',';
    }
    return NULL;
}

static const char *read_base64(const grid_source *source, size_t cells, cell_list *list) {
    text decoded = {0};
    text unpacked = {0};
    const text *bytes = &unpacked;
    const char *fault = NULL;
    if (*decode_base64(json_string_value(source->data), &decoded) != '\0') {
        fault = "is not base64";
    } else if (source->compression[0] == '\0') {
        bytes = &decoded;
    } else if (strcmp(source->compression, "zstd") == 0) {
        fault = unpack_zstd(&decoded, 4 * cells, &unpacked);
    } else if (strcmp(source->compression, "zlib") == 0 ||
               strcmp(source->compression, "gzip") == 0) {
        fault = unpack_deflate(&decoded, 4 * cells, &unpacked);
    } else {
        fault = "has a compression other than gzip, zlib and zstd";
    }
    if (fault == NULL && bytes->length % 4 != 0) {
        fault = "ends in the middle of a tile's number";
    }
    for (size_t i = 0; fault == NULL && i < bytes->length; i += 4) {
        const uint8_t *byte = (const uint8_t *)bytes->bytes + i;
        add_cell(list, byte[0] | (uint32_t)byte[1] << 8 | (uint32_t)byte[2] << 16 |
                           (uint32_t)byte[3] << 24);
    }
    text_free(&decoded);
    text_free(&unpacked);
    return fault;
}

static const char *read_cells(const grid_source *source, size_t cells, cell_list *list) {
    if (json_is_array(source->data)) {
        return read_list(source->data, list);
    }
    if (!json_is_string(source->data)) {
        return "is missing";
    }
    if (strcmp(source->encoding, "base64") == 0) {
        return read_base64(source, cells, list);
    }
    return source->encoding[0] == '\0' || strcmp(source->encoding, "csv") == 0
               ? read_csv(json_string_value(source->data), list)
               : "has an encoding other than csv and base64";
}

uint32_t *read_grid_cells(const grid_source *source, level *level) {
    if (!level_check_grid_size(level, source->place, source->width, source->height)) {
        return NULL;
    }
    const size_t cells = (size_t)(source->width * source->height);
    cell_list list = {0};
    const char *fault = read_cells(source, cells, &list);
    if (fault == unpacked_too_large || (fault == NULL && list.count != cells)) {
        fail_at(level->error, source->place,
                "the layer `%.100s` is %lld by %lld, but its data has %s cells", source->layer,
                (long long)source->width, (long long)source->height,
                fault != NULL ? "more" : arena_format(&level->arena, "%zu", list.count));
    } else if (fault != NULL) {
        fail_at(level->error, source->place, "the data of the layer `%.100s` %s", source->layer,
                fault);
    }
    if (failed(level->error)) {
        free(list.cells);
        return NULL;
    }
    return list.cells;
}
