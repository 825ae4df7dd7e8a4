/* The routes that give the standings in the shapes of LiteRumble's JSON. */
#include "api/handlers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/rumble.h"
#include "base/text.h"
#include "store/ladder_entries.h"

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
static json_t *arrange(exchange *call, json_t *ours, const char *usual_order) {
    const char *order = exchange_parameter(call, "order");
    order = order == NULL ? usual_order : order;
    int direction = order[0] == '-' ? 1 : -1;
    int64_t limit = INT32_MAX;
    size_t count = json_array_size(ours);
    sortable *rows = memory_new(count, sizeof *rows);
    bool good = ours != NULL && exchange_read_integer(call, "limit", 0, INT32_MAX, &limit);
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(ours, i);
        rows[i].row = translate(row, json_text_at(row, "name"), json_text_at(row, "version"));
        rows[i].key = column_in(rows[i].row, order + (order[0] == '-'));
        rows[i].place = i;
    }
    good = good &&
           (count == 0 || rows[0].key != NULL ||
            REFUSE(call, MHD_HTTP_BAD_REQUEST, "order must name a column, not \"%.80s\"", order));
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

bool handle_rumble_rankings(exchange *call) {
    return rumble_find_game(call, exchange_parameter(call, "game")) &&
           exchange_answer_json(
               call, MHD_HTTP_OK,
               arrange(call, report_standings(standings_source(call), &call->why), "APS"));
}

bool handle_rumble_details(exchange *call) {
    const char *name = exchange_parameter(call, "name");
    const char *limit = exchange_parameter(call, "limit");
    if (!rumble_find_game(call, exchange_parameter(call, "game")) ||
        !store_find_entry(call->db, &call->ladder, (bot_mention){.label = name == NULL ? "" : name},
                          &call->ids[0], &call->why) ||
        !find_bot(call)) {
        return false;
    }
    const bot_record *bot = &call->bot.items[0];
    report_source source = standings_source(call);
    json_t *ours = report_standing(source, bot->id, &call->why);
    json_t *pairings =
        ours == NULL ? NULL : arrange(call, report_pairings(source, bot->id, &call->why), "-name");
    json_t *theirs = pairings == NULL ? NULL : translate(ours, bot->name, bot->version);
    if (theirs != NULL && (limit == NULL || !text_equal(limit, "0"))) {
        json_object_set(theirs, "pairingsList", pairings);
    }
    json_decref(pairings);
    json_decref(ours);
    return exchange_answer_json(call, MHD_HTTP_OK, theirs);
}
