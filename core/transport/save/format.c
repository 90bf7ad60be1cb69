/* The fields of each record of a saved game, in the order of the file, with their widths there. */
#include "transport/save/format.h"

#define MEMBER(type, member) (((type *)NULL)->member)
#define FIELD(type, member, width)                                                                 \
    {                                                                                              \
        offsetof(type, member), sizeof MEMBER(type, member), width,                                \
            _Generic(MEMBER(type, member), bool                                                    \
                     : true, default                                                               \
                     : false)                                                                      \
    }
#define FORMAT(name, type, fields)                                                                 \
    { name, sizeof(type), fields, sizeof(fields) / sizeof(bb_field) }

const uint8_t bb_save_signature[] = {0x89, 'B', 'B', 'S', '\r', '\n', 0x1A, '\n'};

static const bb_field head[] = {
    FIELD(bb_save_head, tile_pixels, 4),
    FIELD(bb_save_head, spacing, 4),
    FIELD(bb_save_head, lanes, 1),
    FIELD(bb_save_head, insertion, 1),
    FIELD(bb_save_head, state.tick, 8),
    FIELD(bb_save_head, state.totals.made, 8),
    FIELD(bb_save_head, state.totals.consumed, 8),
    FIELD(bb_save_head, state.totals.returned, 8),
    FIELD(bb_save_head, state.totals.in_buildings, 8),
    FIELD(bb_save_head, state.handovers, 8),
    FIELD(bb_save_head, state.standing, 8),
};

/* A tile's record is an edit's without the tick. */
#define TILE_FIELDS(holder, tile)                                                                  \
    FIELD(holder, tile x, 4), FIELD(holder, tile y, 4), FIELD(holder, tile type, 1),               \
        FIELD(holder, tile facing, 1), FIELD(holder, tile speed, 1),                               \
        FIELD(holder, tile input_priority, 1), FIELD(holder, tile output_priority, 1),             \
        FIELD(holder, tile has_filter, 1), FIELD(holder, tile filter, 2)

static const bb_field tile[] = {TILE_FIELDS(bb_tile, )};

static const bb_field edit[] = {FIELD(bb_scheduled_edit, tick, 8),
                                TILE_FIELDS(bb_scheduled_edit, tile.)};

static const bb_field tile_state[] = {
    FIELD(bb_tile_state, x, 4),    FIELD(bb_tile_state, y, 4),        FIELD(bb_tile_state, type, 1),
    FIELD(bb_tile_state, lane, 1), FIELD(bb_tile_state, past_end, 2),
};

static const bb_field source[] = {
    FIELD(bb_source, x, 4),          FIELD(bb_source, y, 4),    FIELD(bb_source, every, 4),
    FIELD(bb_source, offset, 4),     FIELD(bb_source, kind, 2), FIELD(bb_source, lane, 1),
    FIELD(bb_source, has_offset, 1),
};

static const bb_field sink[] = {
    FIELD(bb_sink, x, 4),
    FIELD(bb_sink, y, 4),
    FIELD(bb_sink, every, 4),
    FIELD(bb_sink, lane, 1),
};

static const bb_field building[] = {
    FIELD(bb_building, area.x, 4),
    FIELD(bb_building, area.y, 4),
    FIELD(bb_building, area.w, 4),
    FIELD(bb_building, area.h, 4),
    FIELD(bb_building, input_count, 1),
    FIELD(bb_building, output_count, 1),
    FIELD(bb_building, recipe.ingredient_count, 1),
    FIELD(bb_building, recipe.product_count, 1),
    FIELD(bb_building, recipe.ticks, 4),
    FIELD(bb_building, buffer, 2),
};

static const bb_field arm[] = {
    FIELD(bb_arm, from_x, 4),    FIELD(bb_arm, from_y, 4),  FIELD(bb_arm, to_x, 4),
    FIELD(bb_arm, to_y, 4),      FIELD(bb_arm, every, 4),   FIELD(bb_arm, kind, 2),
    FIELD(bb_arm, from_lane, 1), FIELD(bb_arm, to_lane, 1), FIELD(bb_arm, has_kind, 1),
    FIELD(bb_arm, has_to, 1),
};

static const bb_field port[] = {FIELD(bb_port, x, 4), FIELD(bb_port, y, 4),
                                FIELD(bb_port, lane, 1)};

static const bb_field amount[] = {FIELD(bb_amount, kind, 2), FIELD(bb_amount, count, 2)};

/* One ingredient's stock and one product's. */
#define STOCKS(i)                                                                                  \
    FIELD(bb_building_status, ingredients[i], 4), FIELD(bb_building_status, products[i], 4)
_Static_assert(BB_MAX_RECIPE_KINDS == 8, "more kinds need a new version of the format");

static const bb_field building_status[] = {
    FIELD(bb_building_status, finish_tick, 8),
    FIELD(bb_building_status, input_turn, 4),
    FIELD(bb_building_status, output_turn, 4),
    STOCKS(0),
    STOCKS(1),
    STOCKS(2),
    STOCKS(3),
    STOCKS(4),
    STOCKS(5),
    STOCKS(6),
    STOCKS(7),
};

static const bb_field arm_status[] = {
    FIELD(bb_arm_status, ready_tick, 8),
    FIELD(bb_arm_status, kind, 2),
    FIELD(bb_arm_status, holds_item, 1),
};

static const bb_field item[] = {
    FIELD(bb_item, x, 4),    FIELD(bb_item, y, 4),
    FIELD(bb_item, lane, 1), FIELD(bb_item, offset, 2), /* which is never negative */
    FIELD(bb_item, kind, 2),
};

static const bb_field tick[] = {{0, sizeof(uint64_t), 8, false}};
static const bb_field number[] = {{0, sizeof(uint32_t), 4, false}};

static const bb_record_format formats[BB_SECTION_COUNT] = {
    [BB_SECTION_HEAD] = FORMAT("settings", bb_save_head, head),
    [BB_SECTION_TILES] = FORMAT("tiles", bb_tile, tile),
    [BB_SECTION_TILE_STATES] = FORMAT("states of tiles", bb_tile_state, tile_state),
    [BB_SECTION_EDITS] = FORMAT("edits", bb_scheduled_edit, edit),
    [BB_SECTION_SOURCES] = FORMAT("sources", bb_source, source),
    [BB_SECTION_SINKS] = FORMAT("sinks", bb_sink, sink),
    [BB_SECTION_BUILDINGS] = FORMAT("buildings", bb_building, building),
    [BB_SECTION_ARMS] = FORMAT("arms", bb_arm, arm),
    [BB_SECTION_PORTS] = FORMAT("ports", bb_port, port),
    [BB_SECTION_AMOUNTS] = FORMAT("amounts of recipes", bb_amount, amount),
    [BB_SECTION_SOURCE_TICKS] = FORMAT("timers of sources", uint64_t, tick),
    [BB_SECTION_SINK_TICKS] = FORMAT("timers of sinks", uint64_t, tick),
    [BB_SECTION_BUILDING_STATUSES] =
        FORMAT("states of buildings", bb_building_status, building_status),
    [BB_SECTION_ARM_STATUSES] = FORMAT("states of arms", bb_arm_status, arm_status),
    [BB_SECTION_UNUSED + BB_FIXTURE_SOURCE] = FORMAT("unused numbers of sources", uint32_t, number),
    [BB_SECTION_UNUSED + BB_FIXTURE_SINK] = FORMAT("unused numbers of sinks", uint32_t, number),
    [BB_SECTION_UNUSED + BB_FIXTURE_BUILDING] =
        FORMAT("unused numbers of buildings", uint32_t, number),
    [BB_SECTION_UNUSED + BB_FIXTURE_ARM] = FORMAT("unused numbers of arms", uint32_t, number),
    [BB_SECTION_ITEMS] = FORMAT("items", bb_item, item),
};

const bb_record_format *bb_format_of(bb_section section) {
    return &formats[section];
}

size_t bb_record_width(const bb_record_format *format) {
    size_t width = 0;
    for (size_t i = 0; i < format->field_count; i++) {
        width += format->fields[i].width;
    }
    return width;
}

/* Returns where a byte of a member is in its struct on this machine. Byte 0 is the lowest. */
static size_t place_of_byte(const bb_field *field, size_t byte) {
    return field->offset +
           (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? byte : field->size - 1 - byte);
}

void bb_encode_record(const bb_record_format *format, const void *record, uint8_t *bytes) {
    for (size_t i = 0; i < format->field_count; i++) {
        const bb_field field = format->fields[i];
        for (size_t byte = 0; byte < field.width; byte++) {
            *bytes++ = ((const uint8_t *)record)[place_of_byte(&field, byte)];
        }
    }
}

bool bb_decode_record(const bb_record_format *format, const uint8_t *bytes, void *record) {
    for (size_t i = 0; i < format->field_count; i++) {
        const bb_field field = format->fields[i];
        if (field.is_flag && *bytes > 1) {
            return false;
        }
        for (size_t byte = 0; byte < field.width; byte++) {
            ((uint8_t *)record)[place_of_byte(&field, byte)] = *bytes++;
        }
    }
    return true;
}

uint32_t bb_crc32(uint32_t earlier, const uint8_t *bytes, size_t size) {
    uint32_t table[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) {
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xEDB88320U;
        }
    }
    uint32_t crc = ~earlier;
    for (size_t i = 0; i < size; i++) {
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    }
    return ~crc;
}
