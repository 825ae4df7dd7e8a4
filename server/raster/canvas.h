/* Pixels, onto which librsvg paints SVG documents. */
#pragma once

#include <cairo.h>

#include "base/buffer.h"
#include "base/failure.h"

/* Its pixels are 32-bit words of alpha, red, green and blue, in rows without gaps. */
typedef cairo_surface_t canvas;

/* It begins transparent. */
canvas *canvas_create(int width, int height);
void canvas_destroy(canvas *self); /* takes NULL */

int canvas_width(canvas *self);
int canvas_height(canvas *self);
const uint32_t *canvas_pixels(canvas *self);

void canvas_fill(canvas *self, uint32_t rgb);

/* Paints the other over it, at that place and scale. */
void canvas_paint(canvas *self, canvas *other, int x, int y, double scale);

/* Paints the document over it, as large as it fits. The document can reach no file and no URL. */
bool canvas_paint_svg(canvas *self, bytes svg, failure *why);

bool canvas_append_png(canvas *self, buffer *out, failure *why);
