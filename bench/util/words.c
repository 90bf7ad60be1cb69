#include "util/words.h"

#include "internal/geometry.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_CHOICES_LISTED = 24
};

bool next_word(const char **words, word *word) {
    const char *start = *words != NULL ? *words + strspn(*words, " ") : "";
    const size_t length = strcspn(start, " ");
    snprintf(word->text, sizeof word->text, "%.*s", (int)length, start);
    *words = start + length;
    return length > 0;
}

int32_t word_index(const char *words, const char *wanted) {
    word candidate;
    for (int32_t index = 0; next_word(&words, &candidate); index++) {
        if (strcasecmp(candidate.text, wanted) == 0) {
            return index;
        }
    }
    return -1;
}

word word_at(const char *words, size_t index) {
    word found;
    while (next_word(&words, &found) && index > 0) {
        index--;
    }
    return found;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Counts insertions, deletions, changes and swaps. Both words are under MAX_WORD_BYTES. */
static int64_t typing_distance(const char *a, const char *b) {
    const size_t a_length = strlen(a);
    const size_t b_length = strlen(b);
    int64_t rows[3][MAX_WORD_BYTES] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        int64_t *row = rows[i % 3];
        const int64_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = (int64_t)(i + j);
                continue;
            }
            row[j] = bb_min(bb_min(above[j], row[j - 1]) + 1,
                            above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = bb_min(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

static int64_t distance_to(const char *right, const char *wrong) {
    int64_t distance = typing_distance(right, wrong);
    const char *last_part = strpbrk(right, "./");
    if (last_part != NULL) {
        distance = bb_min(distance, typing_distance(last_part + 1, wrong));
    }
    if (strlen(wrong) >= 3 && strncasecmp(right, wrong, strlen(wrong)) == 0) {
        distance = bb_min(distance, 2);
    }
    return distance;
}

static void list_choices(error *error, const char *words) {
    if (word_at(words, MOST_CHOICES_LISTED).text[0] != '\0') {
        return;
    }
    word choice;
    for (const char *lead = "; the choices are "; next_word(&words, &choice);) {
        error_append(error, "%s%s", lead, choice.text);
        lead = ", ";
    }
}

void suggest_word(error *error, const char *words, const char *wrong) {
    const size_t length = strlen(wrong);
    int64_t least = length < 2 || length >= MAX_WORD_BYTES ? 0 : 2 + (int64_t)length / 4;
    word nearest = {""};
    word candidate;
    for (const char *rest = words; least > 0 && next_word(&rest, &candidate);) {
        const int64_t distance = distance_to(candidate.text, wrong);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    if (nearest.text[0] != '\0') {
        error_append(error, "; did you mean `%s`?", nearest.text);
    } else {
        list_choices(error, words);
    }
}

int32_t read_choice(error *error, place place, const char *subject, const char *given,
                    const char *words) {
    const int32_t index = word_index(words, given);
    if (index < 0 && !failed(error)) {
        fail_at(error, place, "`%s` cannot be `%.60s`", subject, given);
        suggest_word(error, words, given);
    }
    return index;
}
