/* An animated GIF that loops, written to a file frame by frame. */
#pragma once

#include <stdio.h>

#include "raster/canvas.h"

typedef struct gif_writer gif_writer;

/* NULL on failure. */
gif_writer *gif_open(FILE *out, int width, int height, failure *why);

/* The canvas must be opaque, and of the GIF's size. */
bool gif_add(gif_writer *self, canvas *picture, int centiseconds, failure *why);

/* Ends the file if all went well, and returns whether it is whole. Takes NULL. */
bool gif_close(gif_writer *self, bool went_well, failure *why);
