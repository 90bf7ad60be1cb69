/* What a Tiled map refers to: its tilesets, its templates, and the classes of its project. */
#ifndef BENCH_LOAD_IMPORT_TILED_FILES_H
#define BENCH_LOAD_IMPORT_TILED_FILES_H

#include "load/import/level_file.h"

#define GID_MASK 0x0FFFFFFFU
#define FLIPPED_IN_X 0x80000000U
#define FLIPPED_IN_Y 0x40000000U
#define AXES_SWAPPED 0x20000000U

typedef struct tileset {
    const json_t *json;  /* NULL if the file is missing */
    const char *file;    /* that holds it */
    const json_t *tiles; /* those that it describes, with their ids as keys */
    int64_t first_gid;
} tileset;

typedef struct tiled_files {
    level *level;
    const level_file *map;
    tileset *tilesets;
    size_t tileset_count;
    json_t *linked;  /* each file that has been read, by its path */
    json_t *indexes; /* the `tiles` of each tileset, by where it is */
    json_t *classes; /* the members of each class, by its name */
} tiled_files;

/* A tile as a cell or an object uses it. */
typedef struct used_tile {
    uint32_t gid; /* the map's, with its flips; the number is 0 if the map lacks the tileset */
    int64_t id;   /* within the tileset */
    tileset set;
    const json_t *json; /* NULL if the tileset says nothing about it */
} used_tile;

/* An object, with what it takes from its template and its tile. */
typedef struct used_object {
    const json_t *json;
    const json_t *template; /* the template's object, or NULL */
    const char *template_file;
    bool is_tile;
    used_tile tile;
} used_object;

/* `project` is the value of that key. Unless `needs_tilesets` is set, a missing one is only noted.
 */
void tiled_files_open(tiled_files *files, const level_file *map, const node *project,
                      bool needs_tilesets, level *level);
void tiled_files_close(tiled_files *files);

used_tile find_tile(const tiled_files *files, uint32_t gid);
used_object resolve_object(tiled_files *files, const json_t *object);

#endif
