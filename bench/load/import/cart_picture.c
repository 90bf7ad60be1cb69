/* Takes a PICO-8 cart's memory out of its published form, .p8.png. Each pixel holds one byte, in
 * the two low bits of its alpha, red, green and blue. */
#include "load/import/level_file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 160,
    HEIGHT = 205,
    CHANNELS = 4,
};

typedef struct picture {
    const text *bytes;
    size_t offset;
    place place;
    error *error;
    uint8_t pixels[HEIGHT * WIDTH][CHANNELS];
} picture;

static void on_error(png_structp png, png_const_charp cause) {
    const picture *picture = png_get_error_ptr(png);
    fail_at(picture->error, picture->place, "this PNG is broken at byte %zu: %s", picture->offset,
            cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png, (void)cause;
}

static void read_bytes(png_structp png, png_bytep out, size_t count) {
    picture *picture = png_get_io_ptr(png);
    if (count > picture->bytes->length - picture->offset) {
        picture->offset = picture->bytes->length;
        png_error(png, "the file is cut short");
    }
    memcpy(out, picture->bytes->bytes + picture->offset, count);
    picture->offset += count;
}

/* libpng's simpler interface is not used because it corrects gamma, which changes the low bits. */
static void read_pixels(png_structp png, png_infop info, picture *picture) {
    png_set_read_fn(png, picture, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const uint32_t width = png_get_image_width(png, info);
    const uint32_t height = png_get_image_height(png, info);
    if (width != WIDTH || height != HEIGHT) {
        fail_at(picture->error, picture->place,
                "this picture is %u by %u pixels, and a PICO-8 cart is %d by %d", width, height,
                WIDTH, HEIGHT);
        return;
    }
    png_set_expand(png);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_channels(png, info) != CHANNELS || png_get_bit_depth(png, info) != 8) {
        fail_at(picture->error, picture->place,
                "a PICO-8 cart has 8 bits each of red, green, blue and alpha; this picture has "
                "been converted, so use the original");
        return;
    }
    png_bytep rows[HEIGHT];
    for (size_t y = 0; y < HEIGHT; y++) {
        rows[y] = (png_bytep)picture->pixels + y * WIDTH * CHANNELS;
    }
    png_read_image(png, rows);
    png_read_end(png, NULL);
}

static void read_until_error(png_structp png, png_infop info, picture *picture) {
    if (setjmp(png_jmpbuf(png)) == 0) {
        read_pixels(png, info, picture);
    }
}

void decode_cart_picture(text *bytes, place file, error *error) {
    picture *picture = must_allocate(1, sizeof *picture);
    picture->bytes = bytes;
    picture->place = file;
    picture->error = error;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, picture, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    exit_unless_allocated(info != NULL);
    read_until_error(png, info, picture);
    png_destroy_read_struct(&png, &info, NULL);
    text_clear(bytes);
    for (size_t i = 0; i < COUNT_OF(picture->pixels); i++) {
        const uint8_t *rgba = picture->pixels[i];
        text_add_char(bytes, (char)((rgba[3] & 3) << 6 | (rgba[0] & 3) << 4 | (rgba[1] & 3) << 2 |
                                    (rgba[2] & 3)));
    }
    free(picture);
}
