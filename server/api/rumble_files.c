/* The routes from which a RoboRumble client downloads. */
#include "api/handlers.h"

#include <stdlib.h>
#include <string.h>

#include "api/rumble.h"
#include "base/text.h"

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_."

static bool consists_of(const char *text, const char *characters, size_t max_length) {
    size_t length = strlen(text);
    return length > 0 && length <= max_length && strspn(text, characters) == length;
}

bool rumble_is_plain(const char *name, const char *version) {
    return consists_of(name, WORD, PACKAGE_MAX_NAME_BYTES) &&
           consists_of(version, WORD "-", PACKAGE_MAX_VERSION_BYTES);
}

char *rumble_url(const exchange *call, const char *key) {
    const char *host = exchange_header(call, MHD_HTTP_HEADER_HOST);
    if (call->settings->public_url != NULL) {
        return text_format("%s/rumble/%s", call->settings->public_url, key);
    }
    bool is_sound = host != NULL && consists_of(host, WORD "-:[]", 300);
    return text_format("http://%s/rumble/%s", is_sound ? host : "localhost", key);
}

bool rumble_find_game(exchange *call, const char *game) {
    int64_t own_id = game == NULL ? call->key.ladder_id : 0;
    bool found = store_get_ladder(call->db, game, own_id, &call->ladder, &call->why);
    if (found ? call->ladder.root_id != call->key.ladder_id : call->why.kind == FAILURE_NOT_FOUND) {
        return FAIL(&call->why, FAILURE_NOT_FOUND, "this key serves no ladder called \"%.80s\"",
                    game == NULL ? "" : game);
    }
    return found;
}

void rumble_write_time(const json_t *timestamp, char out[RUMBLE_TIME_BYTES]) {
    const char *text =
        json_is_string(timestamp) ? json_string_value(timestamp) : "1970-01-01T00:00:00";
    snprintf(out, RUMBLE_TIME_BYTES, "%.10s %.8s", text, text + strlen("2030-01-31T"));
}

bool rumble_answer_text(exchange *call) {
    call->status = MHD_HTTP_OK;
    call->content_type = "text/plain; charset=utf-8";
    return true;
}

static void append_rating(buffer *out, const json_t *row) {
    char latest[RUMBLE_TIME_BYTES];
    rumble_write_time(json_field(row, "latest_at"), latest);
    buffer_printf(out, "%s_%s=%.2f,%lld,%s\n", json_text_at(row, "name"),
                  json_text_at(row, "version"), json_number_value(json_field(row, "aps")),
                  (long long)json_integer_at(row, "battles"), latest);
}

/* A game that we lack gets an empty file: an error would turn off the client's scheduling. */
bool handle_rumble_ratings(exchange *call) {
    if (!rumble_find_game(call, exchange_parameter(call, "game"))) {
        return call->why.kind == FAILURE_NOT_FOUND && rumble_answer_text(call);
    }
    json_t *rows = report_standings(standings_source(call), &call->why);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        /* A client plays first those that the file leaves out. */
        if (json_integer_at(row, "battles") > 0 &&
            rumble_is_plain(json_text_at(row, "name"), json_text_at(row, "version"))) {
            append_rating(&call->body, row);
        }
    }
    bool good = rows != NULL;
    json_decref(rows);
    return good && rumble_answer_text(call);
}

/* Bots whose jar we cannot give are listed too, or clients would ask to have them retired. */
bool handle_rumble_participants(exchange *call) {
    ladder_view *view = rumble_find_game(call, exchange_parameter(call, "game"))
                            ? view_open(call->settings->views, call->db, &call->ladder, &call->why)
                            : NULL;
    if (view == NULL) {
        return false;
    }
    const ladder_field *ladder = view_field(view);
    char *url = rumble_url(call, call->word);
    buffer_printf(&call->body, "<pre>\n");
    for (size_t i = 0; i < ladder->members.count; i++) {
        const field_member *bot = &ladder->members.items[i];
        if (bot->active && rumble_is_plain(bot->name, bot->version)) {
            buffer_printf(&call->body, "%s %s,%s/jars/%lld\n", bot->name, bot->version, url,
                          (long long)bot->bot_id);
        }
    }
    buffer_printf(&call->body, "</pre>\n");
    free(url);
    view_close(view);
    return rumble_answer_text(call);
}

bool handle_rumble_jar(exchange *call) {
    bool shares = false;
    return store_shares_file(call->db, call->key.ladder_id, call->ids[0], &shares, &call->why) &&
           (shares || FAIL(&call->why, FAILURE_NOT_FOUND, "this ladder shares no jar of bot %lld",
                           (long long)call->ids[0])) &&
           find_bot(call) && bots_answer_file(call);
}
