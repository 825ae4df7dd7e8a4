#include "rumble/literumble.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ladders/ladders.h"
#include "ladders/reports.h"
#include "rumble/keys.h"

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

static bool answer_rankings(http_request *req, const ladder_record *ladder) {
    json_t *ours = report_standings((report_source){req->db, ladder}, &req->why);
    return respond_json(req, MHD_HTTP_OK, arrange(req, ours, "APS"));
}

static bool find_named(http_request *req, const ladder_record *ladder, const char *parameter,
                       int64_t *bot_id) {
    const char *name = request_parameter(req, parameter);
    return ladder_find_entry(req->db, ladder, (bot_ref){.label = name == NULL ? "" : name}, bot_id,
                             &req->why);
}

static bool answer_details(http_request *req, const ladder_record *ladder) {
    bot_record bot;
    int64_t bot_id = 0;
    const char *limit = request_parameter(req, "limit");
    if (!find_named(req, ladder, "name", &bot_id) ||
        !bot_get(req->db, &req->who, (bot_ref){.id = bot_id}, &bot, &req->why)) {
        return false;
    }

    report_source source = (report_source){req->db, ladder};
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

static bool handle_key_rankings(http_request *req) {
    ladder_record ladder;
    return rumble_get_game(req, request_parameter(req, "game"), &ladder) &&
           answer_rankings(req, &ladder);
}

static bool handle_key_details(http_request *req) {
    ladder_record ladder;
    return rumble_get_game(req, request_parameter(req, "game"), &ladder) &&
           answer_details(req, &ladder);
}

/* Without a game, LiteRumble shows the melee. */
static bool get_linked_ladder(http_request *req, ladder_record *ladder) {
    const char *game = request_parameter(req, "game");
    return ladder_get(req->db, game == NULL ? "meleerumble" : game, 0, ladder, &req->why);
}

static bool wants_json(const http_request *req) {
    const char *api = request_parameter(req, "api");
    return api != NULL && api[0] != '\0';
}

/* Takes over the path. */
static bool redirect(http_request *req, char *path) {
    req->status = MHD_HTTP_FOUND;
    req->location = path;
    return true;
}

static bool handle_rankings_link(http_request *req) {
    ladder_record ladder;
    return get_linked_ladder(req, &ladder) &&
           (wants_json(req) ? answer_rankings(req, &ladder)
                            : redirect(req, text_format("/ladders/%s", ladder.slug)));
}

static bool handle_details_link(http_request *req) {
    ladder_record ladder;
    int64_t bot_id = 0;
    if (!get_linked_ladder(req, &ladder)) {
        return false;
    }
    return wants_json(req) ? answer_details(req, &ladder)
                           : find_named(req, &ladder, "name", &bot_id) &&
                                 redirect(req, text_format("/ladders/%s/bots/%lld", ladder.slug,
                                                           (long long)bot_id));
}

/* LiteRumble has no JSON for this one. */
static bool handle_compare_link(http_request *req) {
    ladder_record ladder;
    int64_t bot_id = 0;
    int64_t rival_id = 0;
    return get_linked_ladder(req, &ladder) && find_named(req, &ladder, "bota", &bot_id) &&
           find_named(req, &ladder, "botb", &rival_id) &&
           redirect(req, text_format("/ladders/%s/bots/%lld?rival=%lld", ladder.slug,
                                     (long long)bot_id, (long long)rival_id));
}

// clang-format off
const route LITERUMBLE_KEY_ROUTES[] = {
    {"GET", "/rumble/*/Rankings",   handle_key_rankings, ACTION_USE_KEY, .is_lenient = true},
    {"GET", "/rumble/*/BotDetails", handle_key_details,  ACTION_USE_KEY, .is_lenient = true},
    {0},
};

const route LITERUMBLE_LINK_ROUTES[] = {
    {"GET", "/Rankings",   handle_rankings_link, ACTION_READ, .is_lenient = true},
    {"GET", "/BotDetails", handle_details_link,  ACTION_READ, .is_lenient = true},
    {"GET", "/BotCompare", handle_compare_link,  ACTION_READ, .is_lenient = true},
    {0},
};
// clang-format on
