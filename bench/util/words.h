/* Word lists, written as one string with a space between words: "north east south west". */
#ifndef BENCH_UTIL_WORDS_H
#define BENCH_UTIL_WORDS_H

#include "util/error.h"

#include <stddef.h>

enum {
    MAX_WORD_BYTES = 128
};

typedef struct word {
    char text[MAX_WORD_BYTES];
} word;

/* Takes the next word off the front of `*words`. Returns false when there is none. */
bool next_word(const char **words, word *word);

/* Returns the position of `wanted` in the list, whatever its letter case, or -1. */
int32_t word_index(const char *words, const char *wanted);

/* Returns an empty word past the end of the list. */
word word_at(const char *words, size_t index);

/* Ends an error's message with "; did you mean `x`?" for the nearest word or, if none is near, with
 * the choices. A dotted word also matches by its last part: `speed` suggests `bodies.speed`. */
void suggest_word(error *error, const char *words, const char *wrong);

/* Returns the position of `given` in the list. If it is not there, fails with a suggestion and
 * returns -1. */
int32_t read_choice(error *error, place place, const char *subject, const char *given,
                    const char *words);

#endif
