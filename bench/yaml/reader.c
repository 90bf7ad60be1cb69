#include "yaml/text.h"

#include "util/number.h"
#include "yaml/source.h"

#include <string.h>
#include <yaml.h>

enum {
    MAX_DEPTH = 32, /* libyaml takes quadratic time in the depth */
    MAX_KEYS = 1000,
    MAX_ANCHORS = 1000,
    MAX_VALUES = 10000000, /* with aliases expanded, so that a few lines cannot mean billions */
};

typedef struct anchor {
    const char *name;
    const node *value;
    size_t values;
} anchor;

typedef struct reader {
    arena *arena;
    error *error;
    yaml_source source;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t values;
    anchor *anchors;
    size_t anchor_count, anchor_capacity;
} reader;

static place place_of(const reader *reader, yaml_mark_t mark) {
    return source_place(&reader->source, mark.line, mark.column);
}

static bool fail_syntax(reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    exit_unless_allocated(parser->error != YAML_MEMORY_ERROR);
    if (parser->error == YAML_READER_ERROR) {
        return fail_at(reader->error, source_place_of_byte(&reader->source, parser->problem_offset),
                       "this is not UTF-8 text: %s; save the file as UTF-8", parser->problem);
    }
    fail_at(reader->error, place_of(reader, parser->problem_mark), "bad YAML: %s", parser->problem);
    if (parser->context != NULL) {
        error_append(reader->error, " %s", parser->context);
    }
    if (parser->context != NULL && reader->source.has_lines &&
        parser->context_mark.line != parser->problem_mark.line) {
        error_append(reader->error, " that starts on line %zu", parser->context_mark.line + 1);
    }
    error_append(reader->error, "%s",
                 source_syntax_hint(&reader->source, parser->problem_mark.line));
    return false;
}

static bool advance(reader *reader) {
    yaml_event_delete(&reader->event);
    return !failed(reader->error) &&
           (yaml_parser_parse(&reader->parser, &reader->event) || fail_syntax(reader));
}

static scalar_style style_of(yaml_scalar_style_t style) {
    switch (style) {
    case YAML_PLAIN_SCALAR_STYLE:
        return STYLE_PLAIN;
    case YAML_LITERAL_SCALAR_STYLE:
        return STYLE_LITERAL;
    case YAML_FOLDED_SCALAR_STYLE:
        return STYLE_FOLDED;
    default:
        return STYLE_QUOTED;
    }
}

static void read_scalar(reader *reader, node *value) {
    const yaml_event_t *event = &reader->event;
    const size_t length = event->data.scalar.length;
    value->text = arena_copy(reader->arena, (const char *)event->data.scalar.value, length);
    value->style = style_of(event->data.scalar.style);
    if (strlen(value->text) != length) {
        fail_at(reader->error, value->place, "text may not hold a NUL character");
    }
    if (value->style == STYLE_LITERAL) {
        source_locate_rows(&reader->source, value, event->start_mark.line, event->end_mark.line);
    }
}

static node *read_value(reader *reader, const char *key, uint32_t depth);

static void read_list(reader *reader, node *list, uint32_t depth) {
    while (advance(reader) && reader->event.type != YAML_SEQUENCE_END_EVENT) {
        node_append(reader->arena, list, read_value(reader, list->key, depth + 1));
    }
}

static void check_new_key(reader *reader, const node *map, const node *key) {
    if (key->kind != NODE_SCALAR) {
        fail_at(reader->error, key->place, "a key must be a word, not a list or a map");
    }
    if (strstr(key->text, NO_BREAK_SPACE) != NULL) {
        fail_at(reader->error, key->place, "this key has a no-break space; retype its blanks");
    }
    if (map->count >= MAX_KEYS) {
        fail_at(reader->error, key->place, "a map may have at most %d keys", MAX_KEYS);
    }
    for (size_t i = 0; i < map->count; i++) {
        if (strcmp(map->children[i]->key, key->text) == 0) {
            fail_at(reader->error, key->place,
                    "the key `%.60s` is repeated; it is first on line %u", key->text,
                    map->children[i]->key_place.line);
        }
    }
}

static void read_map(reader *reader, node *map, uint32_t depth) {
    while (advance(reader) && reader->event.type != YAML_MAPPING_END_EVENT) {
        const node *key = read_value(reader, "", depth + 1);
        check_new_key(reader, map, key);
        if (advance(reader)) {
            node *value = read_value(reader, key->text, depth + 1);
            value->key_place = key->place;
            /* An absent value is marked at whatever comes next, which would mislead. */
            value->place = node_is_null(value) ? key->place : value->place;
            node_append(reader->arena, map, value);
        }
    }
}

/* An anchor is known only once its value has ended, so no alias can close a cycle. */
static void read_alias(reader *reader, node *value) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    for (size_t i = reader->anchor_count; i > 0; i--) {
        const anchor *known = &reader->anchors[i - 1];
        if (strcmp(known->name, name) == 0) {
            const char *key = value->key;
            *value = *known->value;
            value->key = key;
            reader->values += known->values;
            return;
        }
    }
    fail_at(reader->error, value->place, "the alias `*%.60s` names no anchor that ends before it",
            name);
}

static void remember_anchor(reader *reader, anchor made) {
    if (reader->anchor_count >= MAX_ANCHORS) {
        fail_at(reader->error, made.value->place, "a file may have at most %d anchors",
                MAX_ANCHORS);
    }
    reader->anchors = arena_reserve(reader->arena, reader->anchors, &reader->anchor_capacity,
                                    reader->anchor_count + 1, sizeof made);
    reader->anchors[reader->anchor_count++] = made;
}

/* Returns the anchor's name, or NULL. */
static const char *read_properties(reader *reader, node *value) {
    const yaml_event_t *event = &reader->event;
    const yaml_char_t *name = event->data.scalar.anchor;
    const yaml_char_t *tag = event->data.scalar.tag;
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        value->kind = NODE_LIST;
        name = event->data.sequence_start.anchor;
        tag = event->data.sequence_start.tag;
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        value->kind = NODE_MAP;
        name = event->data.mapping_start.anchor;
        tag = event->data.mapping_start.tag;
    }
    if (tag != NULL) {
        fail_at(reader->error, value->place,
                "YAML tags are not used; quote text that starts with !");
    }
    return name != NULL ? arena_format(reader->arena, "%s", (const char *)name) : NULL;
}

/* Reads the value that the current event starts. */
static node *read_value(reader *reader, const char *key, uint32_t depth) {
    node *value = node_new(reader->arena, NODE_SCALAR, place_of(reader, reader->event.start_mark));
    value->key = key;
    const size_t values_before = reader->values++;
    if (depth > MAX_DEPTH) {
        fail_at(reader->error, value->place, "values may nest at most %d deep", MAX_DEPTH);
    } else if (reader->event.type == YAML_ALIAS_EVENT) {
        read_alias(reader, value);
    } else {
        const char *name = read_properties(reader, value);
        if (value->kind == NODE_SCALAR) {
            read_scalar(reader, value);
        } else {
            (value->kind == NODE_LIST ? read_list : read_map)(reader, value, depth);
        }
        if (name != NULL) {
            remember_anchor(reader, (anchor){name, value, reader->values - values_before});
        }
    }
    if (reader->values > MAX_VALUES) {
        fail_at(reader->error, value->place, "a file may hold at most %s values",
                format_grouped(MAX_VALUES).text);
    }
    return value;
}

static bool advance_twice(reader *reader) {
    advance(reader);
    return advance(reader);
}

static const node *read_document(reader *reader) {
    if (!advance_twice(reader) || reader->event.type == YAML_STREAM_END_EVENT || !advance(reader)) {
        return node_new(reader->arena, NODE_SCALAR, source_place(&reader->source, 0, 0));
    }
    const node *root = read_value(reader, "", 0);
    if (advance_twice(reader) && reader->event.type != YAML_STREAM_END_EVENT) {
        fail_at(reader->error, place_of(reader, reader->event.start_mark),
                "a second document starts here; a file holds one scenario");
    }
    return root;
}

static const node *read_source(arena *arena, yaml_source source, error *error) {
    reader reader = {.arena = arena, .error = error, .source = source};
    exit_unless_allocated(yaml_parser_initialize(&reader.parser));
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)source.bytes,
                                 source.length);
    const node *root = read_document(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return failed(error) ? NULL : root;
}

const node *read_yaml(arena *arena, const char *file, const text *source, error *error) {
    return read_source(arena,
                       (yaml_source){.file = file,
                                     .bytes = text_string(source),
                                     .length = source->length,
                                     .has_lines = true},
                       error);
}

const node *read_yaml_value(arena *arena, const char *origin, const char *value, error *error) {
    return read_source(
        arena, (yaml_source){.file = origin, .bytes = value, .length = strlen(value)}, error);
}
