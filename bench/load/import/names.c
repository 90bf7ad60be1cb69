#include "load/import/names.h"

#include "util/text.h"
#include "util/words.h"

#include <ctype.h>
#include <string.h>

/* These are singular, and also match with an `s`. */
#define COLLISION_WORDS "collision collider"
#define SOLID_WORDS COLLISION_WORDS " collide collidable solid blocked blocking impassable"
#define WALL_WORDS SOLID_WORDS " wall obstacle obstruction"
#define GROUND_WORDS "ground platform floor terrain"
#define TRIGGER_WORDS "trigger sensor"
#define PASSABLE_WORDS                                                                             \
    TRIGGER_WORDS " zone camera spawn spawner checkpoint exit warp portal teleport event hitbox "  \
                  "hurtbox hazard ladder water coin pickup collectible item player enemy enemies " \
                  "npc background bg sky parallax decor decoration deco shadow"
#define ONE_WAY_PARTS "oneway jumpthr dropthr semisolid"

static bool is_among(const char *words, word found) {
    if (word_index(words, found.text) >= 0) {
        return true;
    }
    const size_t length = strlen(found.text);
    if (length > 1 && found.text[length - 1] == 's') {
        found.text[length - 1] = '\0';
    }
    return word_index(words, found.text) >= 0;
}

/* Joins the letters in lower case, so that "One-Way Layer 2" gives "oneway". */
static word letters_of(const char *name) {
    word letters = {""};
    size_t length = 0;
    for (size_t i = 0; name[i] != '\0' && i < sizeof letters.text - 1; i++) {
        if (isalpha((unsigned char)name[i])) {
            letters.text[length++] = (char)tolower((unsigned char)name[i]);
        }
    }
    if (ends_with(letters.text, "layer")) {
        letters.text[length - strlen("layer")] = '\0';
    }
    return letters;
}

/* A word ends at anything but a letter, and before the capital in "cameraZone". */
static bool has_word(const char *name, const char *words) {
    word next = {""};
    size_t length = 0;
    for (size_t i = 0; name[i] != '\0' && i < sizeof next.text - 1; i++) {
        const int letter = (unsigned char)name[i];
        const int after = (unsigned char)name[i + 1];
        if (!isalpha(letter)) {
            continue;
        }
        next.text[length++] = (char)tolower(letter);
        if (!isalpha(after) || (islower(letter) && isupper(after))) {
            next.text[length] = '\0';
            length = 0;
            if (is_among(words, next)) {
                return true;
            }
        }
    }
    return false;
}

static bool says_one_way(word letters) {
    const char *parts = ONE_WAY_PARTS;
    for (word part; next_word(&parts, &part);) {
        if (strstr(letters.text, part.text) != NULL) {
            return true;
        }
    }
    return is_among("ledge", letters);
}

/* "Wall" must be the whole name, since "Wall paper" is no wall. "Collision" may be one word. */
role role_of_name(const char *name) {
    const word letters = letters_of(name);
    if (letters.text[0] == '\0') {
        return ROLE_UNKNOWN;
    }
    if (has_word(name, "no non not")) {
        return has_word(name, SOLID_WORDS) ? ROLE_PASSABLE : ROLE_UNKNOWN;
    }
    if (says_one_way(letters)) {
        return ROLE_LEDGE;
    }
    if (has_word(name, PASSABLE_WORDS)) {
        const bool is_mixed = has_word(name, WALL_WORDS " " GROUND_WORDS) &&
                              !has_word(name, TRIGGER_WORDS " background bg decor decoration");
        return is_mixed ? ROLE_UNKNOWN : ROLE_PASSABLE;
    }
    if (is_among(WALL_WORDS, letters) || has_word(name, COLLISION_WORDS)) {
        return ROLE_WALL;
    }
    return is_among(GROUND_WORDS, letters) ? ROLE_GROUND : ROLE_UNKNOWN;
}

role role_of_property(const char *name, bool value) {
    const word letters = letters_of(starts_with(name, "is") ? name + 2 : name);
    if (!value) {
        return is_among(SOLID_WORDS, letters) ? ROLE_PASSABLE : ROLE_UNKNOWN;
    }
    if (says_one_way(letters)) {
        return ROLE_LEDGE;
    }
    if (is_among(TRIGGER_WORDS, letters)) {
        return ROLE_PASSABLE;
    }
    return is_among(WALL_WORDS, letters) ? ROLE_WALL : ROLE_UNKNOWN;
}
