#include "previews/pictures.h"

#include "previews/card_svg.h"
#include "previews/cards.h"
#include "replays/picture_request.h"

enum { ARENA_WIDTH = 720, BLAST_TURNS = 3, MATCH_ROWS = 10 };

static const card_layout WHOLE = {PREVIEW_WIDTH, PREVIEW_HEIGHT, .font_size = 38,
                                  .row_count = CARD_MAX_ROWS, .has_title = true};

/* `arena` is a match's scene, to go beside the card; or NULL. */
static bool answer_card(http_request *req, const json_t *card, const picture_request *arena) {
    buffer svg = {0};
    buffer drawing = {0};
    card_append_svg(&svg, card,
                    arena == NULL ? WHOLE
                                  : (card_layout){PREVIEW_WIDTH, PREVIEW_HEIGHT, arena->width,
                                                  .font_size = 28, .row_count = MATCH_ROWS});
    if (arena != NULL) {
        svg_append(&drawing, &arena->picture, &arena->view);
    }
    const bytes parts[] = {buffer_bytes(&svg), buffer_bytes(&drawing)};
    bool good = respond_if_held(req, parts, COUNT_OF(parts));
    if (!good) {
        canvas *whole = canvas_create(PREVIEW_WIDTH, PREVIEW_HEIGHT);
        good = canvas_paint_svg(whole, parts[0], &req->why);
        if (good && arena != NULL) {
            canvas *part = canvas_create(arena->width, arena->height);
            good = canvas_paint_svg(part, parts[1], &req->why);
            canvas_paint(whole, part, 0, (PREVIEW_HEIGHT - arena->height) / 2, 1);
            canvas_destroy(part);
        }
        good = good && canvas_append_png(whole, &req->body, &req->why) &&
               respond_bytes(req, "image/png", bytes_of_text(""));
        canvas_destroy(whole);
    }
    buffer_free(&drawing);
    buffer_free(&svg);
    return good;
}

/* The last kill of the last round, unless it is told otherwise. As in the viewer, no turn is too
 * late. */
static bool answer_with_arena(http_request *req, const json_t *card) {
    int64_t rounds = json_integer_at(card, "rounds_to_show");
    int64_t round = request_parameter(req, "turn") == NULL ? rounds : 1;
    int64_t turn = 0;
    if (!request_read_integer(req, "round", 1, INT32_MAX, &round) ||
        !request_read_integer(req, "turn", 1, INT32_MAX, &turn)) {
        return false;
    }
    req->ids[1] = round < rounds ? round : rounds;
    picture_request arena;
    bool good = picture_request_open(req, &arena);
    if (good) {
        int death = arena.round->last_death;
        turn = turn == 0 && death > 0 ? death + BLAST_TURNS : turn;
        req->ids[2] = turn == 0 || turn > arena.round->turns ? arena.round->turns : turn;
        picture_request_fit(&arena, ARENA_WIDTH, PREVIEW_HEIGHT);
        good = picture_request_draw_turn(req, &arena) && answer_card(req, card, &arena);
    }
    picture_request_close(&arena);
    return good;
}

static bool preview(http_request *req, card_maker *make) {
    request_become_visitor(req);
    json_t *card = make(req);
    bool good = card != NULL &&
                (json_integer_at(card, "rounds_to_show") > 0 ? answer_with_arena(req, card)
                                                             : answer_card(req, card, NULL));
    json_decref(card);
    return good;
}

static bool handle_match_preview(http_request *req) {
    return preview(req, card_of_match);
}

static bool handle_bot_preview(http_request *req) {
    return preview(req, card_of_bot);
}

static bool handle_ladder_preview(http_request *req) {
    return preview(req, card_of_ladder);
}

static bool handle_tournament_preview(http_request *req) {
    return preview(req, card_of_tournament);
}

// clang-format off
const route PREVIEW_ROUTES[] = {
    {"GET", API_PREFIX "/matches/#/preview.png",     handle_match_preview,      ACTION_READ,
     .parameters = {"round", "turn"}, .cost = COST_PREVIEW},
    {"GET", API_PREFIX "/bots/#/preview.png",        handle_bot_preview,        ACTION_READ,
     .cost = COST_PREVIEW},
    {"GET", API_PREFIX "/ladders/*/preview.png",     handle_ladder_preview,     ACTION_READ,
     .cost = COST_PREVIEW},
    {"GET", API_PREFIX "/tournaments/*/preview.png", handle_tournament_preview, ACTION_READ,
     .cost = COST_PREVIEW},
    {0},
};
// clang-format on
