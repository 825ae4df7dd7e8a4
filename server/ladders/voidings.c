#include "ladders/voidings.h"

#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladders.h"
#include "ladders/results.h"
#include "ladders/voidings.sql.h"

/* A result must meet all that are not zero. */
typedef struct {
    int64_t ladder_id; /* a root */
    int64_t match_id, key_id;
    bot_ref bot; /* a name alone stands for all of its versions */
    bool is_imported;
    const char *worker;     /* "HOST:PID", or a host for all of its workers */
    const char *client;     /* the release, as volunteers' clients gave it */
    int64_t from_ms, to_ms; /* when we recorded it; the end is not included */
} void_criteria;

static bool apply_to_ladder(database *transaction, int64_t id, int64_t ladder_id, int sign,
                            failure *why) {
    ladder_record ladder;
    return ladder_lock_for_change(transaction, NULL, ladder_id, &ladder, why) &&
           sql_done(SQL(transaction, why, SQL_COUNT_VOIDING, sql_int(id), sql_int(ladder_id),
                        sql_int(sign))) &&
           ladder_resum_pairings(transaction, &ladder, id, why);
}

/* Newest first; only that one if the id is not 0. */
static json_t *list_voidings(database *db, int64_t id, db_page page, failure *why) {
    return sql_take_list(
        SQL(db, why, SQL_LIST_VOIDINGS, sql_id(id), sql_id(page.after), sql_int(page.limit)));
}

/* The sign is +1 to take the voiding's results out, and -1 to put them back. */
static bool apply(database *transaction, int64_t id, int sign, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_LIST_LADDERS_OF_VOIDING, sql_int(id));
    bool good = true;
    for (sql_row row = {rows, 0}; good && row.index < sql_count(rows); row.index++) {
        good = apply_to_ladder(transaction, id, row_int64(row, "ladder_id"), sign, why);
    }
    return sql_done(rows) && good;
}

/* A voiding of no particular ladder locks them all, before it looks at any result. */
static bool lock_ladders(http_request *req, int64_t ladder_id) {
    return sql_done(SQL(req->db, &req->why, SQL_LOCK_LADDERS, sql_id(ladder_id)));
}

static bool answer_voiding(http_request *req, int status, int64_t id) {
    json_t *found = list_voidings(req->db, id, (db_page){.limit = id > 0}, &req->why);
    return respond_json(req, status, list_first(req, found, "voiding"));
}

static bool read_id(const json_t *body, const char *field, int64_t *id, failure *why) {
    return json_read_int64(body, field, id, why) &&
           (*id > 0 || json_field(body, field) == NULL ||
            json_refuse(field, "an id", json_field(body, field), why));
}

static bool read_ladder(http_request *req, int64_t *ladder_id) {
    ladder_record ladder;
    const char *slug = NULL;
    if (!json_read_text(req->json, "ladder", &slug, &req->why) || slug == NULL) {
        return json_field(req->json, "ladder") == NULL;
    }
    if (!ladder_lock_named(req, slug, &ladder)) {
        return false;
    }
    *ladder_id = ladder.id;
    return ladder.id == ladder.root_id ||
           FAIL(&req->why, FAILURE_INVALID, "%s is a weight class; its results are its parent's",
                slug);
}

static bool read_bot(http_request *req, bot_ref *ref) {
    const json_t *field = json_field(req->json, "bot");
    bot_record found;
    *ref = (bot_ref){json_integer_value(field), json_string_value(field)};
    return field == NULL || ref->label != NULL ||
           bot_resolve(req->db, &req->who, field, &found, &req->why);
}

static bool read_criteria(http_request *req, void_criteria *criteria) {
    const json_t *body = req->json;
    failure *why = &req->why;
    return read_ladder(req, &criteria->ladder_id) && read_bot(req, &criteria->bot) &&
           json_read_bool(body, "imported", &criteria->is_imported, why) &&
           (criteria->is_imported || json_field(body, "imported") == NULL ||
            FAIL(why, FAILURE_INVALID, "imported must be true, or be left out")) &&
           read_id(body, "match", &criteria->match_id, why) &&
           read_id(body, "key", &criteria->key_id, why) &&
           json_read_text(body, "worker", &criteria->worker, why) &&
           json_read_text(body, "client", &criteria->client, why) &&
           json_read_time(body, "from", &criteria->from_ms, why) &&
           json_read_time(body, "to", &criteria->to_ms, why) &&
           (criteria->match_id + criteria->key_id + criteria->from_ms + criteria->to_ms != 0 ||
            criteria->worker != NULL || criteria->client != NULL || criteria->is_imported ||
            json_field(body, "bot") != NULL ||
            FAIL(why, FAILURE_INVALID,
                 "say what to void: a match, bot, worker, key, client, from, to or imported"));
}

/*
 * Counts the results that meet the criteria; and unless it is a dry run, holds them in a voiding.
 */
static bool add_voiding(http_request *req, const void_criteria *of, const char *reason, bool is_dry,
                        int64_t *count, int64_t *id) {
    json_t *as_requested = json_copy(req->json);
    json_object_del(as_requested, "reason");
    json_object_del(as_requested, "dry_run");
    sql_rows *rows =
        SQL(req->db, &req->why, SQL_ADD_VOIDING, sql_id(of->ladder_id), sql_id(of->match_id),
            sql_id(of->key_id), sql_text(of->worker), sql_time(of->from_ms), sql_time(of->to_ms),
            sql_text(of->client), sql_json(as_requested), sql_text(reason),
            sql_int(req->who.account_id), sql_bool(is_dry), sql_id(of->bot.id),
            sql_text(of->bot.label), sql_bool(of->is_imported));
    *count = rows == NULL ? 0 : row_int64((sql_row){rows, 0}, "count");
    return sql_take_int(rows, "id", id);
}

static bool handle_add_voiding(http_request *req) {
    static const char *const FIELDS[] = {"ladder", "match", "bot", "imported", "worker",  "key",
                                         "client", "from",  "to",  "reason",   "dry_run", NULL};
    void_criteria criteria = {0};
    const char *reason = "";
    bool is_dry = false;
    int64_t count = 0;
    int64_t id = 0;
    if (!json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_short_text(req->json, "reason", 1000, &reason, &req->why) ||
        !json_read_bool(req->json, "dry_run", &is_dry, &req->why) ||
        !read_criteria(req, &criteria) || !(is_dry || lock_ladders(req, criteria.ladder_id)) ||
        !add_voiding(req, &criteria, reason, is_dry, &count, &id)) {
        return false;
    }
    if (is_dry) {
        return respond_json(req, MHD_HTTP_OK, json_pack("{sI}", "results", (json_int_t)count));
    }
    return (count > 0 ||
            FAIL(&req->why, FAILURE_INVALID, "no ladder has a result that meets all of that")) &&
           apply(req->db, id, +1, &req->why) && answer_voiding(req, MHD_HTTP_CREATED, id);
}

static json_t *read_voidings(http_request *req, db_page page) {
    return list_voidings(req->db, 0, page, &req->why);
}

static bool handle_list_voidings(http_request *req) {
    return respond_list(req, read_voidings, NULL);
}

/* It does nothing to one that is undone already. */
static bool handle_undo_voiding(http_request *req) {
    bool was_in_force = false;
    return lock_ladders(req, 0) &&
           sql_take_any(SQL(req->db, &req->why, SQL_UNDO_VOIDING, sql_int(req->ids[0])),
                        &was_in_force) &&
           (!was_in_force || apply(req->db, req->ids[0], -1, &req->why)) &&
           answer_voiding(req, MHD_HTTP_OK, req->ids[0]);
}

// clang-format off
const route VOIDING_ROUTES[] = {
    {"POST", API_PREFIX "/voidings",        handle_add_voiding,   ACTION_ADMINISTER,
     .body = BODY_JSON},
    {"GET",  API_PREFIX "/voidings",        handle_list_voidings, ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {"POST", API_PREFIX "/voidings/#/undo", handle_undo_voiding,  .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
