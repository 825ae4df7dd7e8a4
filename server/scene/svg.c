#include "scene/svg.h"

#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

static double number_at(const json_t *shape, const char *field) {
    return json_number_value(json_field(shape, field));
}

/* XML has no way to write control characters, or the two that end the basic plane. */
static void append_text(buffer *out, const char *text) {
    for (; *text != '\0'; text++) {
        if (text_starts_with(text, "\xEF\xBF\xBE") || text_starts_with(text, "\xEF\xBF\xBF")) {
            text += 2;
        } else if (strchr("&<>\"'", *text) != NULL) {
            buffer_printf(out, "&#%d;", *text);
        } else {
            buffer_append(out, (unsigned char)*text < ' ' ? " " : text, 1);
        }
    }
}

/* Editors do not all know colours with an alpha, so that goes in an attribute of its own. */
static void append_paint(buffer *out, const json_t *shape, const char *field) {
    const char *paint = json_text_at(shape, field);
    if (paint[0] != '\0') {
        buffer_printf(out, " %s=\"%.7s\"", field, paint);
    }
    if (strlen(paint) > 7) {
        buffer_printf(out, " %s-opacity=\"%.3g\"", field,
                      (double)strtol(paint + 7, NULL, 16) / 255);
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
static void open_shape(buffer *out, const json_t *shape, const char *image_href) {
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
            x, y, number_at(shape, "size"),
            ANCHORS[text_index(json_text_at(shape, "align"), ALIGNS)]);
    } else if (text_equal(type, "image")) {
        buffer_printf(out,
                      "<image transform=\"matrix(1 0 0 -1 %g %g)\" width=\"%g\" height=\"%g\" "
                      "preserveAspectRatio=\"none\" href=\"%s\"",
                      x, y + height, width, height, image_href);
    } else {
        open_path(out, shape);
    }
}

static void append_shape(buffer *out, const json_t *shape, const char *image_href) {
    open_shape(out, shape, image_href);
    append_paint(out, shape, "fill");
    append_paint(out, shape, "stroke");
    if (json_field(shape, "line_width") != NULL) {
        buffer_printf(out, " stroke-width=\"%g\"", number_at(shape, "line_width"));
    }
    const json_t *fade = json_array_get(json_field(json_field(shape, "animate"), "opacity"), 0);
    if (json_field(shape, "opacity") != NULL || fade != NULL) {
        buffer_printf(out, " opacity=\"%g\"",
                      fade != NULL ? json_number_value(fade) : number_at(shape, "opacity"));
    }
    if (json_field(shape, "text") == NULL) {
        buffer_printf(out, "/>");
        return;
    }
    buffer_printf(out, ">");
    append_text(out, json_text_at(shape, "text"));
    buffer_printf(out, "</text>");
}

static void append_item(buffer *out, const scene *picture, const scene_item *item,
                        const char *image_href) {
    const double *place = item->place;
    buffer_printf(out, "<g transform=\"translate(%g %g) rotate(%g) scale(%g)\" opacity=\"%g\">",
                  place[0], place[1], place[2], place[3], place[4]);
    json_t *shapes =
        json_loadb((const char *)picture->text.data + item->start, item->size, 0, NULL);
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        append_shape(out, json_array_get(shapes, i), image_href);
    }
    json_decref(shapes);
    buffer_printf(out, "</g>\n");
}

void svg_append(buffer *out, const scene *picture, const battlefield_rules *battlefield,
                const char *image_href) {
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" "
                  "fill=\"none\" stroke-linejoin=\"round\" font-family=\"sans-serif\">\n",
                  battlefield->width, battlefield->height, battlefield->width, battlefield->height);
    for (int index = 0; index < LAYER_COUNT; index++) {
        if (!(picture->wanted >> index & 1)) {
            continue;
        }
        buffer_printf(out, "<g id=\"%s\" transform=\"matrix(1 0 0 -1 0 %d)\">\n",
                      LAYER_NAMES[index], battlefield->height);
        for (size_t i = 0; i < picture->layers[index].count; i++) {
            append_item(out, picture, &picture->layers[index].items[i], image_href);
        }
        buffer_printf(out, "</g>\n");
    }
    buffer_printf(out, "</svg>\n");
}
