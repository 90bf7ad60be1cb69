#include "timing/once_words.h"

#include <inttypes.h>

static size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words[count] != NULL) {
        count++;
    }
    return count;
}

const char *const *once_words(arena *arena, const char *const *before,
                              const char *const *once_command, const candidate *candidate,
                              const char *const *options) {
    const size_t start = count_words(once_command) - 2;
    const struct {
        const char *const *words;
        size_t count;
    } parts[] = {{before, count_words(before)},
                 {once_command, start},
                 {(const char *const[]){"-a", candidate->name}, 2},
                 {options, count_words(options)},
                 {once_command + start, 3}};
    const char **words = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (size_t j = 0; j < parts[i].count; j++) {
            words = arena_reserve(arena, words, &capacity, count + 1, sizeof *words);
            words[count++] = parts[i].words[j];
        }
    }
    return words;
}

const char *checksum_option(arena *arena, uint64_t checksum) {
    return arena_format(arena, "--checksum=0x%016" PRIx64, checksum);
}
