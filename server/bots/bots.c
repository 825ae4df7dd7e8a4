#include "bots/bots.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bots/bots.sql.h"
#include "db/sql.h"
#include "policy/visibility.h"

bot_ref bot_ref_parse(const char *text) {
    int64_t id = 0;
    bool is_id = text != NULL && text_to_integer(text, &id) && id > 0;
    return is_id ? (bot_ref){.id = id} : (bot_ref){.label = text};
}

bool bot_check_playable(const bot_record *bot, failure *why) {
    return bot->origin != ORIGIN_NAMED ||
           FAIL(why, FAILURE_INVALID, "%s %s is only a name here; its jar was never uploaded",
                bot->name, bot->version);
}

static void read_bot(sql_row row, bot_record *bot) {
    *bot = (bot_record){
        .id = row_int64(row, "id"),
        .origin = bot_origin_named(row_text(row, "kind")),
        .team = row_bool(row, "team"),
        .member_count = row_int(row, "member_count"),
        .code_size = row_int(row, "code_size"),
        .owner_id = row_int64(row, "owner_id"),
        .holder_id = row_int64(row, "holder_id"),
        .owner_is_admin = row_bool(row, "owner_is_admin"),
        .privacy = {row_bool(row, "private"), row_bool(row, "public_file"),
                    row_bool(row, "public_logs")},
        .trial = {.match_id = row_int64(row, "trial_id"),
                  .is_pending = row_bool(row, "trial_is_pending")},
    };
    snprintf(bot->name, sizeof bot->name, "%s", row_text(row, "name"));
    snprintf(bot->version, sizeof bot->version, "%s", row_text(row, "version"));
    snprintf(bot->trial.failure, sizeof bot->trial.failure, "%s", row_text(row, "trial_failure"));
}

static bool no_such_bot(bot_ref ref, failure *why) {
    return ref.label == NULL
               ? FAIL(why, FAILURE_NOT_FOUND, "there is no bot %lld", (long long)ref.id)
               : FAIL(why, FAILURE_NOT_FOUND, "there is no bot \"%.200s\"; upload it first",
                      ref.label);
}

bool bot_get(database *db, const caller *reader, bot_ref ref, bot_record *bot, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_GET_BOT, sql_reader(reader), sql_int(reader->account_id),
                         sql_id(ref.id), sql_text(ref.label));
    bool found = sql_count(rows) > 0;
    bool is_clear = found && row_bool((sql_row){rows, 0}, "is_clear");
    if (found) {
        read_bot((sql_row){rows, 0}, bot);
    }
    return sql_done(rows) && (found || no_such_bot(ref, why)) &&
           (is_clear || FAIL(why, FAILURE_INVALID,
                             "several accounts have a private \"%.200s\"; write OWNER/%.200s",
                             ref.label, ref.label));
}

bool bot_lock(database *transaction, const caller *reader, int64_t id, bot_record *bot,
              failure *why) {
    return sql_done(SQL(transaction, why, SQL_LOCK_NAME, sql_int(id))) &&
           bot_get(transaction, reader, (bot_ref){.id = id}, bot, why);
}

/* Suggests a bot whose name holds the first word, which catches most slips of case or version. */
static void suggest_similar(database *db, const caller *reader, const char *label, failure *why) {
    char *word = text_format("%.*s", (int)strcspn(label, " "), label);
    failure ignored;
    sql_rows *rows = word[0] == '\0' ? NULL
                                     : SQL(db, &ignored, SQL_FIND_SIMILAR_BOT, sql_reader(reader),
                                           sql_folded(word));
    if (sql_count(rows) > 0) {
        char *other = text_label(row_text((sql_row){rows, 0}, "name"),
                                 row_text((sql_row){rows, 0}, "version"));
        failure_set(why, FAILURE_INVALID, "there is no bot \"%.200s\"; did you mean \"%s\"?", label,
                    other);
        free(other);
    }
    sql_free(rows);
    free(word);
}

bool bot_resolve(database *db, const caller *reader, const json_t *field, bot_record *bot,
                 failure *why) {
    bot_ref ref = {json_integer_value(field), json_string_value(field)};
    if (field == NULL) {
        return FAIL(why, FAILURE_INVALID, "the bot is missing; name it by its id or its name");
    }
    if (ref.id <= 0 && ref.label == NULL) {
        json_refuse("a bot", "an id, a name, or \"name version\"", field, why);
        return false;
    }
    bool found = bot_get(db, reader, ref, bot, why);
    if (!found && failure_blame_input(why) && ref.label != NULL) {
        suggest_similar(db, reader, ref.label, why);
    }
    return found;
}

bool bots_hold(database *transaction, const caller *reader, json_t *ids, failure *why) {
    int64_t lost_id = 0;
    bool good = sql_done(SQL(transaction, why, SQL_HOLD_BOTS, sql_json(json_incref(ids)))) &&
                sql_take_int(SQL(transaction, why, SQL_FIND_LOST_BOT, sql_reader(reader),
                                 sql_json(json_incref(ids))),
                             "id", &lost_id);
    json_decref(ids);
    return good &&
           (lost_id == 0 || FAIL(why, FAILURE_INVALID, "there is no bot %lld", (long long)lost_id));
}

static bool read_file_column(database *db, const char *statement, int64_t bot_id,
                             const char *column, buffer *out, failure *why) {
    size_t size_before = out->size;
    return sql_take_bytes(SQL(db, why, statement, sql_int(bot_id)), column, out) &&
           (out->size > size_before ||
            FAIL(why, FAILURE_NOT_FOUND, "bot %lld has no upload", (long long)bot_id));
}

bool bot_read_upload_hash(database *db, int64_t bot_id, uint8_t sha256[32], failure *why) {
    buffer hash = {0};
    bool found = read_file_column(db, SQL_READ_UPLOAD_HASH, bot_id, "sha256", &hash, why);
    if (found) {
        memcpy(sha256, hash.data, hash.size);
    }
    buffer_free(&hash);
    return found;
}

bool bot_read_upload(database *db, int64_t bot_id, buffer *out, failure *why) {
    return read_file_column(db, SQL_READ_UPLOAD, bot_id, "content", out, why);
}

bool bot_lock_and_authorize(http_request *req, bot_record *bot) {
    return bot_lock(req->db, &req->who, req->ids[0], bot, &req->why) &&
           request_authorize(req, (policy_facts){.owner_id = bot->owner_id});
}

/* The lock waits for those who are queueing matches with the bot, and keeps out any more. */
bool bot_check_unused(database *transaction, const bot_record *bot, bool only_in_public,
                      failure *why) {
    sql_rows *rows = sql_done(SQL(transaction, why, SQL_LOCK_AGAINST_USE, sql_int(bot->id)))
                         ? SQL(transaction, why, SQL_FIND_USE, sql_int(bot->id),
                               sql_int(bot->owner_id), sql_bool(only_in_public))
                         : NULL;
    bool is_unused = sql_count(rows) == 0 ||
                     FAIL_AS(why, CODE_BOT_IN_USE, "%s %s %s: it is in %s", bot->name, bot->version,
                             only_in_public ? "is public, and cannot become private"
                                            : "cannot be deleted, since results are kept for good",
                             row_text((sql_row){rows, 0}, "use"));
    return sql_done(rows) && is_unused;
}

static bool hide_matches(database *transaction, const bot_record *bot, failure *why) {
    return bot_check_unused(transaction, bot, true, why) &&
           sql_done(
               SQL(transaction, why, SQL_HIDE_MATCHES, sql_int(bot->id), sql_int(bot->owner_id)));
}

bool bot_check_may_publish(const caller *who, const char *name, int64_t holder_id, failure *why) {
    return policy_check(who, ACTION_PUBLISH, (policy_facts){.owner_id = holder_id}, why) ||
           FAIL_AS(why, CODE_NAME_TAKEN, "the name %s %s", name, why->message);
}

bool bot_claim_name(database *transaction, int64_t bot_id, failure *why) {
    return sql_done(SQL(transaction, why, SQL_CLAIM_NAME, sql_int(bot_id)));
}

static bool check_has_no_public_twin(database *transaction, const bot_record *bot, failure *why) {
    sql_rows *rows =
        SQL(transaction, why, SQL_FIND_PUBLIC_TWIN, sql_text(bot->name), sql_text(bot->version));
    sql_row twin = {rows, 0};
    bool is_alone =
        sql_count(rows) == 0 ||
        FAIL_AS(why, CODE_VERSION_TAKEN, "%s already has a public version \"%s\" (bot %lld); %s",
                bot->name, bot->version, (long long)row_int64(twin, "id"),
                row_bool(twin, "awaits_jar")
                    ? "to give that its jar, delete this private copy and upload the jar again"
                    : "upload it under a new version, which any change to its files gets unless it "
                      "declares one");
    return sql_done(rows) && is_alone;
}

/* It is the bot's owner who must have a right to the name, even if an admin asks. */
static bool claim_for_publishing(database *transaction, const bot_record *bot, failure *why) {
    caller owner = {.account_id = bot->owner_id, .is_admin = bot->owner_is_admin};
    return bot_check_may_publish(&owner, bot->name, bot->holder_id, why) &&
           check_has_no_public_twin(transaction, bot, why) &&
           bot_claim_name(transaction, bot->id, why);
}

bool bot_set_privacy(database *transaction, const bot_record *bot, bot_privacy wanted,
                     failure *why) {
    return (!wanted.is_private || bot->privacy.is_private || hide_matches(transaction, bot, why)) &&
           (wanted.is_private || !bot->privacy.is_private ||
            claim_for_publishing(transaction, bot, why)) &&
           sql_done(SQL(transaction, why, SQL_SET_PRIVACY, sql_int(bot->id),
                        sql_bool(wanted.is_private), sql_bool(wanted.public_file),
                        sql_bool(wanted.public_logs)));
}

bool entry_request_read(http_request *req, policy_facts place, entry_request *entry) {
    *entry = (entry_request){.who = req->who};
    if (!json_read_bool(req->json, "force", &entry->force, &req->why) ||
        !json_read_bool(req->json, "publish", &entry->publish, &req->why) ||
        !bot_resolve(req->db, &req->who, json_field(req->json, "bot"), &entry->bot, &req->why)) {
        return false;
    }
    if (!bot_lock(req->db, &req->who, entry->bot.id, &entry->bot, &req->why)) {
        failure_blame_input(&req->why);
        return false;
    }
    place.owner_id = entry->bot.owner_id;
    return request_authorize(req, place);
}

bool entry_is_on_trial(const entry_request *entry) {
    return !entry->force && entry->bot.trial.is_pending;
}

static bool check_is_public(const entry_request *entry, failure *why) {
    return !entry->bot.privacy.is_private || entry->publish ||
           FAIL_AS(why, CODE_BOT_IS_PRIVATE,
                   "%s is private, and entries are public; publish it first, or send \"publish\": "
                   "true, or use --public",
                   entry->bot.name);
}

static bool check_trial(const entry_request *entry, failure *why) {
    const bot_record *bot = &entry->bot;
    return entry->force || bot->trial.failure[0] == '\0' ||
           FAIL_AS(why, CODE_TRIAL_FAILED,
                   "%s %s failed its trial (%s); to enter it anyway, send \"force\": true, or use "
                   "--force",
                   bot->name, bot->version, bot->trial.failure);
}

static bool is_classic(const bot_record *bot) {
    return bot->origin == ORIGIN_CLASSIC || bot->origin == ORIGIN_NAMED;
}

static bool check_team(const competition_rules *terms, const bot_record *bot, failure *why) {
    if (bot->team != (terms->team_size > 1)) {
        return FAIL(why, FAILURE_INVALID, "%s is %s, and only %s may enter", bot->name,
                    bot->team ? "a team" : "a single bot", bot->team ? "single bots" : "teams");
    }
    return bot->member_count <= terms->team_size ||
           FAIL(why, FAILURE_INVALID, "%s has %d members, and teams may have at most %d", bot->name,
                bot->member_count, terms->team_size);
}

static bool check_code_size(const competition_rules *terms, const bot_record *bot, failure *why) {
    if (!is_classic(bot)) {
        return FAIL(why, FAILURE_INVALID, "%s is no classic robot, so its code has no size",
                    bot->name);
    }
    return bot->code_size < terms->code_size_limit ||
           FAIL(why, FAILURE_INVALID, "%s has %d bytes of code, and it must have under %d",
                bot->name, bot->code_size, terms->code_size_limit);
}

bool entry_admit(database *transaction, const entry_request *entry, const competition_rules *terms,
                 failure *why) {
    const bot_record *bot = &entry->bot;
    /* An entry retires the other versions of its name, so a former holder may make none. */
    return (entry->is_sealed ||
            (bot_check_may_publish(&entry->who, bot->name, bot->holder_id, why) &&
             check_is_public(entry, why))) &&
           match_check_origin(&terms->settings, bot->name, is_classic(bot), why) &&
           check_team(terms, bot, why) &&
           (terms->code_size_limit == 0 || check_code_size(terms, bot, why)) &&
           check_trial(entry, why) &&
           (!bot->privacy.is_private || entry->is_sealed ||
            bot_set_privacy(transaction, bot, (bot_privacy){0}, why)) &&
           (!entry_is_on_trial(entry) ||
            sql_done(SQL(transaction, why, SQL_HASTEN_TRIAL, sql_int(bot->trial.match_id))));
}
