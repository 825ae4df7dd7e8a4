#include "news/webhooks.h"

#include <curl/curl.h>
#include <sodium.h>
#include <stdlib.h>

#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladders.h"
#include "news/webhooks.sql.h"

enum { MAX_WEBHOOKS = 50, MAX_URL_BYTES = 2000, KEY_BYTES = 32 };

static const char *const FORMATS[] = {"json", "slack", "discord", NULL};

/* Matches come last, since they are too many for a chat, and so are sent only if they are named. */
static const char *const EVENTS[] = {
    "ladder.version",      "ladder.settled",       "ladder.leader",  "tournament.started",
    "tournament.finished", "tournament.cancelled", "match.finished", NULL};

static bool check_url(const char *url, failure *why) {
    CURLU *parsed = curl_url();
    bool good = url != NULL &&
                (text_starts_with(url, "https://") || text_starts_with(url, "http://")) &&
                curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK;
    curl_url_cleanup(parsed);
    return good || FAIL(why, FAILURE_INVALID,
                        "url must be an address that begins with https:// or http://");
}

/* A new list, or NULL. */
static json_t *read_events(const json_t *body, failure *why) {
    json_t *wanted = json_field(body, "events");
    if (wanted == NULL) {
        json_t *usual = json_array();
        for (const char *const *name = EVENTS; name[1] != NULL; name++) {
            json_array_append_new(usual, json_string(*name));
        }
        return usual;
    }
    bool good = json_array_size(wanted) > 0;
    for (size_t i = 0; good && i < json_array_size(wanted); i++) {
        const char *name = json_string_value(json_array_get(wanted, i));
        good = name != NULL && text_is_among(name, EVENTS);
    }
    if (!good) {
        char *known = text_join(EVENTS);
        failure_set(why, FAILURE_INVALID, "events must be a list of some of %s", known);
        free(known);
    }
    return good ? json_incref(wanted) : NULL;
}

static json_t *list_webhooks(http_request *req, int64_t id, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_WEBHOOKS, sql_id(id), sql_id(page.after),
                             sql_int(page.limit)));
}

static json_t *present(http_request *req, int64_t id) {
    return list_first(req, list_webhooks(req, id, (db_page){.limit = id > 0}), "such webhook");
}

static bool add_webhook(http_request *req, bytes key, int64_t *id) {
    static const char *const FIELDS[] = {"url", "format", "events", "ladder", NULL};
    const char *url = NULL;
    const char *format = FORMATS[0];
    const char *slug = NULL;
    ladder_record ladder = {0};
    json_t *events =
        json_check_fields(req->json, FIELDS, &req->why) &&
                json_read_short_text(req->json, "url", MAX_URL_BYTES, &url, &req->why) &&
                check_url(url, &req->why) &&
                json_read_choice(req->json, "format", FORMATS, &format, &req->why) &&
                json_read_text(req->json, "ladder", &slug, &req->why) &&
                (slug == NULL || ladder_lock_named(req, slug, &ladder))
            ? read_events(req->json, &req->why)
            : NULL;
    char *site = request_site_url(req);
    bool good = events != NULL &&
                sql_take_int(SQL(req->db, &req->why, SQL_ADD_WEBHOOK, sql_text(url),
                                 sql_text(format), sql_json(events), sql_id(ladder.id),
                                 sql_bytes(key), sql_text(site), sql_int(MAX_WEBHOOKS)),
                             "id", id) &&
                (*id != 0 ||
                 FAIL(&req->why, FAILURE_CONFLICT, "a server may have %d webhooks", MAX_WEBHOOKS));
    free(site);
    return good;
}

static bool handle_add_webhook(http_request *req) {
    uint8_t key[KEY_BYTES];
    randombytes_buf(key, sizeof key);
    buffer secret = {0};
    buffer_printf(&secret, "whsec_");
    buffer_append_base64(&secret, (bytes){key, sizeof key});
    int64_t id = 0;
    bool good = add_webhook(req, (bytes){key, sizeof key}, &id) &&
                respond_with_secret(req, MHD_HTTP_CREATED, present(req, id),
                                    json_pack("{ss}", "secret", buffer_text(&secret)));
    buffer_free(&secret);
    return good;
}

static json_t *read_webhooks(http_request *req, db_page page) {
    return list_webhooks(req, 0, page);
}

static bool handle_list_webhooks(http_request *req) {
    return respond_list(req, read_webhooks, NULL);
}

/* The statement gives a row if the path's webhook exists. */
static bool act_on_webhook(http_request *req, const char *statement) {
    bool found = false;
    return sql_take_any(SQL(req->db, &req->why, statement, sql_int(req->ids[0])), &found) &&
           (found ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "there is no webhook %lld", (long long)req->ids[0]));
}

static bool handle_delete_webhook(http_request *req) {
    return act_on_webhook(req, SQL_DELETE_WEBHOOK) && respond_nothing(req);
}

static bool handle_test_webhook(http_request *req) {
    return act_on_webhook(req, SQL_ADD_PING) &&
           respond_json(req, MHD_HTTP_ACCEPTED, present(req, req->ids[0]));
}

static bool handle_retry_webhook(http_request *req) {
    return act_on_webhook(req, SQL_RETRY_DELIVERIES) &&
           respond_json(req, MHD_HTTP_ACCEPTED, present(req, req->ids[0]));
}

static json_t *read_deliveries(http_request *req, db_page page) {
    return act_on_webhook(req, SQL_FIND_WEBHOOK)
               ? sql_take_list(SQL(req->db, &req->why, SQL_LIST_DELIVERIES, sql_int(req->ids[0]),
                                   sql_id(page.after), sql_int(page.limit)))
               : NULL;
}

static bool handle_list_deliveries(http_request *req) {
    return respond_list(req, read_deliveries, NULL);
}

// clang-format off
const route WEBHOOK_ROUTES[] = {
    {"POST",   API_PREFIX "/webhooks",              handle_add_webhook,     ACTION_ADMINISTER,
     .body = BODY_JSON},
    {"GET",    API_PREFIX "/webhooks",              handle_list_webhooks,   ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {"DELETE", API_PREFIX "/webhooks/#",            handle_delete_webhook,  .action = ACTION_ADMINISTER},
    {"POST",   API_PREFIX "/webhooks/#/test",       handle_test_webhook,    .action = ACTION_ADMINISTER},
    {"POST",   API_PREFIX "/webhooks/#/retry",      handle_retry_webhook,   .action = ACTION_ADMINISTER},
    {"GET",    API_PREFIX "/webhooks/#/deliveries", handle_list_deliveries, ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {0},
};
// clang-format on
