#include "recording/drawing.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "recording/drawing_values.h"

enum { MAX_DEPTH = 16, MAX_TEXT_BYTES = 200, ELLIPSE_POINTS = 32, FARTHEST = 100000 };

/* What an element inherits. */
typedef struct {
    affine map;
    unsigned fill, stroke;
    double opacity, fill_opacity, stroke_opacity, line_width, font_size;
    const char *align;
    bool is_hidden; /* inside an element that we do not know */
} style;

typedef struct {
    XML_Parser parser;
    buffer *out;
    style styles[MAX_DEPTH];
    int depth;
    const char **attributes; /* of the element in hand */
    int text_depth;          /* of the <text> being read, or 0 */
    spot text_place;
    buffer text;
} reader;

static const style *current(const reader *self) {
    return &self->styles[self->depth < MAX_DEPTH ? self->depth : MAX_DEPTH - 1];
}

static const char *attribute(const reader *self, const char *name) {
    for (const char **pair = self->attributes; *pair != NULL; pair += 2) {
        if (text_equal(pair[0], name)) {
            return pair[1];
        }
    }
    return "";
}

static double number(const reader *self, const char *name) {
    const char *text = attribute(self, name);
    double value = 0;
    svg_take_number(&text, &value);
    return value;
}

static void set_property(style *own, const char *name, const char *value) {
    static const char *const NUMBERS[] = {"fill-opacity", "stroke-opacity", "stroke-width",
                                          "font-size", NULL};
    double *const targets[] = {&own->fill_opacity, &own->stroke_opacity, &own->line_width,
                               &own->font_size};
    double opacity = 1;
    if (text_is_among(name, NUMBERS)) {
        svg_take_number(&value, targets[text_index(name, NUMBERS)]);
    } else if (text_equal(name, "opacity") && svg_take_number(&value, &opacity)) {
        own->opacity *= opacity;
    } else if (text_equal(name, "fill")) {
        own->fill = svg_color(value, own->fill);
    } else if (text_equal(name, "stroke")) {
        own->stroke = svg_color(value, own->stroke);
    } else if (text_equal(name, "transform")) {
        own->map = svg_transform(own->map, value);
    } else if (text_equal(name, "text-anchor")) {
        own->align = text_equal(value, "end") ? "right" : "left";
        own->align = text_equal(value, "middle") ? "center" : own->align;
    }
}

static void read_style(const reader *self, style *own) {
    for (const char **pair = self->attributes; *pair != NULL; pair += 2) {
        set_property(own, pair[0], pair[1]);
    }
    char *declarations = text_copy(attribute(self, "style"));
    for (char *rest = declarations; rest != NULL;) {
        char *value = strsep(&rest, ";");
        char *name = strsep(&value, ":");
        if (value != NULL) {
            set_property(own, name + strspn(name, " "), value + strspn(value, " "));
        }
    }
    free(declarations);
}

/* Always finite, since fmin() and fmax() pass over a NaN. */
static double tidy(double value) {
    return round(fmax(-FARTHEST, fmin(FARTHEST, value)) * 10) / 10 + 0.0;
}

static double scaled(const style *own, double length) {
    return tidy(fabs(length) * sqrt(fabs(own->map.a * own->map.d - own->map.b * own->map.c)));
}

static void append_color(buffer *out, const char *field, unsigned rgba, double opacity) {
    unsigned alpha = (unsigned)round((rgba & 0xFF) * fmax(0, fmin(1, opacity)));
    if (alpha > 0) {
        buffer_printf(out, alpha == 0xFF ? ",\"%s\":\"#%06x\"" : ",\"%s\":\"#%08x\"", field,
                      alpha == 0xFF ? rgba >> 8 : (rgba & ~0xFFU) | alpha);
    }
}

static void end_shape(reader *self, bool is_filled, bool is_stroked) {
    const style *own = current(self);
    append_color(self->out, "fill", is_filled ? own->fill : 0, own->opacity * own->fill_opacity);
    if (is_stroked && own->stroke != 0 && own->line_width > 0) {
        append_color(self->out, "stroke", own->stroke, own->opacity * own->stroke_opacity);
        buffer_printf(self->out, ",\"line_width\":%g", fmax(0.1, scaled(own, own->line_width)));
    }
    buffer_printf(self->out, "},");
}

static void add_path(void *context, const polyline *run, bool closed) {
    reader *self = context;
    if (run->count < 2) {
        return;
    }
    buffer_printf(self->out, "{\"type\":\"path\",\"points\":");
    for (size_t i = 0; i < run->count; i++) {
        spot point = affine_apply(current(self)->map, run->items[i]);
        buffer_printf(self->out, "%c%g,%g", i == 0 ? '[' : ',', tidy(point.x), tidy(point.y));
    }
    buffer_printf(self->out, closed ? "],\"closed\":true" : "]");
    end_shape(self, run->count > 2, true);
}

static void add_circle(reader *self) {
    spot centre = affine_apply(current(self)->map, (spot){number(self, "cx"), number(self, "cy")});
    buffer_printf(self->out, "{\"type\":\"circle\",\"x\":%g,\"y\":%g,\"radius\":%g", tidy(centre.x),
                  tidy(centre.y), scaled(current(self), number(self, "r")));
    end_shape(self, true, true);
}

static void add_outline(reader *self, const char *name) {
    polyline run = {0};
    if (text_equal(name, "line")) {
        LIST_ADD(&run, (spot){number(self, "x1"), number(self, "y1")});
        LIST_ADD(&run, (spot){number(self, "x2"), number(self, "y2")});
    }
    for (int i = 0; text_equal(name, "rect") && i < 4; i++) {
        LIST_ADD(&run, (spot){number(self, "x") + (i % 3 == 0 ? 0 : number(self, "width")),
                              number(self, "y") + (i < 2 ? 0 : number(self, "height"))});
    }
    for (int i = 0; text_equal(name, "ellipse") && i < ELLIPSE_POINTS; i++) {
        double angle = 2 * M_PI * i / ELLIPSE_POINTS;
        LIST_ADD(&run, (spot){number(self, "cx") + number(self, "rx") * cos(angle),
                              number(self, "cy") + number(self, "ry") * sin(angle)});
    }
    const char *points = attribute(self, "points");
    for (spot point; svg_take_number(&points, &point.x) && svg_take_number(&points, &point.y);) {
        LIST_ADD(&run, point);
    }
    add_path(self, &run, !text_ends_with(name, "line"));
    free(run.items);
}

static void on_start(void *context, const char *name, const char **attributes) {
    static const char *const OUTLINES[] = {"line", "polyline", "polygon", "rect", "ellipse", NULL};
    static const char *const OTHERS[] = {"svg", "g", "circle", "path", "text", "tspan", NULL};
    reader *self = context;
    style own = *current(self);
    self->attributes = attributes;
    read_style(self, &own);
    own.is_hidden |= self->depth + 2 >= MAX_DEPTH ||
                     !(text_is_among(name, OUTLINES) || text_is_among(name, OTHERS));
    if (++self->depth < MAX_DEPTH) {
        self->styles[self->depth] = own;
    }
    if (own.is_hidden) {
        return;
    }
    if (text_is_among(name, OUTLINES)) {
        add_outline(self, name);
    } else if (text_equal(name, "circle")) {
        add_circle(self);
    } else if (text_equal(name, "path")) {
        svg_path(attribute(self, "d"), add_path, self);
    } else if (text_equal(name, "text")) {
        self->text_depth = self->depth;
        self->text_place = affine_apply(own.map, (spot){number(self, "x"), number(self, "y")});
        self->text.size = 0;
    }
}

static void on_text(void *context, const char *text, int size) {
    reader *self = context;
    size_t room = MAX_TEXT_BYTES - self->text.size;
    if (self->text_depth > 0 && !current(self)->is_hidden) {
        buffer_append(&self->text, text, (size_t)size < room ? (size_t)size : room);
    }
}

static void on_end(void *context, const char *name) {
    (void)name;
    reader *self = context;
    if (self->depth == self->text_depth) {
        text_mend(buffer_text(&self->text), self->text.size);
        text_blank_controls(buffer_text(&self->text));
        buffer_printf(self->out,
                      "{\"type\":\"text\",\"x\":%g,\"y\":%g,\"size\":%g,\"align\":\"%s\",\"text\":",
                      tidy(self->text_place.x), tidy(self->text_place.y),
                      fmin(200, scaled(current(self), current(self)->font_size)),
                      current(self)->align);
        json_append_new(self->out, json_string(buffer_text(&self->text)), 0);
        end_shape(self, true, false);
        self->text_depth = 0;
    }
    self->depth--;
}

/* An entity could make a small drawing into a huge one. */
static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int size, const char *base, const char *system_id, const char *public_id,
                      const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)size;
    (void)base, (void)system_id, (void)public_id, (void)notation;
    XML_StopParser(((reader *)context)->parser, XML_FALSE);
}

/* So could an attribute's default, which every element of that name would be given. */
static void on_attribute_list(void *context, const char *element, const char *name,
                              const char *type, const char *usual, int is_required) {
    (void)element, (void)name, (void)type, (void)usual, (void)is_required;
    XML_StopParser(((reader *)context)->parser, XML_FALSE);
}

bool drawing_to_shapes(bytes svg, buffer *out, failure *why) {
    reader self = {.parser = XML_ParserCreate("UTF-8"), .out = out};
    self.styles[0] = (style){{1, 0, 0, 1, 0, 0}, 0x000000FF, 0, 1, 1, 1, 1, 12, "left", false};
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, on_start, on_end);
    XML_SetCharacterDataHandler(self.parser, on_text);
    XML_SetEntityDeclHandler(self.parser, on_entity);
    XML_SetAttlistDeclHandler(self.parser, on_attribute_list);
    buffer_append(out, "[", 1);
    bool good =
        svg.size == 0 ||
        XML_Parse(self.parser, (const char *)svg.data, (int)svg.size, XML_TRUE) == XML_STATUS_OK ||
        FAIL(why, FAILURE_INVALID, "line %lu is not plain, well-formed SVG: %s",
             XML_GetCurrentLineNumber(self.parser), XML_ErrorString(XML_GetErrorCode(self.parser)));
    out->size -= out->data[out->size - 1] == ',';
    buffer_append(out, "]", 1);
    XML_ParserFree(self.parser);
    buffer_free(&self.text);
    return good;
}
