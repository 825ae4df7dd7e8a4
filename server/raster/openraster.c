#include "raster/openraster.h"

#include <math.h>
#include <stdlib.h>

enum { THUMBNAIL_PIXELS = 256 };

/* The type must be the first file, and stored as it is. */
void openraster_begin(openraster *self, int width, int height) {
    *self = (openraster){.merged = canvas_create(width, height)};
    file_set_add(&self->files, "mimetype", bytes_of_text("image/openraster"));
}

void openraster_free(openraster *self) {
    file_set_free(&self->files);
    text_list_free(&self->names);
    canvas_destroy(self->merged);
}

static bool add_png(openraster *self, const char *path, canvas *pixels, failure *why) {
    buffer png = {0};
    bool good = canvas_append_png(pixels, &png, why);
    file_set_add(&self->files, path, buffer_bytes(&png));
    buffer_free(&png);
    return good;
}

bool openraster_add_layer(openraster *self, const char *name, canvas *pixels, failure *why) {
    text_list_add(&self->names, text_copy(name));
    canvas_paint(self->merged, pixels, 0, 0, 1);
    char *path = text_format("data/%s.png", name);
    bool good = add_png(self, path, pixels, why);
    free(path);
    return good;
}

/* It lists the layers from the top down. */
static void add_stack(openraster *self) {
    buffer xml = {0};
    buffer_printf(&xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<image version=\"0.0.5\" w=\"%d\" h=\"%d\">\n<stack>\n",
                  canvas_width(self->merged), canvas_height(self->merged));
    for (size_t i = self->names.count; i-- > 0;) {
        buffer_printf(&xml,
                      "<layer name=\"%s\" src=\"data/%s.png\" x=\"0\" y=\"0\" opacity=\"1.0\" "
                      "visibility=\"visible\" composite-op=\"svg:src-over\"/>\n",
                      self->names.items[i], self->names.items[i]);
    }
    buffer_printf(&xml, "</stack>\n</image>\n");
    file_set_add(&self->files, "stack.xml", buffer_bytes(&xml));
    buffer_free(&xml);
}

static bool add_thumbnail(openraster *self, failure *why) {
    int width = canvas_width(self->merged);
    int height = canvas_height(self->merged);
    double scale = fmin(1, THUMBNAIL_PIXELS / fmax(width, height));
    canvas *small =
        canvas_create((int)fmax(1, round(width * scale)), (int)fmax(1, round(height * scale)));
    canvas_paint(small, self->merged, 0, 0, scale);
    bool good = add_png(self, "Thumbnails/thumbnail.png", small, why);
    canvas_destroy(small);
    return good;
}

bool openraster_finish(openraster *self, buffer *out, failure *why) {
    add_stack(self);
    return add_png(self, "mergedimage.png", self->merged, why) && add_thumbnail(self, why) &&
           jar_pack(&self->files, out, why);
}
