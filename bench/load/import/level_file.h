/* A foreign file, recognised by what it holds and parsed once. */
#ifndef BENCH_LOAD_IMPORT_LEVEL_FILE_H
#define BENCH_LOAD_IMPORT_LEVEL_FILE_H

#include "load/import/level.h"
#include "load/import/level_part.h"
#include "util/file.h"

#define MAX_LEVEL_BYTES MEGABYTES(128) /* of a file, and of what a blueprint string inflates to */

typedef struct level_file {
    arena arena;
    const char *path;
    place place;
    const struct level_format *format; /* NULL if the file is in none of them */
    text bytes;                        /* UTF-8 with LF; kept only until they are parsed */
    size_t size;                       /* in bytes, as it was read */
    bool is_picture;                   /* a .p8.png, whose bytes are now the cart's memory */
    json_t *json;
    level_part *parts; /* the blueprints of a book, or the levels of a project */
    size_t part_count, part_capacity;
} level_file;

typedef struct level_format {
    const char *name;    /* "a PICO-8 cart" */
    const char *keys;    /* of `import`, besides `file` */
    const char *problem; /* for a file that is given in place of a scenario */
    /* Optional: lists the file's parts. */
    void (*find_parts)(level_file *file, error *error);
    /* `request` is the value of `import`, and has no unknown key. */
    void (*read)(const level_file *file, const node *request, level *level);
    /* Optional: notes what the file holds, with the options that would make it walls. */
    void (*list_choices)(const level_file *file, const node *request, level *level);
} level_format;

extern const level_format pico8_format, factorio_format, tiled_format, ldtk_format;

/* level_file_close releases the file whether or not these succeed. A file in no known format is no
 * error: it may be a scenario, and keeps its bytes. */
bool level_file_open(level_file *file, const char *path, error *error);

/* Does the same for bytes that have been read, and takes them over. */
bool level_file_parse(level_file *file, const char *path, text bytes, error *error);

/* Returns the XML or JSON of a file, such as a tileset, that another names at `cause`. It returns
 * NULL on an error. */
const json_t *open_linked_file(level_file *file, const char *path, place cause, error *error);

void level_file_close(level_file *file);

/* Tells whether the name has an ending that only levels and blueprints have. */
bool has_level_ending(const char *path);

/* Adds a part, and returns it. `folder` is the path of the book or world that holds it, or "". */
level_part *level_file_add_part(level_file *file, const char *folder, const char *label,
                                const json_t *json, error *error);

/* Returns the part that `import.KEY` names by label, path or number. On an error it returns NULL,
 * and the level's notes list the choices. */
const level_part *choose_part(const level_file *file, const node *wanted, const char *key,
                              level *level);

/* Notes each part's number and path. */
void list_parts(const level_file *file, level *level);

/* Returns where a blueprint string starts, or NULL. Quotes and title lines may come first. */
const char *find_blueprint_string(const char *pasted);

/* Returns the JSON of the string that starts there in the file, or NULL on an error. */
json_t *parse_blueprint_string(const level_file *file, const char *start, error *error);

/* Replaces a PNG with the 32,800 bytes of PICO-8 memory that it holds. */
void decode_cart_picture(text *bytes, place file, error *error);

/* Takes a Tiled map, tileset or template in UTF-8, and keeps numbers as text. Returns NULL on an
 * error. */
json_t *parse_tiled_xml(const text *source, place file, error *error);

#endif
