#include "draw/style.h"

const style wall_style = {"wall", SHAPE_BOX, '#', false, 0x7C8696, NO_COLOUR, "2", .layer = 1};
const style belt_style = {"belt", SHAPE_BOX, '>', false, 0xD3D8E0, NO_COLOUR, "2", .layer = 2};
const style arrow_style = {NULL, SHAPE_ARROW, '>', false, COLOUR_PAPER, NO_COLOUR, "", .layer = 9};
const style expected_style = {
    "where it should be", SHAPE_FRAME, '?', true, NO_COLOUR, 0x12923F, "1;32", .layer = 23};
const style body_style = {"body", SHAPE_BOX, 'o', false, 0x8DBAF0, 0x1560BD, "1;34", .layer = 26};
const style wrong_body_style = {"wrong",  SHAPE_BOX,    '!',    false,
                                0xF7A6AA, COLOUR_FAULT, "1;31", .layer = 31};
const style contact_style = {"overlap", SHAPE_BOX, '*',    false,
                             0xF7AE3C,  NO_COLOUR, "1;33", .layer = 32};
const style missed_contact_style = {"wrong about this overlap",
                                    SHAPE_BOX,
                                    'x',
                                    false,
                                    COLOUR_FAULT,
                                    NO_COLOUR,
                                    "1;31",
                                    .layer = 33};
const style label_style = {NULL, SHAPE_WORDS, ' ', false, COLOUR_INK, NO_COLOUR, "", .layer = 35};
const style fault_style = {"first fault", SHAPE_RING,   '[',    false,
                           NO_COLOUR,     COLOUR_FAULT, "1;31", .layer = 36};
const style aim_style = {"move as aimed", SHAPE_LINE, '.', true,
                         0x9AA3B1,        NO_COLOUR,  "2", .layer = 17};
const style path_style = {"move as made", SHAPE_LINE, '-',  false,
                          0x1560BD,       NO_COLOUR,  "34", .layer = 18};
const style start_style = {"start",   SHAPE_FRAME, 's',  false,
                           NO_COLOUR, 0x1560BD,    "34", .layer = 22};
