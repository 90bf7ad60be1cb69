/* Converts Tiled's XML to the tree that its JSON would give, so that one reader serves both. */
#ifndef BENCH_LOAD_IMPORT_TILED_XML_H
#define BENCH_LOAD_IMPORT_TILED_XML_H

#include "load/import/level.h"

/* Takes a map or a tileset in UTF-8, and keeps numbers as text. Returns NULL on an error. */
json_t *parse_tiled_xml(const text *source, place file, error *error);

#endif
