/* The little languages of SVG's attributes. Private to drawing.c. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

/* x' = a x + c y + e, and y' = b x + d y + f. */
typedef struct {
    double a, b, c, d, e, f;
} affine;

typedef struct {
    double x, y;
} spot;

spot affine_apply(affine map, spot point);

/* Applies a "transform" within the map. */
affine svg_transform(affine map, const char *text);

/* Reads a number, and moves past it. Anything else leaves both arguments alone. */
bool svg_take_number(const char **text, double *number);

/* As 0xRRGGBBAA. "none" is 0, and what is not understood is `usual`. */
unsigned svg_color(const char *text, unsigned usual);

typedef LIST(spot) polyline;

/* Calls `emit` for each run of a path's "d". Curves become lines, and arcs their chords. */
void svg_path(const char *text, void (*emit)(void *context, const polyline *run, bool closed),
              void *context);
