#include "rumble/downloads.h"

#include <stdlib.h>

#include "bots/routes.h"
#include "db/sql.h"
#include "ladders/ladder_copy.h"
#include "ladders/ladders.h"
#include "ladders/reports.h"
#include "rating/field.h"
#include "rumble/downloads.sql.h"
#include "rumble/keys.h"

static void append_rating(buffer *out, const json_t *row) {
    char latest[RUMBLE_TIME_BYTES];
    rumble_write_time(json_field(row, "latest_at"), latest);
    buffer_printf(out, "%s_%s=%.2f,%lld,%s\n", json_text_at(row, "name"),
                  json_text_at(row, "version"), json_number_value(json_field(row, "aps")),
                  (long long)json_integer_at(row, "battles"), latest);
}

/* A game that we lack gets an empty file: an error would turn off the client's scheduling. */
static bool handle_rumble_ratings(http_request *req) {
    ladder_record ladder;
    if (!rumble_get_game(req, request_parameter(req, "game"), &ladder)) {
        return req->why.kind == FAILURE_NOT_FOUND && rumble_answer_text(req);
    }
    json_t *rows = report_standings((report_source){req->db, &ladder}, &req->why);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        /* A client plays first those that the file leaves out. */
        if (json_integer_at(row, "battles") > 0 &&
            rumble_is_plain(json_text_at(row, "name"), json_text_at(row, "version"))) {
            append_rating(&req->body, row);
        }
    }
    bool good = rows != NULL;
    json_decref(rows);
    return good && rumble_answer_text(req);
}

/* Bots whose jar we cannot give are listed too, or clients would ask to have them retired. */
static bool handle_rumble_participants(http_request *req) {
    ladder_record ladder;
    ladder_copy *copy = rumble_get_game(req, request_parameter(req, "game"), &ladder)
                            ? ladder_copy_open(req->db, &ladder, &req->why)
                            : NULL;
    if (copy == NULL) {
        return false;
    }
    const ladder_field *field = ladder_copy_field(copy);
    char *url = rumble_url(req, req->word);
    buffer_printf(&req->body, "<pre>\n");
    for (size_t i = 0; i < field->members.count; i++) {
        const field_member *bot = &field->members.items[i];
        if (bot->active && rumble_is_plain(bot->name, bot->version)) {
            buffer_printf(&req->body, "%s %s,%s/jars/%lld\n", bot->name, bot->version, url,
                          (long long)bot->bot_id);
        }
    }
    buffer_printf(&req->body, "</pre>\n");
    free(url);
    ladder_copy_close(copy);
    return rumble_answer_text(req);
}

static bool handle_rumble_jar(http_request *req) {
    bot_record bot;
    bool is_shared = false;
    return sql_take_any(SQL(req->db, &req->why, SQL_IS_FILE_SHARED, sql_int(req->who.key_ladder_id),
                            sql_int(req->ids[0])),
                        &is_shared) &&
           (request_authorize(req, (policy_facts){.is_shared = is_shared}) ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "this ladder shares no jar of bot %lld",
                 (long long)req->ids[0])) &&
           bot_get(req->db, &req->who, (bot_ref){.id = req->ids[0]}, &bot, &req->why) &&
           bot_respond_with_file(req, &bot);
}

// clang-format off
const route RUMBLE_DOWNLOAD_ROUTES[] = {
    {"GET", "/rumble/*/RatingsFile",  handle_rumble_ratings,      ACTION_USE_KEY, .is_lenient = true},
    {"GET", "/rumble/*/Participants", handle_rumble_participants, ACTION_USE_KEY, .is_lenient = true},
    {"GET", "/rumble/*/jars/#",       handle_rumble_jar,   ACTION_KEY_READ_FILE, .is_lenient = true},
    {0},
};
// clang-format on
