/* An OpenRaster file, version 0.0.5: a zip of PNG layers, which GIMP and Krita open. */
#pragma once

#include "archive/jar.h"
#include "base/text.h"
#include "raster/canvas.h"

typedef struct {
    file_set files;
    text_list names; /* of the layers, from the bottom up */
    canvas *merged;
} openraster;

void openraster_begin(openraster *self, int width, int height);
void openraster_free(openraster *self);

/* It lies above those so far. The name must be fit for a path. */
bool openraster_add_layer(openraster *self, const char *name, canvas *pixels, failure *why);

bool openraster_finish(openraster *self, buffer *out, failure *why);
