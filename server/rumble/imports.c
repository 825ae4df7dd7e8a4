#include "rumble/imports.h"

#include <math.h>
#include <string.h>

#include "archive/literumble.h"
#include "bots/versions.h"
#include "db/sql.h"
#include "ladders/ladders.h"
#include "ladders/results.h"
#include "rumble/imports.sql.h"

typedef struct {
    http_request *req;
    ladder_record ladder;
    literumble_answer answer;
    bool adds_retired; /* the bots that are new to the ladder are no longer ranked at the source */
    int entered;
    json_t *skipped; /* {name, reason} each */
} ladder_import;

/* For jsonb_to_recordset(). A pairing's figures are from the subject's side. */
static json_t *row_json_of(const literumble_row *row, const competition_rules *terms) {
    double rounds = (double)row->battles * terms->settings.rounds;
    double firsts = round(rounds * row->survival / 100);
    /* This stands in for the rival's own figure, until its details come. */
    double rival_firsts = round((rounds - firsts) / (terms->entrants - 1));
    return json_pack("{ss ss sI sI sI sI sI so}", "name", row->name, "version", row->version,
                     "battles", (json_int_t)row->battles, "lead",
                     (json_int_t)round((row->share - 50) * LEAD_PER_POINT), "scatter",
                     (json_int_t)round(row->scatter * LEAD_PER_POINT * LEAD_PER_POINT), "firsts",
                     (json_int_t)firsts, "rival_firsts", (json_int_t)rival_firsts, "latest_at",
                     json_timestamp(row->latest_ms));
}

static json_t *rows_json(const ladder_import *self) {
    json_t *rows = json_array();
    for (size_t i = 0; i < self->answer.rows.count; i++) {
        json_array_append_new(rows, row_json_of(&self->answer.rows.items[i], &self->ladder.terms));
    }
    return rows;
}

static bool add_named_bot(ladder_import *self, sql_row row, int64_t *bot_id, failure *why) {
    fileless_bot named = {row_text(row, "name"), row_text(row, "version"),
                          .is_team = self->ladder.terms.team_size > 1, .privacy = PRIVACY_PUBLIC};
    return package_check_name(named.name, true, why) &&
           (strlen(named.version) <= PACKAGE_MAX_VERSION_BYTES ||
            FAIL(why, FAILURE_INVALID, "a version has at most %d bytes",
                 PACKAGE_MAX_VERSION_BYTES)) &&
           bot_add_fileless(self->req->db, &self->req->who, &named, bot_id, why);
}

/*
 * Rankings may list two versions of a bot, and then both are active. Details alone cannot tell
 * that, and no import puts an old version beside the one that its author has entered here.
 */
static bool enter(ladder_import *self, sql_row row, failure *why) {
    database *transaction = self->req->db;
    int64_t bot_id = row_int64(row, "id");
    bool is_outdated = false;
    bool good =
        (bot_id != 0 || add_named_bot(self, row, &bot_id, why)) &&
        (!row_bool(row, "is_native") ||
         FAIL(why, FAILURE_INVALID, "a Tank Royale bot here has that name and version")) &&
        ladder_check_not_banned(transaction, &self->ladder, bot_id, why) &&
        sql_take_any(SQL(transaction, why, SQL_FIND_RETIRING_CAUSE, sql_int(self->ladder.root_id),
                         sql_int(bot_id), sql_bool(self->answer.is_details)),
                     &is_outdated) &&
        (self->entered > 0 || ladder_fit_rules(transaction, &self->ladder, bot_id, why)) &&
        ladder_put_entry(transaction, &self->ladder, &(new_entry){.bot_id = bot_id}, why);
    self->entered += good;
    ladder_record root = self->ladder;
    root.id = row_bool(row, "is_active_on_root") ? root.id : root.root_id;
    return good && (!(is_outdated || self->adds_retired) ||
                    ladder_retire(transaction, &root, bot_id, false, why));
}

/* A ladder that is full fails the whole import, but one bot's own trouble only leaves it out. */
static bool skip(ladder_import *self, sql_row row, const failure *why) {
    if (why->kind != FAILURE_INVALID && why->code != CODE_BANNED &&
        why->code != CODE_VERSION_TAKEN) {
        return false;
    }
    json_array_append_new(self->skipped, json_pack("{so ss}", "name",
                                                   json_sprintf("%s %s", row_text(row, "name"),
                                                                row_text(row, "version")),
                                                   "reason", why->message));
    return true;
}

/* An entry that is there already stays as it is, so a bot that was retired here stays retired. */
static bool enter_newcomers(ladder_import *self, json_t *rows) {
    failure *why = &self->req->why;
    sql_rows *newcomers = SQL(self->req->db, why, SQL_LIST_NEWCOMERS, sql_int(self->ladder.id),
                              sql_int(self->ladder.root_id), sql_json(json_incref(rows)));
    bool good = true;
    for (sql_row row = {newcomers, 0}; good && row.index < sql_count(newcomers); row.index++) {
        good = enter(self, row, why) || skip(self, row, why);
    }
    return sql_done(newcomers) && good;
}

static bool check_rules(ladder_import *self) {
    return self->ladder.terms.settings.rules == RULES_CLASSIC ||
           FAIL(&self->req->why, FAILURE_CONFLICT,
                "LiteRumble's battles have classic rules, and %s does not", self->ladder.slug);
}

static json_t *import_rankings(ladder_import *self, json_t *rows) {
    http_request *req = self->req;
    return enter_newcomers(self, rows) && check_rules(self)
               ? sql_take_object(SQL(req->db, &req->why, SQL_REVIEW_RANKINGS,
                                     sql_int(self->ladder.id), sql_int(self->ladder.root_id),
                                     sql_json(json_incref(rows))))
               : NULL;
}

static json_t *put_pairings(ladder_import *self, int64_t bot_id, json_t *rows) {
    http_request *req = self->req;
    const literumble_row *subject = &self->answer.subject;
    bool good =
        sql_done(SQL(req->db, &req->why, SQL_DROP_VOIDED_IMPORTS, sql_int(self->ladder.root_id),
                     sql_int(bot_id), sql_json(json_incref(rows)))) &&
        sql_done(SQL(req->db, &req->why, SQL_NOTE_IMPORTED_BOT, sql_int(self->ladder.id),
                     sql_int(bot_id), sql_int(subject->battles), sql_time(subject->latest_ms)));
    json_t *changed = good ? sql_take_list(SQL(req->db, &req->why, SQL_PUT_IMPORTED_PAIRINGS,
                                               sql_int(self->ladder.root_id), sql_int(bot_id),
                                               sql_json(json_incref(rows))))
                           : NULL;
    good = changed != NULL && ladder_resum_pairs(req->db, &self->ladder, changed, &req->why);
    json_decref(changed);
    return good ? json_pack("{s[I] s[]}", "bot_ids", (json_int_t)bot_id, "wanted") : NULL;
}

static json_t *import_details(ladder_import *self, json_t *rows) {
    http_request *req = self->req;
    const literumble_row *subject = &self->answer.subject;
    json_t *everyone = json_pack("[{ss ss}]", "name", subject->name, "version", subject->version);
    json_array_extend(everyone, rows);
    int64_t bot_id = 0;
    bool good = enter_newcomers(self, everyone) && check_rules(self) &&
                sql_take_int(SQL(req->db, &req->why, SQL_FIND_SUBJECT, sql_int(self->ladder.id),
                                 sql_int(self->ladder.root_id), sql_text(subject->name),
                                 sql_text(subject->version)),
                             "id", &bot_id);
    json_decref(everyone);
    if (!good) {
        return NULL;
    }
    return bot_id == 0 ? json_pack("{s[] s[]}", "bot_ids", "wanted")
                       : put_pairings(self, bot_id, rows);
}

static bool handle_import(http_request *req) {
    ladder_import self = {.req = req, .skipped = json_array()};
    bool good = request_read_bool(req, "retired", &self.adds_retired) &&
                literumble_read(buffer_bytes(&req->content), &self.answer, &req->why) &&
                ladder_lock_for_change(req->db, req->word, 0, &self.ladder, &req->why);
    json_t *rows = good ? rows_json(&self) : NULL;
    json_t *report = NULL;
    if (good) {
        report =
            self.answer.is_details ? import_details(&self, rows) : import_rankings(&self, rows);
    }
    json_object_update_new(report,
                           json_pack("{si so}", "entered", self.entered, "skipped", self.skipped));
    json_decref(rows);
    literumble_free(&self.answer);
    return respond_json(req, MHD_HTTP_OK, report);
}

// clang-format off
const route IMPORT_ROUTES[] = {
    {"POST", API_PREFIX "/ladders/*/imports", handle_import, ACTION_ADMINISTER, .body = BODY_FILE,
     .parameters = {"retired"}},
    {0},
};
// clang-format on
