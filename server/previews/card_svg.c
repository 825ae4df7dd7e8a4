#include "previews/card_svg.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/xml.h"

/* We cannot measure text, so we go by the width of a usual bold letter, as a part of its size. */
#define LETTER_WIDTH 0.66

typedef struct {
    double x, y, size, room;
    const char *color, *anchor;
} text_place;

static void append_line(buffer *out, const char *text, text_place place) {
    char *shown = text_shorten(text, (size_t)(place.room / (place.size * LETTER_WIDTH)));
    buffer_printf(out, "<text x=\"%g\" y=\"%g\" font-size=\"%g\" fill=\"%s\" text-anchor=\"%s\">",
                  place.x, place.y, place.size, place.color, place.anchor);
    xml_append_text(out, shown);
    buffer_printf(out, "</text>\n");
    free(shown);
}

/* Where room is short, a robot's package goes first. */
static const char *fitting_name(const char *name, double letters) {
    const char *dot = memrchr(name, '.', strcspn(name, " "));
    return (double)strlen(name) > letters && dot != NULL ? dot + 1 : name;
}

static void append_row(buffer *out, const json_t *row, text_place place) {
    double size = place.size;
    double right = place.x + place.room;
    const char *figure = json_text_at(row, "figure");
    append_line(out, figure, (text_place){right, place.y, size, place.room, "#f0b04a", "end"});
    if (json_integer_at(row, "place") > 0) {
        char *number = text_format("%lld", (long long)json_integer_at(row, "place"));
        append_line(out, number,
                    (text_place){place.x, place.y, size, place.room, "#9aa6b5", "start"});
        free(number);
        place.x += 1.8 * size;
    }
    place.room = right - place.x - (double)(strlen(figure) + 1) * size * LETTER_WIDTH;
    append_line(out, fitting_name(json_text_at(row, "name"), place.room / size / LETTER_WIDTH),
                place);
}

void card_append_svg(buffer *out, const json_t *card, card_layout layout) {
    const json_t *rows = json_field(card, "rows");
    size_t count =
        json_array_size(rows) < layout.row_count ? json_array_size(rows) : layout.row_count;
    double size = layout.font_size;
    double top = (layout.has_title ? 4.3 : 2.4) * size;
    double step = 1.6 * size;
    int height = layout.height > 0 ? layout.height : (int)(top + (double)count * step + 2.8 * size);
    text_place place = {layout.left + 1.3 * size,
                        2.6 * size,
                        1.5 * size,
                        layout.width - layout.left - 2.6 * size,
                        "#f2f5f9",
                        "start"};
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-weight=\"bold\">\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#10151c\"/>\n",
                  layout.width, height, layout.width, height);
    if (layout.has_title) {
        append_line(out, json_text_at(card, "title"), place);
    }
    append_line(
        out, json_text_at(card, "about"),
        (text_place){place.x, top - 0.2 * size, 0.8 * size, place.room, "#9aa6b5", "start"});
    place.size = size;
    for (size_t i = 0; i < count; i++) {
        place.y = top + (double)(i + 1) * step + 0.3 * size;
        append_row(out, json_array_get(rows, i), place);
    }
    append_line(out, "Tankard",
                (text_place){place.x + place.room, height - 0.9 * size, 0.7 * size, place.room,
                             "#f0b04a", "end"});
    buffer_printf(out, "</svg>\n");
}
