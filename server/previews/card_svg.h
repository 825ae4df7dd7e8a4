/* A card as an SVG document. */
#pragma once

#include "base/json.h"

typedef struct {
    int width;
    int height;    /* or 0, for as much as its rows need */
    int left;      /* where its text begins; a picture may go before that */
    int font_size; /* of a row */
    size_t row_count;
    bool has_title;
} card_layout;

void card_append_svg(buffer *out, const json_t *card, card_layout layout);
