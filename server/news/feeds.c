#include "news/feeds.h"

#include <stdlib.h>

#include "base/text.h"
#include "base/xml.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladders.h"
#include "news/feeds.sql.h"
#include "news/wording.h"

enum { FEED_ENTRIES = 50 };

static void append_link(buffer *out, const char *relation, const char *site, const char *path) {
    buffer_printf(out, "<link rel=\"%s\" href=\"", relation);
    xml_append_text(out, site);
    xml_append_text(out, path);
    buffer_printf(out, "\"/>\n");
}

static void append_entry(buffer *out, const json_t *event, const char *site) {
    char *sentence = news_sentence(event);
    char *path = news_path(event);
    buffer_printf(out, "<entry>\n<id>urn:uuid:%s</id>\n<category term=\"%s\"/>\n",
                  json_text_at(event, "uuid"), json_text_at(event, "type"));
    xml_append_element(out, "title", sentence);
    xml_append_element(out, "updated", json_text_at(event, "timestamp"));
    append_link(out, "alternate", site, path);
    buffer_printf(out, "</entry>\n");
    free(path);
    free(sentence);
}

/* Releases both. `about` has the feed's uuid, its title, its page's path, and when it began. */
static bool answer_feed(http_request *req, json_t *about, json_t *events) {
    bool good = about != NULL && events != NULL;
    if (good) {
        char *site = request_site_url(req);
        buffer out = {0};
        buffer_printf(&out,
                      "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                      "<feed xmlns=\"http://www.w3.org/2005/Atom\">\n<id>urn:uuid:%s</id>\n"
                      "<author><name>Tankard</name></author>\n",
                      json_text_at(about, "uuid"));
        xml_append_element(&out, "title", json_text_at(about, "title"));
        const json_t *latest = json_array_size(events) > 0 ? json_array_get(events, 0) : about;
        xml_append_element(&out, "updated", json_text_at(latest, "timestamp"));
        append_link(&out, "self", site, req->path);
        append_link(&out, "alternate", site, json_text_at(about, "path"));
        for (size_t i = 0; i < json_array_size(events); i++) {
            append_entry(&out, json_array_get(events, i), site);
        }
        buffer_printf(&out, "</feed>\n");
        bytes content = buffer_bytes(&out);
        good = respond_if_held(req, &content, 1) ||
               respond_bytes(req, "application/atom+xml; charset=utf-8", content);
        buffer_free(&out);
        free(site);
    }
    json_decref(events);
    json_decref(about);
    return good;
}

static json_t *list_ladder_news(http_request *req, db_page page) {
    ladder_record ladder;
    return ladder_get_requested(req, &ladder)
               ? sql_take_list(SQL(req->db, &req->why, SQL_LIST_LADDER_NEWS, sql_int(ladder.id),
                                   sql_int(ladder.root_id), sql_id(page.after),
                                   sql_int(page.limit)))
               : NULL;
}

static json_t *read_news(http_request *req, db_page page) {
    json_t *events = list_ladder_news(req, page);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        char *sentence = news_sentence(event);
        json_object_set_new(event, "text", json_string(sentence));
        json_object_del(event, "uuid");
        free(sentence);
    }
    return events;
}

static bool handle_news(http_request *req) {
    return respond_list(req, read_news, NULL);
}

static bool handle_ladder_feed(http_request *req) {
    json_t *events = list_ladder_news(req, (db_page){.limit = FEED_ENTRIES});
    json_t *about = events == NULL
                        ? NULL
                        : list_first(req,
                                     sql_take_list(SQL(req->db, &req->why, SQL_DESCRIBE_LADDER_FEED,
                                                       sql_text(req->word))),
                                     "such ladder");
    return answer_feed(req, about, events);
}

static bool handle_bot_feed(http_request *req) {
    json_t *about = list_first(
        req, sql_take_list(SQL(req->db, &req->why, SQL_DESCRIBE_BOT_FEED, sql_int(req->ids[0]))),
        "such public bot");
    json_t *events = about == NULL
                         ? NULL
                         : sql_take_list(SQL(req->db, &req->why, SQL_LIST_BOT_NEWS,
                                             sql_int(req->ids[0]), sql_int(FEED_ENTRIES)));
    return answer_feed(req, about, events);
}

// clang-format off
const route FEED_ROUTES[] = {
    {"GET", API_PREFIX "/ladders/*/news",      handle_news, ACTION_READ, .parameters = {PAGE_PARAMETERS}},
    {"GET", API_PREFIX "/ladders/*/feed.atom", handle_ladder_feed, .action = ACTION_READ},
    {"GET", API_PREFIX "/bots/#/feed.atom",    handle_bot_feed,    .action = ACTION_READ},
    {0},
};
// clang-format on
