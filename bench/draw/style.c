#include "draw/style.h"

typedef struct tint {
    colour fill;
    const char *ansi;
} tint;

/* Red is kept for faults. Chains are pale and items strong, so that any item shows on any chain. */
static const tint chain_tints[] = {{0xA9CDF2, "34"}, {0xF5D58A, "33"}, {0xA8DDB5, "32"},
                                   {0xD5BDF0, "35"}, {0x9ADFE0, "36"}, {0xF6C3DA, "95"},
                                   {0xD3DE94, "92"}};
static const tint kind_tints[] = {{0x2B3648, "1"},    {0x1560BD, "1;34"}, {0xB96A00, "1;33"},
                                  {0x1B7F45, "1;32"}, {0x7A3DB8, "1;35"}, {0x007F86, "1;36"}};

static const style styles[ROLE_COUNT] = {
    [ROLE_TERRAIN] = {"terrain", SHAPE_BOX, '#', false, 0xC4B398, NO_COLOUR, "2"},
    [ROLE_WALL] = {"wall", SHAPE_BOX, '#', false, 0x7C8696, NO_COLOUR, "2"},
    [ROLE_BELT] = {"belt", SHAPE_BOX, '>', false, 0xD3D8E0, NO_COLOUR, "2"},
    [ROLE_CHOSEN_BELT] = {"belt that moved a body", SHAPE_BOX, ':', false, 0xF5D58A, NO_COLOUR,
                          "33"},
    [ROLE_HIDDEN_LANE] = {"lane underground", SHAPE_LINE, '.', true, NO_COLOUR, NO_COLOUR, ""},
    [ROLE_HIDDEN_ITEM] = {"hidden item", SHAPE_DISC, ':', false, 0xC3C9D3, NO_COLOUR, "2"},
    [ROLE_SIDE_LOAD] = {NULL, SHAPE_LINE, '-', false, NO_COLOUR, NO_COLOUR, ""},
    [ROLE_LANE] = {"chain", SHAPE_LINE, '-', false, NO_COLOUR, NO_COLOUR, ""},
    [ROLE_LOOP] = {"loop", SHAPE_LINE, '=', false, NO_COLOUR, 0x4A5568, ""},
    [ROLE_ARROW] = {NULL, SHAPE_ARROW, '>', false, COLOUR_PAPER, NO_COLOUR, ""},
    [ROLE_MOUTH] = {"underground", SHAPE_BOX, 'U', false, 0x5B6576, NO_COLOUR, ""},
    [ROLE_SPLITTER] = {"splitter", SHAPE_BOX, '%', false, 0xE0A526, NO_COLOUR, "33"},
    [ROLE_BUILDING] = {"building", SHAPE_BOX, 'B', false, 0xE4DCCB, 0x8C7B58, "2"},
    [ROLE_PORT] = {NULL, SHAPE_ARROW, '>', false, 0x6B5B3A, NO_COLOUR, "1"},
    [ROLE_PRIORITY] = {"priority", SHAPE_ARROW, 'p', false, 0x8A5A00, NO_COLOUR, "1;33"},
    [ROLE_EDIT_DUE] = {"edit to come", SHAPE_FRAME, 'e', true, NO_COLOUR, 0x9B3FD1, "35"},
    [ROLE_EDIT_MADE] = {"edit made", SHAPE_FRAME, 'E', false, NO_COLOUR, 0x9B3FD1, "35"},
    [ROLE_AIM] = {"move as aimed", SHAPE_LINE, '.', true, 0x9AA3B1, NO_COLOUR, "2"},
    [ROLE_PATH] = {"move as made", SHAPE_LINE, '-', false, 0x1560BD, NO_COLOUR, "34"},
    [ROLE_SOURCE] = {"source", SHAPE_BADGE, 'S', false, 0x1B7F45, NO_COLOUR, "1;32"},
    [ROLE_SINK] = {"sink", SHAPE_BADGE, 'X', false, 0x4A5568, NO_COLOUR, "1"},
    [ROLE_START] = {"start", SHAPE_FRAME, 's', false, NO_COLOUR, 0x1560BD, "34"},
    [ROLE_EXPECTED] = {"where it should be", SHAPE_FRAME, '?', true, NO_COLOUR, 0x12923F, "1;32"},
    [ROLE_EXPECTED_ITEM] = {"where it should be", SHAPE_DISC, '?', false, COLOUR_PAPER, 0x12923F,
                            "1;32"},
    [ROLE_ITEM] = {"item", SHAPE_DISC, 'o', false, NO_COLOUR, NO_COLOUR, ""},
    [ROLE_BODY] = {"body", SHAPE_BOX, 'o', false, 0x8DBAF0, 0x1560BD, "1;34"},
    [ROLE_HIT] = {"body that hit", SHAPE_BOX, '@', false, 0xFBCB7B, 0xB96A00, "1;33"},
    [ROLE_SPRITE] = {"sprite", SHAPE_BOX, 'o', false, 0x4A8FE0, NO_COLOUR, "1;34"},
    [ROLE_WRONG_SPRITE] = {"wrong", SHAPE_BOX, '!', false, 0xEE6B72, NO_COLOUR, "1;31"},
    [ROLE_WRONG_ITEM] = {"wrong", SHAPE_DISC, '!', false, NO_COLOUR, 0xF0202F, "1;31"},
    [ROLE_WRONG_BODY] = {"wrong", SHAPE_BOX, '!', false, 0xF7A6AA, COLOUR_FAULT, "1;31"},
    [ROLE_CONTACT] = {"overlap", SHAPE_BOX, '*', false, 0xF7AE3C, NO_COLOUR, "1;33"},
    [ROLE_MISSED_CONTACT] = {"wrong about this overlap", SHAPE_BOX, 'x', false, COLOUR_FAULT,
                             NO_COLOUR, "1;31"},
    [ROLE_OUTLINE] = {NULL, SHAPE_FRAME, 0, false, NO_COLOUR, 0x1560BD, ""},
    [ROLE_LABEL] = {NULL, SHAPE_WORDS, ' ', false, COLOUR_INK, NO_COLOUR, ""},
    [ROLE_FAULT] = {"first fault", SHAPE_RING, '[', false, NO_COLOUR, COLOUR_FAULT, "1;31"},
};

static const tint *tint_of(const mark *mark) {
    if (mark->role == ROLE_ITEM || mark->role == ROLE_WRONG_ITEM) {
        return &kind_tints[mark->variant % COUNT_OF(kind_tints)];
    }
    const bool on_chain = mark->role == ROLE_HIDDEN_LANE || mark->role == ROLE_SIDE_LOAD ||
                          mark->role == ROLE_LANE || mark->role == ROLE_LOOP;
    return on_chain ? &chain_tints[mark->variant % COUNT_OF(chain_tints)] : NULL;
}

style style_of(const mark *mark) {
    style style = styles[mark->role];
    const tint *tint = tint_of(mark);
    if (tint != NULL) {
        style.fill = tint->fill;
        style.ansi = style.ansi[0] != '\0' ? style.ansi : tint->ansi;
    }
    if (mark->glyph != 0) {
        style.glyph = mark->glyph;
    }
    if (mark->words != NULL && style.name != NULL) {
        style.name = mark->words;
    }
    return style;
}
