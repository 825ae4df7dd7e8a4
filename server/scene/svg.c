#include "scene/svg.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "base/xml.h"

static double number_at(const json_t *shape, const char *field) {
    return json_number_value(json_field(shape, field));
}

/* Editors do not all know colours with an alpha, and a whole shape's opacity is slow to paint. */
static void append_paint(buffer *out, const json_t *shape, const char *field, double opacity) {
    const char *paint = json_text_at(shape, field);
    if (paint[0] == '\0') {
        return;
    }
    buffer_printf(out, " %s=\"%.7s\"", field, paint);
    opacity *= strlen(paint) > 7 ? (double)strtol(paint + 7, NULL, 16) / 255 : 1;
    if (opacity < 1) {
        buffer_printf(out, " %s-opacity=\"%.3f\"", field, opacity);
    }
}

static void open_path(buffer *out, const json_t *shape) {
    const json_t *points = json_field(shape, "points");
    buffer_printf(out, "<%s points=\"",
                  json_is_true(json_field(shape, "closed")) ? "polygon" : "polyline");
    for (size_t i = 0; i < json_array_size(points); i++) {
        buffer_printf(out, i == 0 ? "%g" : " %g", json_number_value(json_array_get(points, i)));
    }
    buffer_printf(out, "\"");
}

static void open_arc(buffer *out, const json_t *shape, double x, double y) {
    double radius = number_at(shape, "radius");
    double start = number_at(shape, "start") * M_PI / 180;
    double end = start + fmin(359.99, number_at(shape, "sweep")) * M_PI / 180;
    buffer_printf(out, "<path d=\"M%.2f %.2fA%g %g 0 %d 1 %.2f %.2f", x + radius * cos(start),
                  y + radius * sin(start), radius, radius, end - start > M_PI,
                  x + radius * cos(end), y + radius * sin(end));
    if (json_field(shape, "fill") != NULL) {
        buffer_printf(out, "L%g %gZ", x, y);
    }
    buffer_printf(out, "\"");
}

/* The whole picture is mirrored so that y points up, which text and images must undo. */
static void open_shape(buffer *out, const json_t *shape, const svg_view *view) {
    static const char *const ALIGNS[] = {"center", "right", NULL};
    static const char *const ANCHORS[] = {"middle", "end", "start"};
    const char *type = json_text_at(shape, "type");
    double x = number_at(shape, "x");
    double y = number_at(shape, "y");
    double width = number_at(shape, "width");
    double height = number_at(shape, "height");
    if (text_equal(type, "circle")) {
        buffer_printf(out, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\"", x, y,
                      number_at(shape, "radius"));
    } else if (text_equal(type, "rect")) {
        buffer_printf(out, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"%g\"", x, y,
                      width, height, number_at(shape, "corner"));
    } else if (text_equal(type, "arc")) {
        open_arc(out, shape, x, y);
    } else if (text_equal(type, "text")) {
        buffer_printf(
            out, "<text transform=\"matrix(1 0 0 -1 %g %g)\" font-size=\"%g\" text-anchor=\"%s\"",
            x, y, fmax(number_at(shape, "size"), number_at(shape, "min_pixels") / view->zoom),
            ANCHORS[text_index(json_text_at(shape, "align"), ALIGNS)]);
    } else if (text_equal(type, "image")) {
        buffer_printf(out,
                      "<image transform=\"matrix(1 0 0 -1 %g %g)\" width=\"%g\" height=\"%g\" "
                      "preserveAspectRatio=\"none\" href=\"%s\"",
                      x, y + height, width, height, view->image_href);
    } else {
        open_path(out, shape);
    }
}

/* Sets the shape's animated fields as they are at that moment. */
static void animate(json_t *shape, double periods) {
    double part = fmod(periods + number_at(shape, "phase"), 1);
    const char *field = NULL;
    json_t *ends = NULL;
    json_object_foreach(json_field(shape, "animate"), field, ends) {
        double from = json_number_value(json_array_get(ends, 0));
        double to = json_number_value(json_array_get(ends, 1));
        json_object_set_new(shape, field, json_real(from + (to - from) * part));
    }
}

static void append_shape(buffer *out, const json_t *shape, double opacity, const svg_view *view) {
    opacity *= json_field(shape, "opacity") == NULL ? 1 : number_at(shape, "opacity");
    open_shape(out, shape, view);
    append_paint(out, shape, "fill", opacity);
    append_paint(out, shape, "stroke", opacity);
    if (json_field(shape, "line_width") != NULL) {
        buffer_printf(out, " stroke-width=\"%g\"", number_at(shape, "line_width"));
    }
    if (json_field(shape, "text") == NULL) {
        buffer_printf(out, "/>");
        return;
    }
    buffer_printf(out, ">");
    xml_append_text(out, json_text_at(shape, "text"));
    buffer_printf(out, "</text>");
}

static void append_item(buffer *out, const scene *picture, const scene_item *item,
                        const svg_view *view) {
    const double *place = item->place;
    buffer_printf(out, "<g transform=\"translate(%g %g) rotate(%g) scale(%g)\">", place[0],
                  place[1], place[2], place[3]);
    json_t *shapes =
        json_loadb((const char *)picture->text.data + item->start, item->size, 0, NULL);
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        animate(json_array_get(shapes, i), view->periods);
        append_shape(out, json_array_get(shapes, i), place[4], view);
    }
    json_decref(shapes);
    buffer_printf(out, "</g>\n");
}

/* On a band across the battlefield, since we cannot measure the text. A long one is smaller. */
static void append_caption(buffer *out, const char *caption, const battlefield_rules *battlefield) {
    char *shown = text_shorten(caption, 80);
    double size = battlefield->width / fmax(32, 0.75 * (double)strlen(shown));
    double middle = battlefield->height * 0.88;
    buffer_printf(
        out,
        "<rect y=\"%g\" width=\"%d\" height=\"%g\" fill=\"#0b0f14\" fill-opacity=\".85\"/>"
        "<text x=\"%d\" y=\"%g\" font-size=\"%g\" text-anchor=\"middle\" fill=\"#fff\">",
        middle - size, battlefield->width, 2 * size, battlefield->width / 2, middle + size / 3,
        size);
    xml_append_text(out, shown);
    buffer_printf(out, "</text>\n");
    free(shown);
}

void svg_append(buffer *out, const scene *picture, const svg_view *view) {
    const battlefield_rules *battlefield = view->battlefield;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" fill=\"none\" stroke-linejoin=\"round\" "
                  "font-family=\"sans-serif\" font-weight=\"bold\">\n",
                  battlefield->width, battlefield->height, battlefield->width, battlefield->height);
    for (int index = 0; index < LAYER_COUNT; index++) {
        if (!(view->layers >> index & 1)) {
            continue;
        }
        buffer_printf(out, "<g id=\"%s\" transform=\"matrix(1 0 0 -1 0 %d)\">\n",
                      LAYER_NAMES[index], battlefield->height);
        for (size_t i = 0; i < picture->layers[index].count; i++) {
            append_item(out, picture, &picture->layers[index].items[i], view);
        }
        buffer_printf(out, "</g>\n");
    }
    if (view->caption != NULL && view->caption[0] != '\0') {
        append_caption(out, view->caption, battlefield);
    }
    buffer_printf(out, "</svg>\n");
}
