#include "ladders/ladders.h"

#include <stdio.h>

#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladders.sql.h"
#include "ladders/reports.h"
#include "matches/matches.h"
#include "rating/field.h"

static bool read_ladder(sql_row row, ladder_record *ladder, failure *why) {
    *ladder = (ladder_record){
        .id = row_int64(row, "id"),
        .root_id = row_int64(row, "root_id"),
        .is_chart_due = row_bool(row, "is_chart_due"),
        .target = {row_int(row, "target_battles"), row_real(row, "target_ci")},
        .paused = row_bool(row, "paused"),
        .open = row_bool(row, "open"),
        .shares_files = row_bool(row, "shares_files"),
        .has_memory = row_bool(row, "memory"),
        .fed_by = row_int64(row, "fed_by"),
        .revision = row_int64(row, "revision"),
        .rebuilt_revision = row_int64(row, "rebuilt_revision"),
    };
    snprintf(ladder->slug, sizeof ladder->slug, "%s", row_text(row, "slug"));
    snprintf(ladder->min_client, sizeof ladder->min_client, "%s", row_text(row, "min_client"));
    return competition_rules_restore(row_json(row, "contest"), &ladder->terms, why);
}

bool ladder_get(database *db, const char *slug, int64_t id, ladder_record *found, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_GET_LADDER, sql_text(slug), sql_id(id));
    bool good = rows != NULL &&
                (sql_count(rows) > 0 || FAIL(why, FAILURE_NOT_FOUND, "there is no ladder \"%.80s\"",
                                             slug == NULL ? "" : slug)) &&
                read_ladder((sql_row){rows, 0}, found, why);
    sql_free(rows);
    return good;
}

static bool lock_by(database *transaction, const char *statement, const char *slug, int64_t id,
                    ladder_record *found, failure *why) {
    int64_t locked_id = 0;
    return sql_take_int(SQL(transaction, why, statement, sql_text(slug), sql_id(id)), "id",
                        &locked_id) &&
           (locked_id != 0 || FAIL(why, FAILURE_NOT_FOUND, "there is no ladder \"%.80s\"",
                                   slug == NULL ? "" : slug)) &&
           ladder_get(transaction, NULL, locked_id, found, why);
}

bool ladder_lock(database *transaction, const char *slug, int64_t id, ladder_record *found,
                 failure *why) {
    return lock_by(transaction, SQL_LOCK_LADDER, slug, id, found, why);
}

bool ladder_lock_for_change(database *transaction, const char *slug, int64_t id,
                            ladder_record *found, failure *why) {
    return lock_by(transaction, SQL_REVISE_LADDER, slug, id, found, why);
}

bool ladder_get_requested(http_request *req, ladder_record *found) {
    return ladder_get(req->db, req->word, 0, found, &req->why);
}

bool ladder_lock_requested(http_request *req, ladder_record *found) {
    return ladder_lock(req->db, req->word, 0, found, &req->why);
}

bool ladder_lock_named(http_request *req, const char *slug, ladder_record *found) {
    bool locked = ladder_lock(req->db, slug, 0, found, &req->why);
    if (!locked) {
        failure_blame_input(&req->why);
    }
    return locked;
}

static bool check_room(database *transaction, const ladder_record *ladder, failure *why) {
    int64_t count = 0;
    return sql_take_int(SQL(transaction, why, SQL_COUNT_ACTIVE, sql_int(ladder->root_id)), "count",
                        &count) &&
           (count <= FIELD_MAX_ACTIVE ||
            FAIL(why, FAILURE_CONFLICT, "a ladder has room for %d active bots", FIELD_MAX_ACTIVE));
}

bool ladder_check_not_banned(database *db, const ladder_record *ladder, int64_t bot_id,
                             failure *why) {
    sql_rows *rows = SQL(db, why, SQL_FIND_BAN, sql_int(ladder->root_id), sql_int(bot_id));
    sql_row ban = {rows, 0};
    bool is_free = sql_count(rows) == 0 ||
                   FAIL_AS(why, CODE_BANNED, "%s is banned from %s: %s", row_text(ban, "label"),
                           ladder->slug, row_text(ban, "reason"));
    return sql_done(rows) && is_free;
}

bool ladder_put_entry(database *transaction, const ladder_record *ladder, const new_entry *entry,
                      failure *why) {
    bool is_new = false;
    return ladder_check_not_banned(transaction, ladder, entry->bot_id, why) &&
           sql_take_any(SQL(transaction, why, SQL_PUT_ENTRY, sql_int(ladder->id),
                            sql_int(ladder->root_id), sql_int(entry->bot_id),
                            sql_int(ladder->revision), sql_bool(entry->shares_file),
                            sql_bool(entry->by_key), sql_bool(entry->on_trial)),
                        &is_new) &&
           (!is_new || sql_done(SQL(transaction, why, SQL_REVISE_PAIRINGS, sql_int(ladder->root_id),
                                    sql_int(entry->bot_id), sql_int(ladder->revision)))) &&
           sql_done(SQL(transaction, why, SQL_WAKE_LADDER, sql_int(ladder->root_id))) &&
           check_room(transaction, ladder, why);
}

bool ladder_retire(database *transaction, const ladder_record *ladder, int64_t bot_id, bool by_key,
                   failure *why) {
    return sql_done(SQL(transaction, why, SQL_RETIRE, sql_int(ladder->id), sql_int(bot_id),
                        sql_int(ladder->revision), sql_bool(by_key)));
}

json_t *ladder_list_other_versions(database *db, const ladder_record *ladder, int64_t bot_id,
                                   failure *why) {
    return sql_take_list(
        SQL(db, why, SQL_LIST_OTHER_VERSIONS, sql_int(ladder->root_id), sql_int(bot_id)));
}

bool ladder_retire_other_versions(database *transaction, const ladder_record *ladder,
                                  int64_t bot_id, bool by_key, failure *why) {
    return sql_done(SQL(transaction, why, SQL_RETIRE_OTHER_VERSIONS, sql_int(ladder->root_id),
                        sql_int(bot_id), sql_int(ladder->revision), sql_bool(by_key)));
}

/* A root's entry on trial whose trial has ended, as {bot_id, failed}; or JSON's null. */
static json_t *find_tried_entry(database *db, const ladder_record *root, failure *why) {
    return sql_take_object(SQL(db, why, SQL_FIND_TRIED_ENTRY, sql_int(root->id)));
}

/* Ends an entry's time on trial. */
static bool confirm_entry(database *transaction, const ladder_record *root, int64_t bot_id,
                          failure *why) {
    return sql_done(SQL(transaction, why, SQL_CONFIRM_ENTRY, sql_int(root->id), sql_int(bot_id)));
}

bool ladder_find_entry(database *db, const ladder_record *ladder, bot_ref bot, int64_t *bot_id,
                       failure *why) {
    sql_rows *rows =
        SQL(db, why, SQL_FIND_ENTRY, sql_int(ladder->id), sql_id(bot.id), sql_text(bot.label));
    if (!sql_take_int(rows, "bot_id", bot_id) || *bot_id != 0) {
        return *bot_id != 0;
    }
    return bot.label == NULL ? FAIL(why, FAILURE_NOT_FOUND, "bot %lld has not entered %s",
                                    (long long)bot.id, ladder->slug)
                             : FAIL(why, FAILURE_NOT_FOUND, "\"%.200s\" has not entered %s",
                                    bot.label, ladder->slug);
}

bool ladder_fit_rules(database *transaction, ladder_record *ladder, int64_t newcomer_id,
                      failure *why) {
    bool has_changed = false;
    return sql_take_any(
               SQL(transaction, why, SQL_FIT_RULES, sql_int(ladder->root_id), sql_int(newcomer_id)),
               &has_changed) &&
           (!has_changed ||
            (matches_cancel(transaction, &(match_selection){.ladder_id = ladder->root_id}, why) &&
             ladder_get(transaction, NULL, ladder->id, ladder, why)));
}

/* Only an admin may have two versions of a bot active. */
static bool check_may_keep_others(database *transaction, const ladder_record *ladder,
                                  const entry_request *entry, failure *why) {
    json_t *others = ladder_list_other_versions(transaction, ladder, entry->bot.id, why);
    bool good =
        others != NULL &&
        (json_array_size(others) == 0 || policy_allows(&entry->who, ACTION_ADMINISTER, NO_FACTS) ||
         FAIL(why, FAILURE_CONFLICT, "another version of %s is active, and would retire",
              entry->bot.name));
    json_decref(others);
    return good;
}

/* An import of an old list must not put a version back beside the one that its author entered. */
static bool check_not_outdated(database *transaction, const ladder_record *ladder,
                               const bot_record *bot, failure *why) {
    sql_rows *rows = SQL(transaction, why, SQL_FIND_AUTHORS_SUCCESSOR, sql_int(ladder->root_id),
                         sql_int(bot->id));
    bool is_current =
        sql_count(rows) == 0 ||
        FAIL(why, FAILURE_CONFLICT, "the author of %s has replaced version %s with %s", bot->name,
             bot->version, row_text((sql_row){rows, 0}, "version"));
    return sql_done(rows) && is_current;
}

bool ladder_enter(database *transaction, ladder_record *ladder, const entry_request *entry,
                  bool replace, failure *why) {
    const bot_record *bot = &entry->bot;
    if (!ladder_fit_rules(transaction, ladder, bot->id, why) ||
        !entry_admit(transaction, entry, &ladder->terms, why)) {
        return false;
    }
    /* An author agrees only by entering in person, and only to what the ladder says by then. */
    bool shares_file =
        bot->owner_is_admin || (entry->who.account_id == bot->owner_id && ladder->shares_files);
    return (replace ? ladder_retire_other_versions(transaction, ladder, bot->id, false, why)
                    : check_may_keep_others(transaction, ladder, entry, why) &&
                          check_not_outdated(transaction, ladder, bot, why)) &&
           ladder_put_entry(
               transaction, ladder,
               &(new_entry){bot->id, shares_file, .on_trial = entry_is_on_trial(entry)}, why);
}

/* It retires, and what it replaced comes back. */
static bool undo_entry(database *transaction, const ladder_record *root, int64_t bot_id,
                       failure *why) {
    return sql_done(SQL(transaction, why, SQL_REINSTATE_REPLACED, sql_int(root->id),
                        sql_int(bot_id), sql_int(root->revision))) &&
           ladder_retire(transaction, root, bot_id, false, why) &&
           confirm_entry(transaction, root, bot_id, why);
}

/* It looks again under the lock, since the entry may have been forced meanwhile. */
static bool apply_one_trial(database *db, ladder_record *root, failure *why) {
    database *transaction = db_begin(db, why);
    json_t *tried =
        transaction != NULL && ladder_lock_for_change(transaction, NULL, root->id, root, why)
            ? find_tried_entry(transaction, root, why)
            : NULL;
    int64_t bot_id = json_integer_at(tried, "bot_id");
    bool good = tried != NULL && (json_is_true(json_field(tried, "failed"))
                                      ? undo_entry(transaction, root, bot_id, why)
                                      : confirm_entry(transaction, root, bot_id, why));
    json_decref(tried);
    return db_end(transaction, good, why);
}

bool ladder_apply_trials(database *db, ladder_record *root, failure *why) {
    json_t *tried = find_tried_entry(db, root, why);
    while (json_is_object(tried)) {
        json_decref(tried);
        tried = apply_one_trial(db, root, why) ? find_tried_entry(db, root, why) : NULL;
    }
    return tried != NULL;
}

/* Members that are zero do not filter. */
typedef struct {
    int64_t bot_id;
    const char *state; /* "active" or "retired" */
    const char *owner;
} entry_filter;

/* The bot with the highest id first. */
static json_t *list_entries(database *db, const ladder_record *ladder, const entry_filter *filter,
                            db_page page, failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_ENTRIES, sql_int(ladder->id),
                             sql_bool(ladder->shares_files), sql_id(filter->bot_id),
                             sql_text(filter->state), sql_text(filter->owner), sql_id(page.after),
                             sql_int(page.limit), sql_int(ladder->root_id)));
}

/* A new reference, or NULL. */
static json_t *present_entry(http_request *req, const ladder_record *ladder, int64_t bot_id) {
    entry_filter filter = {.bot_id = bot_id};
    return list_first(
        req, list_entries(req->db, ladder, &filter, (db_page){.limit = bot_id > 0}, &req->why),
        "entry");
}

static bool handle_enter_ladder(http_request *req) {
    static const char *const FIELDS[] = {ENTRY_FIELDS, "replace", NULL};
    ladder_record ladder;
    entry_request entry;
    bool replace = true;
    if (!ladder_lock_for_change(req->db, req->word, 0, &ladder, &req->why) ||
        !json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_bool(req->json, "replace", &replace, &req->why) ||
        !entry_request_read(req, (policy_facts){.is_open = ladder.open}, &entry) ||
        !ladder_enter(req->db, &ladder, &entry, replace, &req->why)) {
        return false;
    }
    json_t *answer = present_entry(req, &ladder, entry.bot.id);
    if (json_is_true(json_field(answer, "shares_file"))) {
        json_object_set_new(
            answer, "notice",
            json_string("Volunteers fight this ladder's battles too, so whoever holds "
                        "one of its keys can download this jar while it is entered."));
    }
    req->location =
        text_format(API_PREFIX "/ladders/%s/entries/%lld", ladder.slug, (long long)entry.bot.id);
    return respond_json(req, MHD_HTTP_CREATED, answer);
}

static json_t *read_entries(http_request *req, db_page page) {
    ladder_record ladder;
    if (!ladder_get_requested(req, &ladder)) {
        return NULL;
    }
    entry_filter filter = {.state = request_parameter(req, "state"),
                           .owner = request_parameter(req, "owner")};
    bool is_known = filter.state == NULL || text_equal(filter.state, "active") ||
                    text_equal(filter.state, "retired") ||
                    FAIL_AS(&req->why, CODE_MALFORMED,
                            "state must be active or retired, not \"%.80s\"", filter.state);
    return is_known ? list_entries(req->db, &ladder, &filter, page, &req->why) : NULL;
}

static bool handle_list_entries(http_request *req) {
    static const char *const COLUMNS[] = {"bot_id", "name",       "version",    "owner",
                                          "state",  "entered_at", "retired_at", NULL};
    return respond_list(req, read_entries, COLUMNS);
}

static bool handle_get_entry(http_request *req) {
    ladder_record ladder;
    json_t *entry =
        ladder_get_requested(req, &ladder) ? present_entry(req, &ladder, req->ids[0]) : NULL;
    json_t *measures =
        entry == NULL ? NULL
                      : report_standing((report_source){req->db, &ladder}, req->ids[0], &req->why);
    if (measures == NULL) {
        json_decref(entry);
        return false;
    }
    json_object_set_new(entry, "standing", measures);
    return respond_json(req, MHD_HTTP_OK, entry);
}

static bool handle_retire_entry(http_request *req) {
    ladder_record ladder;
    bot_record bot;
    int64_t entered_id = 0;
    return ladder_lock_for_change(req->db, req->word, 0, &ladder, &req->why) &&
           bot_lock_and_authorize(req, &bot) &&
           ladder_find_entry(req->db, &ladder, (bot_ref){.id = bot.id}, &entered_id, &req->why) &&
           ladder_retire(req->db, &ladder, entered_id, false, &req->why) && respond_nothing(req);
}

// clang-format off
const route LADDER_ENTRY_ROUTES[] = {
    {"POST",   API_PREFIX "/ladders/*/entries",   handle_enter_ladder, ACTION_ENTER_BOT,
     .body = BODY_JSON},
    {"GET",    API_PREFIX "/ladders/*/entries",   handle_list_entries, ACTION_READ,
     .parameters = {"state", "owner", TABLE_PARAMETERS}},
    {"GET",    API_PREFIX "/ladders/*/entries/#", handle_get_entry,    .action = ACTION_READ},
    {"DELETE", API_PREFIX "/ladders/*/entries/#", handle_retire_entry, .action = ACTION_CHANGE_BOT},
    {0},
};
// clang-format on
