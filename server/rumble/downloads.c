#include "rumble/downloads.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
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

/* Their name for each measure, and ours. */
static const char *const MEASURES[][2] = {
    {"APS", "aps"}, {"APS_CI", "aps_ci"},     {"PWIN", "pwin"},     {"ANPP", "anpp"},
    {"NPP", "npp"}, {"survival", "survival"}, {"KNNPBI", "knnpbi"}, {"vote", "vote"},
};

static json_t *translate(const json_t *ours, const char *name, const char *version) {
    char latest[RUMBLE_TIME_BYTES];
    rumble_write_time(json_field(ours, "latest_at"), latest);
    char *label = text_label(name, version);
    json_t *theirs = json_pack("{ss ss}", "name", label, "flag", "NONE");
    free(label);
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++) {
        const json_t *value = json_object_get(ours, MEASURES[i][1]);
        if (value != NULL) {
            double number = json_is_null(value) ? -1 : round(json_number_value(value) * 100) / 100;
            json_object_set_new(theirs, MEASURES[i][0], json_real(number));
        }
    }
    json_object_update_new(theirs,
                           json_pack("{sO* sO ss}", "pairings", json_field(ours, "pairings"),
                                     "battles", json_field(ours, "battles"), "latest", latest));
    return theirs;
}

typedef struct {
    json_t *row;
    const json_t *key;
    size_t place; /* in the standings */
} sortable;

static int compare_rows(const void *left, const void *right, void *direction) {
    const sortable *a = left;
    const sortable *b = right;
    int by_text =
        json_is_string(a->key) ? strcmp(json_string_value(a->key), json_string_value(b->key)) : 0;
    double order = by_text + json_number_value(a->key) - json_number_value(b->key);
    if (order == 0) {
        return a->place < b->place ? -1 : 1;
    }
    return order > 0 ? *(int *)direction : -*(int *)direction;
}

/* A column's heading on LiteRumble's pages is its field in another case, but for these two. */
static const json_t *column_in(json_t *row, const char *heading) {
    heading = strcasecmp(heading, "Competitor") == 0 ? "name" : heading;
    heading = strcasecmp(heading, "Latest Battle") == 0 ? "latest" : heading;
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(row, field, value) {
        if (strcasecmp(field, heading) == 0) {
            return value;
        }
    }
    return NULL;
}

/* Releases our rows. The order is descending unless it starts with a dash. */
static json_t *arrange(http_request *req, json_t *ours, const char *usual_order) {
    const char *order = request_parameter(req, "order");
    order = order == NULL ? usual_order : order;
    int direction = order[0] == '-' ? 1 : -1;
    int64_t limit = INT32_MAX;
    size_t count = json_array_size(ours);
    sortable *rows = memory_new(count, sizeof *rows);
    bool good = ours != NULL && request_read_integer(req, "limit", 0, INT32_MAX, &limit);
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(ours, i);
        rows[i].row = translate(row, json_text_at(row, "name"), json_text_at(row, "version"));
        rows[i].key = column_in(rows[i].row, order + (order[0] == '-'));
        rows[i].place = i;
    }
    good = good &&
           (count == 0 || rows[0].key != NULL ||
            FAIL_AS(&req->why, CODE_MALFORMED, "order must name a column, not \"%.80s\"", order));
    qsort_r(rows, count, sizeof *rows, compare_rows, &direction);
    json_t *theirs = good ? json_array() : NULL;
    for (size_t i = 0; i < count; i++) {
        json_object_set_new(rows[i].row, "rank", json_integer((json_int_t)i + 1));
        json_array_append_new((int64_t)i < limit ? theirs : NULL, rows[i].row);
    }
    free(rows);
    json_decref(ours);
    return theirs;
}

static bool handle_rumble_rankings(http_request *req) {
    ladder_record ladder;
    return rumble_get_game(req, request_parameter(req, "game"), &ladder) &&
           respond_json(
               req, MHD_HTTP_OK,
               arrange(req, report_standings((report_source){req->db, &ladder}, &req->why), "APS"));
}

static bool handle_rumble_details(http_request *req) {
    ladder_record ladder;
    bot_record bot;
    int64_t bot_id = 0;
    const char *name = request_parameter(req, "name");
    const char *limit = request_parameter(req, "limit");
    if (!rumble_get_game(req, request_parameter(req, "game"), &ladder) ||
        !ladder_find_entry(req->db, &ladder, (bot_ref){.label = name == NULL ? "" : name}, &bot_id,
                           &req->why) ||
        !bot_get(req->db, &req->who, (bot_ref){.id = bot_id}, &bot, &req->why)) {
        return false;
    }

    report_source source = (report_source){req->db, &ladder};
    json_t *ours = report_standing(source, bot.id, &req->why);
    json_t *pairings =
        ours == NULL ? NULL : arrange(req, report_pairings(source, bot.id, &req->why), "-name");
    json_t *theirs = pairings == NULL ? NULL : translate(ours, bot.name, bot.version);
    if (theirs != NULL && (limit == NULL || !text_equal(limit, "0"))) {
        json_object_set(theirs, "pairingsList", pairings);
    }
    json_decref(pairings);
    json_decref(ours);
    return respond_json(req, MHD_HTTP_OK, theirs);
}

// clang-format off
const route RUMBLE_DOWNLOAD_ROUTES[] = {
    {"GET", "/rumble/*/RatingsFile",  handle_rumble_ratings,      ACTION_USE_KEY, .is_lenient = true},
    {"GET", "/rumble/*/Participants", handle_rumble_participants, ACTION_USE_KEY, .is_lenient = true},
    {"GET", "/rumble/*/Rankings",     handle_rumble_rankings,     ACTION_USE_KEY, .is_lenient = true},
    {"GET", "/rumble/*/BotDetails",   handle_rumble_details,      ACTION_USE_KEY, .is_lenient = true},
    {"GET", "/rumble/*/jars/#",       handle_rumble_jar,   ACTION_KEY_READ_FILE, .is_lenient = true},
    {0},
};
// clang-format on
