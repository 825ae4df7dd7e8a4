#include "previews/badges.h"

#include <stdlib.h>

#include "base/text.h"
#include "base/xml.h"
#include "ladders/ladders.h"
#include "previews/card_svg.h"
#include "previews/cards.h"

enum { USUAL_ROWS = 10, MAX_ROWS = 100 };
enum { LETTER_PIXELS = 7, PADDING = 6, MAX_LABEL_LETTERS = 40 };

static bool answer_svg(http_request *req, buffer *svg) {
    bytes content = buffer_bytes(svg);
    bool good = respond_if_held(req, &content, 1) || respond_bytes(req, "image/svg+xml", content);
    buffer_free(svg);
    return good;
}

static int width_of(const char *text) {
    int letters = 0;
    for (; *text != '\0'; text++) {
        letters += (*text & 0xC0) != 0x80;
    }
    return letters * LETTER_PIXELS + 2 * PADDING;
}

/* textLength makes the text fit, whatever font the reader has. */
static void append_half(buffer *out, const char *text, int x, const char *fill, const char *ink) {
    int width = width_of(text);
    buffer_printf(out,
                  "<rect x=\"%d\" width=\"%d\" height=\"20\" fill=\"%s\"/>"
                  "<text x=\"%d\" y=\"14\" textLength=\"%d\" fill=\"%s\">",
                  x, width, fill, x + PADDING, width - 2 * PADDING, ink);
    xml_append_text(out, text);
    buffer_printf(out, "</text>\n");
}

static void append_badge(buffer *out, const char *label, const char *value) {
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"20\" role=\"img\" "
        "font-family=\"Verdana,DejaVu Sans,sans-serif\" font-size=\"11\">\n",
        width_of(label) + width_of(value));
    char *title = text_format("%s: %s", label, value);
    xml_append_element(out, "title", title);
    free(title);
    append_half(out, label, 0, "#2b3440", "#ffffff");
    append_half(out, value, width_of(label), "#f0b04a", "#10151c");
    buffer_printf(out, "</svg>\n");
}

static bool handle_badge(http_request *req) {
    const char *bot = request_parameter(req, "bot");
    const char *wording = request_parameter(req, "label");
    ladder_record ladder;
    int64_t bot_id = 0;
    json_t *own =
        ladder_get_requested(req, &ladder) &&
                (bot != NULL ||
                 FAIL_AS(&req->why, CODE_MALFORMED,
                         "the parameter bot is missing; it is a bot's id or name")) &&
                ladder_find_entry(req->db, &ladder, bot_ref_parse(bot), &bot_id, &req->why)
            ? card_standing(req->db, ladder.slug, bot_id, &req->why)
            : NULL;
    if (own == NULL) {
        return false;
    }
    char *label = text_shorten(wording == NULL ? ladder.slug : wording, MAX_LABEL_LETTERS);
    char *value =
        json_is_null(own)
            ? text_copy("no rank")
            : text_format("#%lld of %lld \u00B7 %s", (long long)json_integer_at(own, "rank"),
                          (long long)json_integer_at(own, "of"), json_text_at(own, "figure"));
    buffer svg = {0};
    append_badge(&svg, label, value);
    free(value);
    free(label);
    json_decref(own);
    return answer_svg(req, &svg);
}

static bool handle_standings_picture(http_request *req) {
    int64_t limit = USUAL_ROWS;
    json_t *card = request_read_integer(req, "limit", 1, MAX_ROWS, &limit)
                       ? card_of_standings(req, (size_t)limit)
                       : NULL;
    if (card == NULL) {
        return false;
    }
    buffer svg = {0};
    card_append_svg(&svg, card,
                    (card_layout){480, .font_size = 14, .row_count = MAX_ROWS, .has_title = true});
    json_decref(card);
    return answer_svg(req, &svg);
}

// clang-format off
const route BADGE_ROUTES[] = {
    {"GET", API_PREFIX "/ladders/*/badge.svg",     handle_badge,             ACTION_READ,
     .parameters = {"bot", "label"}},
    {"GET", API_PREFIX "/ladders/*/standings.svg", handle_standings_picture, ACTION_READ,
     .parameters = {"limit"}},
    {0},
};
// clang-format on
