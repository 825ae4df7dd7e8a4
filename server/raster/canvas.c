#include "raster/canvas.h"

#include <librsvg/rsvg.h>

canvas *canvas_create(int width, int height) {
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
}

void canvas_destroy(canvas *self) {
    cairo_surface_destroy(self);
}

int canvas_width(canvas *self) {
    return cairo_image_surface_get_width(self);
}

int canvas_height(canvas *self) {
    return cairo_image_surface_get_height(self);
}

const uint32_t *canvas_pixels(canvas *self) {
    cairo_surface_flush(self);
    return (const void *)cairo_image_surface_get_data(self);
}

void canvas_fill(canvas *self, uint32_t rgb) {
    cairo_t *pen = cairo_create(self);
    cairo_set_source_rgb(pen, (rgb >> 16 & 0xFF) / 255.0, (rgb >> 8 & 0xFF) / 255.0,
                         (rgb & 0xFF) / 255.0);
    cairo_paint(pen);
    cairo_destroy(pen);
}

void canvas_paint(canvas *self, canvas *other, int x, int y, double scale) {
    cairo_t *pen = cairo_create(self);
    cairo_translate(pen, x, y);
    cairo_scale(pen, scale, scale);
    cairo_set_source_surface(pen, other, 0, 0);
    cairo_paint(pen);
    cairo_destroy(pen);
}

/* Without a base URL, librsvg loads nothing but data: URLs. */
bool canvas_paint_svg(canvas *self, bytes svg, failure *why) {
    GError *error = NULL;
    RsvgHandle *document = rsvg_handle_new_from_data(svg.data, svg.size, &error);
    RsvgRectangle whole = {0, 0, canvas_width(self), canvas_height(self)};
    cairo_t *pen = cairo_create(self);
    bool good = (document != NULL && rsvg_handle_render_document(document, pen, &whole, &error)) ||
                FAIL(why, FAILURE_SYSTEM, "cannot paint a picture: %s",
                     error == NULL ? "no reason is given" : error->message);
    cairo_destroy(pen);
    g_clear_error(&error);
    if (document != NULL) {
        g_object_unref(document);
    }
    return good;
}

static cairo_status_t take_piece(void *out, const unsigned char *data, unsigned size) {
    buffer_append(out, data, size);
    return CAIRO_STATUS_SUCCESS;
}

bool canvas_append_png(canvas *self, buffer *out, failure *why) {
    cairo_status_t status = cairo_surface_write_to_png_stream(self, take_piece, out);
    return status == CAIRO_STATUS_SUCCESS ||
           FAIL(why, FAILURE_SYSTEM, "cannot make a PNG: %s", cairo_status_to_string(status));
}
