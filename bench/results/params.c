#include "results/params.h"

#include "util/number.h"

#include <string.h>

size_t first_difference(const char *a, const char *b) {
    size_t position = 0;
    for (; *a == *b; a++, b++) {
        if (*a == '\0') {
            return SIZE_MAX;
        }
        position += *a == ';';
    }
    const bool one_goes_on = (*a == ';' && *b == '\0') || (*a == '\0' && *b == ';');
    return position + one_goes_on;
}

split_params take_param(arena *arena, const char *params, size_t position) {
    const char *start = params;
    for (size_t i = 0; i < position && *start != '\0'; i++) {
        start += strcspn(start, ";");
        start += *start == ';';
    }
    const size_t key_length = strcspn(start, "=;");
    const char *end = start + strcspn(start, ";");
    if (start[key_length] != '=' || key_length == 0) {
        return (split_params){.others = params};
    }
    const char *written = start + key_length + 1;
    error not_a_number = {0};
    const double value =
        read_real(&not_a_number, (place){0}, "",
                  arena_copy(arena, written, (size_t)(end - written)), -1e18, 1e18);
    if (failed(&not_a_number)) {
        return (split_params){.others = params};
    }
    const int before = (int)(start - params) - (*end == '\0' && start > params);
    return (split_params){arena_copy(arena, start, key_length), value,
                          arena_format(arena, "%.*s%s", before, params, end + (*end == ';'))};
}

int compare_naturally(const char *a, const char *b) {
    while (*a != '\0' || *b != '\0') {
        const size_t digits_a = strspn(a, "0123456789");
        const size_t digits_b = strspn(b, "0123456789");
        if (digits_a > 0 && digits_b > 0 && digits_a != digits_b) {
            return digits_a < digits_b ? -1 : 1;
        }
        const size_t length = digits_a > 0 && digits_b > 0 ? digits_a : 1;
        const int order = strncmp(a, b, length);
        if (order != 0) {
            return order;
        }
        a += length;
        b += length;
    }
    return 0;
}
