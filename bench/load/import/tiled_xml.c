/* Converts Tiled's XML to the tree that its JSON would give, so that one reader serves both. */
#include "load/import/level_file.h"

#include "load/import/json_fields.h"
#include "util/number.h"
#include "util/words.h"

#include <expat.h>
#include <string.h>

enum {
    MAX_DEPTH = 64,
    MAX_ELEMENTS = 1000000, /* besides the cells of a layer */
};

/* An element that becomes an entry of a list in its parent. */
typedef struct listed_element {
    const char *name, *list;
    const char *type; /* or NULL */
} listed_element;

static const listed_element listed_elements[] = {
    {"layer", "layers", "tilelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"imagelayer", "layers", "imagelayer"},
    {"group", "layers", "group"},
    {"tileset", "tilesets", NULL},
    {"tile", "tiles", NULL},
    {"object", "objects", NULL},
    {"property", "properties", NULL},
    {"chunk", "chunks", NULL},
};

typedef struct converter {
    XML_Parser parser;
    place file;
    error *error;
    json_t *root;
    json_t *open[MAX_DEPTH]; /* what each open element's children go to; NULL to drop them */
    bool is_tile[MAX_DEPTH];
    size_t depth, elements;
    bool in_data;
    text data;
} converter;

static place current_place(const converter *converter) {
    return (place){converter->file.file, (uint32_t)XML_GetCurrentLineNumber(converter->parser),
                   (uint32_t)XML_GetCurrentColumnNumber(converter->parser) + 1};
}

static void set_text(json_t *object, const char *key, const char *value) {
    json_object_set_new_nocheck(object, key, json_string_nocheck(value));
}

static void set_attributes(json_t *object, const XML_Char **attributes) {
    for (; attributes[0] != NULL; attributes += 2) {
        set_text(object, attributes[0], attributes[1]);
    }
}

static json_t *new_object(const converter *converter, const XML_Char **attributes,
                          const char *type) {
    json_t *object = json_object();
    set_attributes(object, attributes);
    json_object_set_new(object, LINE_KEY, json_integer(current_place(converter).line));
    if (type != NULL) {
        set_text(object, "type", type);
    }
    return object;
}

static json_t *append(json_t *parent, const char *list, json_t *entry) {
    if (!json_is_array(json_object_get(parent, list))) {
        json_object_set_new(parent, list, json_array());
    }
    json_array_append_new(json_object_get(parent, list), entry);
    return entry;
}

static const char *attribute(const XML_Char **attributes, const char *name, const char *fallback) {
    for (; attributes[0] != NULL; attributes += 2) {
        fallback = strcmp(attributes[0], name) == 0 ? attributes[1] : fallback;
    }
    return fallback;
}

/* Appends an element such as <tile gid="7"/> to the layer's data as "7,". */
static void add_cell(converter *converter, const XML_Char **attributes) {
    text_add(&converter->data, attribute(attributes, "gid", "0"));
    text_add_char(&converter->data, ',');
}

/* Adds an element that JSON has as fields of its parent. */
static void add_fields(json_t *parent, const char *name, const XML_Char **attributes) {
    if (word_index("ellipse capsule point text", name) >= 0) {
        json_object_set_new(parent, name, json_true());
    } else if (word_index("polygon polyline", name) >= 0) {
        set_text(parent, name, attribute(attributes, "points", ""));
    } else if (strcmp(name, "image") == 0) {
        set_text(parent, "imagewidth", attribute(attributes, "width", "0"));
        set_text(parent, "imageheight", attribute(attributes, "height", "0"));
    }
}

/* Returns what the element's own children go to. */
static json_t *add_element(converter *converter, json_t *parent, const char *name,
                           const XML_Char **attributes) {
    if (converter->in_data && strcmp(name, "tile") == 0) {
        add_cell(converter, attributes);
        return NULL;
    }
    if (++converter->elements > MAX_ELEMENTS) {
        fail_at(converter->error, current_place(converter),
                "a map may have at most %s elements besides its cells",
                format_grouped(MAX_ELEMENTS).text);
    }
    if (strcmp(name, "data") == 0) {
        converter->in_data = true;
        set_attributes(parent, attributes);
    }
    if (strcmp(name, "data") == 0 || strcmp(name, "properties") == 0) {
        return parent;
    }
    if (strcmp(name, "tileoffset") == 0 ||
        (converter->is_tile[converter->depth - 1] && strcmp(name, "objectgroup") == 0)) {
        json_t *only = new_object(converter, attributes, NULL);
        json_object_set_new(parent, name, only);
        return only;
    }
    for (size_t i = 0; i < COUNT_OF(listed_elements); i++) {
        const listed_element *known = &listed_elements[i];
        if (strcmp(name, known->name) == 0) {
            return append(parent, known->list, new_object(converter, attributes, known->type));
        }
    }
    add_fields(parent, name, attributes);
    return NULL;
}

static void XMLCALL start_element(void *context, const XML_Char *name,
                                  const XML_Char **attributes) {
    converter *converter = context;
    if (converter->depth == MAX_DEPTH) {
        fail_at(converter->error, current_place(converter), "elements may nest at most %d deep",
                MAX_DEPTH);
    } else if (converter->depth == 0) {
        if (word_index("map tileset template", name) < 0) {
            fail_at(converter->error, current_place(converter),
                    "a Tiled map starts with <map>, not <%.60s>", name);
        }
        converter->root = converter->open[converter->depth++] =
            new_object(converter, attributes, name);
    } else {
        json_t *parent = converter->open[converter->depth - 1];
        converter->open[converter->depth] =
            parent != NULL ? add_element(converter, parent, name, attributes) : NULL;
        converter->is_tile[converter->depth++] = strcmp(name, "tile") == 0;
    }
    if (failed(converter->error)) {
        XML_StopParser(converter->parser, XML_FALSE);
    }
}

static void XMLCALL end_element(void *context, const XML_Char *name) {
    converter *converter = context;
    json_t *object = failed(converter->error) ? NULL : converter->open[--converter->depth];
    if (object != NULL && (strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0)) {
        set_text(object, "data", text_string(&converter->data));
        text_clear(&converter->data);
        converter->in_data &= strcmp(name, "chunk") == 0;
    }
}

static void XMLCALL add_characters(void *context, const XML_Char *characters, int length) {
    converter *converter = context;
    if (converter->in_data) {
        text_append(&converter->data, characters, (size_t)length);
    }
}

/* Entities let a small file stand for a huge one, and Tiled writes none. */
static void XMLCALL start_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                                  const XML_Char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    converter *converter = context;
    if (has_declarations) {
        fail_at(converter->error, current_place(converter), "a map may not declare XML entities");
        XML_StopParser(converter->parser, XML_FALSE);
    }
}

json_t *parse_tiled_xml(const text *source, place file, error *error) {
    converter converter = {.parser = XML_ParserCreate("UTF-8"), .file = file, .error = error};
    exit_unless_allocated(converter.parser != NULL);
    XML_SetUserData(converter.parser, &converter);
    XML_SetElementHandler(converter.parser, start_element, end_element);
    XML_SetCharacterDataHandler(converter.parser, add_characters);
    XML_SetStartDoctypeDeclHandler(converter.parser, start_doctype);
    /* XML allows nothing before its declaration, but a paste may have a blank line there. */
    const size_t blanks = strspn(text_string(source), " \t\n");
    if (XML_Parse(converter.parser, text_string(source) + blanks, (int)(source->length - blanks),
                  XML_TRUE) != XML_STATUS_OK) {
        const enum XML_Error code = XML_GetErrorCode(converter.parser);
        exit_unless_allocated(code != XML_ERROR_NO_MEMORY);
        fail_at(error, current_place(&converter), "bad XML: %s",
                code == XML_ERROR_NO_ELEMENTS ? "the file is cut short" : XML_ErrorString(code));
    }
    XML_ParserFree(converter.parser);
    text_free(&converter.data);
    if (failed(error)) {
        json_decref(converter.root);
        return NULL;
    }
    return converter.root;
}
