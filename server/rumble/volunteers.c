#include "rumble/volunteers.h"

#include <string.h>

#include "bots/versions.h"
#include "db/sql.h"
#include "ladders/ladders.h"
#include "rumble/volunteers.sql.h"

/* What decides whether a key may enter or retire the bot of some name and version. */
typedef struct {
    int64_t bot_id;    /* 0 if we have no such version */
    bool is_guarded;   /* the name is an author's, or the bot is private or no classic robot */
    bool is_too_large; /* for this weight class */
    bool failed_trial;
    bool has_entered, is_active;
    bool has_entered_root, is_active_on_root, entered_by_key;
    bool may_join; /* it is not retired, unless by a key and so long ago that all clients know */
} rumble_standing;

static bool look_up_competitor(database *db, const ladder_record *ladder, const char *name,
                               const char *version, rumble_standing *found, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_LOOK_UP_COMPETITOR, sql_int(ladder->id),
                         sql_int(ladder->root_id), sql_text(name), sql_text(version),
                         sql_id(ladder->terms.code_size_limit), sql_folded(name));
    sql_row row = {rows, 0};
    *found = (rumble_standing){.may_join = true};
    if (sql_count(rows) > 0) {
        *found = (rumble_standing){
            .bot_id = row_int64(row, "id"),
            .is_guarded = row_bool(row, "is_guarded"),
            .is_too_large = row_bool(row, "is_too_large"),
            .failed_trial = row_bool(row, "failed_trial"),
            .has_entered = row_bool(row, "has_entered"),
            .is_active = row_bool(row, "is_active"),
            .has_entered_root = row_bool(row, "has_entered_root"),
            .is_active_on_root = row_bool(row, "is_active_on_root"),
            .entered_by_key = row_bool(row, "entered_by_key"),
            .may_join = row_bool(row, "may_join"),
        };
    }
    return sql_done(rows);
}

/* Versions are free text, so "later" is a guess, which an admin's entry corrects. */
static bool supersedes(const char *version, const json_t *rivals) {
    bool does = true;
    for (size_t i = 0; i < json_array_size(rivals); i++) {
        const json_t *rival = json_array_get(rivals, i);
        does = does && json_is_true(json_field(rival, "entered_by_key")) &&
               strverscmp(version, json_text_at(rival, "version")) > 0;
    }
    return does;
}

/*
 * A key never makes a second version of a bot active. One that is new to the ladder replaces
 * earlier ones that keys brought in; any other is entered as retired, so that its results are kept.
 */
static bool enter(database *transaction, const ladder_record *ladder, competitor name,
                  const rumble_standing *found, failure *why) {
    new_entry entry = {found->bot_id, .by_key = true};
    if (found->is_active_on_root) {
        return ladder_put_entry(transaction, ladder, &entry, why);
    }
    json_t *rivals = ladder_list_other_versions(transaction, ladder, found->bot_id, why);
    if (rivals == NULL) {
        return false;
    }
    bool takes_the_place = json_array_size(rivals) == 0 ||
                           (!found->has_entered_root && supersedes(name.version, rivals));
    json_decref(rivals);
    if (takes_the_place) {
        return ladder_retire_other_versions(transaction, ladder, found->bot_id, true, why) &&
               ladder_put_entry(transaction, ladder, &entry, why);
    }
    ladder_record root = *ladder;
    root.id = root.root_id;
    return found->has_entered || (ladder_put_entry(transaction, ladder, &entry, why) &&
                                  ladder_retire(transaction, &root, found->bot_id, true, why));
}

static policy_facts facts_of(const rumble_standing *found) {
    return (policy_facts){.is_unclaimed = !found->is_guarded,
                          .entered_by_key = found->entered_by_key};
}

static bool check_may_enter(const caller *who, const ladder_record *ladder, competitor name,
                            const rumble_standing *found, failure *why) {
    const char *reason = NULL;
    if (found->is_too_large) {
        reason = "is too large for it";
    } else if (!policy_check(who, ACTION_KEY_ENTER_BOT, facts_of(found), why)) {
        reason = why->message;
    } else if (!found->may_join) {
        reason = "it has retired";
    } else if (found->failed_trial && !found->is_active_on_root) {
        reason = "it failed its trial";
    }
    return reason == NULL || FAIL(why, FAILURE_FORBIDDEN, "%s %s is not on %s, and %s", name.name,
                                  name.version, ladder->slug, reason);
}

/* A result for a bot that has retired is kept, but does not bring it back. */
static bool admit(database *transaction, const caller *who, const ladder_record *ladder,
                  competitor name, int64_t *bot_id, failure *why) {
    rumble_standing found;
    if (!look_up_competitor(transaction, ladder, name.name, name.version, &found, why)) {
        return false;
    }
    fileless_bot named = {name.name, name.version, .is_team = ladder->terms.team_size > 1,
                          .privacy = PRIVACY_PUBLIC};
    if (!found.is_active && !ladder_check_not_banned(transaction, ladder, found.bot_id, why)) {
        return false;
    }
    bool good = found.is_active || (found.has_entered && !found.may_join) ||
                (check_may_enter(who, ladder, name, &found, why) &&
                 (found.bot_id != 0 ||
                  bot_add_fileless(transaction, &FIRST_ADMIN, &named, &found.bot_id, why)) &&
                 enter(transaction, ladder, name, &found, why));
    *bot_id = found.bot_id;
    return good;
}

static bool lock_names(database *transaction, competitor one, competitor other, failure *why) {
    return sql_done(SQL(transaction, why, SQL_LOCK_NAMES, sql_text(one.name), sql_folded(one.name),
                        sql_text(other.name), sql_folded(other.name)));
}

bool volunteer_record(database *transaction, const caller *who, const ladder_record *ladder,
                      const competitor names[2], uploaded_result *upload, bool *is_new,
                      failure *why) {
    /* A new name is locked as it is made, so two ladders must make them in the same order. */
    int first = strcmp(names[0].name, names[1].name) > 0;
    return lock_names(transaction, names[0], names[1], why) &&
           admit(transaction, who, ladder, names[first], &upload->sides[first].bot_id, why) &&
           admit(transaction, who, ladder, names[!first], &upload->sides[!first].bot_id, why) &&
           ladder_add_uploaded_result(transaction, ladder, upload, is_new, why);
}

bool volunteer_retire(http_request *req, const ladder_record *ladder, competitor name) {
    rumble_standing found;
    return lock_names(req->db, name, name, &req->why) &&
           look_up_competitor(req->db, ladder, name.name, name.version, &found, &req->why) &&
           (found.has_entered ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "no such bot is on %s", ladder->slug)) &&
           (policy_allows(&req->who, ACTION_KEY_RETIRE_BOT, facts_of(&found)) ||
            FAIL(&req->why, FAILURE_FORBIDDEN, "only its owner can retire %s %s", name.name,
                 name.version)) &&
           ladder_retire(req->db, ladder, found.bot_id, true, &req->why);
}
