/* A frame holds only the pixels that have changed, and has a palette that is made for those. */
#include "raster/gif.h"

#include <cgif.h>
#include <libimagequant.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* OpenMP's. libimagequant would otherwise take every core, whatever the bound on exports. */
void omp_set_num_threads(int count);

enum { UNCHANGED = 255, PALETTE_SIZE = 256, QUANTIZER_SPEED = 7 }; /* 8 leaves trails */

struct gif_writer {
    CGIF *encoder;
    liq_attr *quantizer;
    size_t pixel_count;
    uint32_t *shown; /* by the frames so far; all zeros before the first */
    liq_color *changed;
    uint8_t *changed_indexes, *indexes;
};

static int write_piece(void *out, const uint8_t *data, const size_t size) {
    return fwrite(data, 1, size, out) == size ? 0 : -1;
}

gif_writer *gif_open(FILE *out, int width, int height, failure *why) {
    CGIF *encoder = cgif_newgif(&(CGIF_Config){
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
        .width = (uint16_t)width,
        .height = (uint16_t)height,
        .pWriteFn = write_piece,
        .pContext = out,
    });
    if (encoder == NULL) {
        failure_set(why, FAILURE_SYSTEM, "cannot begin a GIF");
        return NULL;
    }
    size_t count = (size_t)width * (size_t)height;
    gif_writer *self = memory_new(1, sizeof *self);
    *self = (gif_writer){encoder,
                         liq_attr_create(),
                         count,
                         memory_new(count, sizeof *self->shown),
                         memory_new(count, sizeof *self->changed),
                         memory_new(count, 1),
                         memory_new(count, 1)};
    omp_set_num_threads(1);
    liq_set_max_colors(self->quantizer, UNCHANGED);
    liq_set_speed(self->quantizer, QUANTIZER_SPEED);
    return self;
}

static size_t gather_changed(gif_writer *self, const uint32_t *pixels) {
    size_t count = 0;
    for (size_t i = 0; i < self->pixel_count; i++) {
        uint32_t pixel = pixels[i];
        if (pixel != self->shown[i]) {
            self->changed[count++] =
                (liq_color){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 255};
        }
    }
    return count;
}

static bool quantize(gif_writer *self, size_t count, uint8_t *palette, failure *why) {
    liq_image *row = liq_image_create_rgba(self->quantizer, self->changed, (int)count, 1, 0);
    liq_result *result = NULL;
    bool good = liq_image_quantize(row, self->quantizer, &result) == LIQ_OK &&
                liq_set_dithering_level(result, 0) == LIQ_OK &&
                liq_write_remapped_image(result, row, self->changed_indexes, count) == LIQ_OK;
    const liq_palette *chosen = good ? liq_get_palette(result) : NULL;
    for (size_t i = 0; good && i < chosen->count; i++) {
        memcpy(palette + 3 * i, &chosen->entries[i], 3);
    }
    liq_result_destroy(result);
    liq_image_destroy(row);
    return good || FAIL(why, FAILURE_SYSTEM, "cannot choose a GIF's colours");
}

bool gif_add(gif_writer *self, canvas *picture, int centiseconds, failure *why) {
    const uint32_t *pixels = canvas_pixels(picture);
    uint8_t palette[3 * PALETTE_SIZE] = {0};
    size_t count = gather_changed(self, pixels);
    if (count > 0 && !quantize(self, count, palette, why)) {
        return false;
    }
    for (size_t i = 0, next = 0; i < self->pixel_count; i++) {
        self->indexes[i] = pixels[i] == self->shown[i] ? UNCHANGED : self->changed_indexes[next++];
    }
    memcpy(self->shown, pixels, self->pixel_count * sizeof *pixels);
    CGIF_FrameConfig frame = {
        .pLocalPalette = palette,
        .numLocalPaletteEntries = PALETTE_SIZE,
        .pImageData = self->indexes,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE |
                     (count < self->pixel_count ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0),
        .transIndex = UNCHANGED,
        .delay = (uint16_t)centiseconds,
    };
    return cgif_addframe(self->encoder, &frame) == CGIF_OK ||
           FAIL(why, FAILURE_SYSTEM, "cannot write a GIF's frame");
}

bool gif_close(gif_writer *self, bool went_well, failure *why) {
    if (self == NULL) {
        return false;
    }
    bool is_whole = cgif_close(self->encoder) == CGIF_OK;
    liq_attr_destroy(self->quantizer);
    free(self->shown);
    free(self->changed);
    free(self->changed_indexes);
    free(self->indexes);
    free(self);
    return went_well && (is_whole || FAIL(why, FAILURE_SYSTEM, "cannot end a GIF"));
}
