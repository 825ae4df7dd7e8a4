#include "previews/pages.h"

#include <stdlib.h>

#include "accounts/sessions.h"
#include "base/text.h"
#include "base/xml.h"
#include "db/sql.h"
#include "http/site.h"
#include "policy/visibility.h"
#include "previews/cards.h"
#include "previews/pages.sql.h"
#include "previews/pictures.h"

static void append_tag(buffer *out, const char *opening, const char *site, const char *value) {
    buffer_printf(out, "\n    <%s=\"", opening);
    xml_append_text(out, site);
    xml_append_text(out, value);
    buffer_printf(out, "\" />");
}

/* The card also has the paths of its `image` and of any `feed`. */
static void append_head(buffer *out, const http_request *req, const json_t *card) {
    char *site = request_site_url(req);
    buffer_printf(out, "<title>");
    xml_append_text(out, json_text_at(card, "title"));
    buffer_printf(out, " \u00B7 Tankard</title>");
    append_tag(out, "meta name=\"description\" content", "", json_text_at(card, "description"));
    append_tag(out, "meta name=\"twitter:card\" content", "", "summary_large_image");
    append_tag(out, "meta property=\"og:site_name\" content", "", "Tankard");
    append_tag(out, "meta property=\"og:type\" content", "", "website");
    append_tag(out, "meta property=\"og:title\" content", "", json_text_at(card, "title"));
    append_tag(out, "meta property=\"og:description\" content", "",
               json_text_at(card, "description"));
    append_tag(out, "meta property=\"og:image\" content", site, json_text_at(card, "image"));
    buffer_printf(out,
                  "\n    <meta property=\"og:image:width\" content=\"%d\" />"
                  "\n    <meta property=\"og:image:height\" content=\"%d\" />",
                  PREVIEW_WIDTH, PREVIEW_HEIGHT);
    if (json_field(card, "feed") != NULL) {
        append_tag(out, "link rel=\"alternate\" type=\"application/atom+xml\" href", site,
                   json_text_at(card, "feed"));
    }
    free(site);
}

/* What is hidden from visitors has no preview, but is no 404 to someone who may see it. */
static int status_without_card(http_request *req, card_maker *make) {
    bool is_missing = req->why.kind == FAILURE_NOT_FOUND;
    if (is_missing && session_identify(req) && req->who.account_id != 0) {
        json_t *card = make(req);
        is_missing = card == NULL && req->why.kind == FAILURE_NOT_FOUND;
        json_decref(card);
    }
    return is_missing ? MHD_HTTP_NOT_FOUND : MHD_HTTP_OK;
}

/* The caller is a visitor so far. While the database is away, the page's script says so. */
static bool answer_page(http_request *req, card_maker *make) {
    if (!policy_allows(&req->who, ACTION_READ,
                       (policy_facts){.members_only = req->settings->members_only})) {
        return site_respond_page(req, MHD_HTTP_OK, NULL);
    }
    json_t *card = make(req);
    if (card == NULL) {
        return site_respond_page(req, status_without_card(req, make), NULL);
    }
    buffer head = {0};
    append_head(&head, req, card);
    site_respond_page(req, MHD_HTTP_OK, buffer_text(&head));
    buffer_free(&head);
    json_decref(card);
    return true;
}

/* Releases `path`, which is the thing's own in the API. */
static json_t *with_links(json_t *card, char *path, bool has_feed) {
    json_object_set_new(card, "image", json_sprintf(API_PREFIX "%s/preview.png", path));
    json_object_set_new(card, "feed",
                        has_feed ? json_sprintf(API_PREFIX "%s/feed.atom", path) : NULL);
    free(path);
    return card;
}

/* A link that the viewer would open must get a preview, so a bad number is passed over. */
static json_t *describe_match(http_request *req) {
    json_t *card =
        with_links(card_of_match(req), text_format("/matches/%lld", (long long)req->ids[0]), false);
    int64_t round = 0;
    int64_t turn = 0;
    if (card != NULL && request_read_integer(req, "round", 1, INT32_MAX, &round) &&
        request_read_integer(req, "turn", 1, INT32_MAX, &turn) && round + turn > 0) {
        long long shown_round = round == 0 ? 1 : round;
        long long shown_turn = turn == 0 ? 1 : turn;
        json_object_update_new(
            card, json_pack("{so so}", "title",
                            json_sprintf("%s, round %lld, turn %lld", json_text_at(card, "title"),
                                         shown_round, shown_turn),
                            "image",
                            json_sprintf("%s?round=%lld&turn=%lld", json_text_at(card, "image"),
                                         shown_round, shown_turn)));
    }
    return card;
}

static json_t *describe_bot(http_request *req) {
    return with_links(card_of_bot(req), text_format("/bots/%lld", (long long)req->ids[0]), true);
}

static json_t *describe_entrant(http_request *req) {
    return with_links(card_of_entrant(req), text_format("/bots/%lld", (long long)req->ids[0]),
                      true);
}

static json_t *describe_ladder(http_request *req) {
    return with_links(card_of_ladder(req), text_format("/ladders/%s", req->word), true);
}

static json_t *describe_tournament(http_request *req) {
    return with_links(card_of_tournament(req), text_format("/tournaments/%s", req->word), false);
}

static bool handle_match_page(http_request *req) {
    return answer_page(req, describe_match);
}

static bool handle_bot_page(http_request *req) {
    return answer_page(req, describe_bot);
}

static bool handle_entrant_page(http_request *req) {
    return answer_page(req, describe_entrant);
}

static bool handle_ladder_page(http_request *req) {
    return answer_page(req, describe_ladder);
}

static bool handle_tournament_page(http_request *req) {
    return answer_page(req, describe_tournament);
}

static bool handle_plain_page(http_request *req) {
    return site_respond_page(req, MHD_HTTP_OK, NULL);
}

/* A visitor gets the form to sign in, whether there is such a batch or not. */
static bool handle_batch_page(http_request *req) {
    bool exists = true;
    if (session_identify(req) && req->who.account_id != 0) {
        sql_take_any(
            SQL(req->db, &req->why, SQL_FIND_BATCH, sql_reader(&req->who), sql_int(req->ids[0])),
            &exists);
    }
    return site_respond_page(req, exists ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND, NULL);
}

#define PAGE(pattern, handler)                                                                     \
    { "GET", pattern, handler, .action = ACTION_VISIT }

// clang-format off
static const route PAGES[] = {
    PAGE("/matches/#",               handle_match_page),
    PAGE("/embed/matches/#",         handle_match_page),
    PAGE("/bots/#",                  handle_bot_page),
    PAGE("/editor/#",                handle_bot_page),
    PAGE("/ladders/*/bots/#",        handle_entrant_page),
    PAGE("/ladders/*",               handle_ladder_page),
    PAGE("/ladders/*/results",       handle_ladder_page),
    PAGE("/ladders/*/replay",        handle_ladder_page),
    PAGE("/ladders/*/bans",          handle_ladder_page),
    PAGE("/embed/ladders/*",         handle_ladder_page),
    PAGE("/tournaments/*",           handle_tournament_page),
    PAGE("/tournaments/*/organise",  handle_tournament_page),
    PAGE("/tournaments/*/projector", handle_tournament_page),
    PAGE("/batches/#",               handle_batch_page),
    PAGE("/batches/#/opponents/#",   handle_batch_page),

    PAGE("/",               handle_plain_page),
    PAGE("/matches",        handle_plain_page),
    PAGE("/bots",           handle_plain_page),
    PAGE("/ladders",        handle_plain_page),
    PAGE("/tournaments",    handle_plain_page),
    PAGE("/play",           handle_plain_page),
    PAGE("/editor",         handle_plain_page),
    PAGE("/docs",           handle_plain_page),
    PAGE("/sign-in",        handle_plain_page),
    PAGE("/join",           handle_plain_page),
    PAGE("/join/*",         handle_plain_page),
    PAGE("/account",        handle_plain_page),
    PAGE("/account/claims", handle_plain_page),
    PAGE("/admin",          handle_plain_page),
    PAGE("/admin/*",        handle_plain_page),
    {0},
};
// clang-format on

const route_group PAGE_ROUTES[] = {{.routes = PAGES}, {0}};
