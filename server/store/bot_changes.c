#include "store/bot_changes.h"

#include <sodium.h>
#include <stdlib.h>

#include "base/text.h"
#include "store/sql.h"

/*
 * Makes a free name the caller's, and locks it, so that changes to its versions take turns. Returns
 * its key as a new string, or NULL.
 */
static char *claim_name(store *transaction, const caller *who, const char *name, failure *why) {
    /* Unlike DO NOTHING, the idle update returns the row, and locks it. */
    sql_rows *rows = SQL(transaction, why,
                         "INSERT INTO bot_name VALUES (find_name_key($1, $2, $3), $3)"
                         "    ON CONFLICT (name_key) DO UPDATE SET owner_id = bot_name.owner_id"
                         " RETURNING name_key, owner_id",
                         sql_text(name), sql_folded(name), sql_int(who->account_id));
    sql_row row = {rows, 0};
    bool is_ours = rows != NULL &&
                   (caller_may_touch(who, row_int64(row, "owner_id")) ||
                    FAIL(why, FAILURE_FORBIDDEN,
                         "the name %s belongs to another account; choose one of your own", name));
    char *key = is_ours ? text_copy(row_text(row, "name_key")) : NULL;
    sql_free(rows);
    return key;
}

/* A named bot's privacy was nobody's choice, so it is not handed on. */
static bool choose_privacy(store *transaction, const char *name_key, privacy_wish wish,
                           bot_privacy *privacy, failure *why) {
    *privacy = (bot_privacy){.is_private = wish == PRIVACY_PRIVATE};
    if (wish != PRIVACY_AS_BEFORE) {
        return true;
    }
    sql_rows *rows = SQL(transaction, why,
                         "SELECT private, public_file, public_logs FROM bot"
                         " WHERE name_key = $1 AND kind <> 'named' ORDER BY id DESC LIMIT 1",
                         sql_text(name_key));
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        *privacy = (bot_privacy){row_bool(row, "private"), row_bool(row, "public_file"),
                                 row_bool(row, "public_logs")};
    }
    return sql_done(rows);
}

#define PRIVACY_VALUES(of)                                                                         \
    sql_bool((of).is_private), sql_bool((of).public_file), sql_bool((of).public_logs)

static json_t *members_json(const bot_package *package) {
    json_t *members = json_array();
    for (int i = 0; i < package->member_count; i++) {
        const package_member *member = &package->members[i];
        json_array_append_new(
            members, json_pack("{ss ss sb sb sb}", "name", member->class_name, "version",
                               member->version, "advanced", member->traits.advanced, "droid",
                               member->traits.droid, "sentry", member->traits.sentry));
    }
    return members;
}

/* Leaves *id at 0 if the name and version are free, or stand for a bot that awaits this jar. */
static bool find_twin(store *db, const bot_package *package, bytes sha256, int64_t *id,
                      failure *why) {
    sql_rows *rows = SQL(db, why,
                         "SELECT id, sha256 = $3 AS same FROM bot WHERE name = $1 AND version = $2"
                         "   AND NOT (kind = 'named' AND $4)",
                         sql_text(package->name), sql_text(package->version), sql_bytes(sha256),
                         sql_bool(package->origin == ORIGIN_CLASSIC));
    bool differs = sql_count(rows) > 0 && !row_bool((sql_row){rows, 0}, "same");
    return sql_take_int(rows, "id", id) &&
           (!differs || FAIL(why, FAILURE_CONFLICT,
                             "%s already has a version \"%s\" (bot %lld) with other content; "
                             "package it under a new version",
                             package->name, package->version, (long long)*id));
}

static bool insert_bot(store *db, const bot_upload *upload, const char *name_key, bytes sha256,
                       int64_t *id, failure *why) {
    const bot_package *package = upload->package;
    bot_privacy privacy;
    if (!choose_privacy(db, name_key, upload->privacy, &privacy, why)) {
        return false;
    }
    sql_rows *rows = SQL(
        db, why,
        "WITH kept AS (INSERT INTO upload (sha256, content) VALUES ($9, $10) ON CONFLICT DO "
        "NOTHING)"
        "INSERT INTO bot (name, version, kind, team, members, author, description, webpage,"
        "                 code_size, sha256, private, public_file, public_logs, name_key)"
        "VALUES ($1, $2, $11, $3, $4, $5, $6, $7, CASE $11 WHEN 'classic' THEN $8 END, $9,"
        "        $12, $13, $14, $15)"
        "    ON CONFLICT ON CONSTRAINT bot_name_and_version_unique DO UPDATE"
        "   SET (kind, team, members, author, description, webpage, code_size, sha256)"
        "     = ($11, $3, $4, $5, $6, $7, $8, $9) RETURNING id",
        sql_text(package->name), sql_text(package->version),
        sql_bool(package->kind == PACKAGE_TEAM), sql_json(members_json(package)),
        sql_text(package->author), sql_text(package->description), sql_text(package->webpage),
        sql_int(package->code_size), sql_bytes(sha256), sql_bytes(upload->jar),
        sql_text(bot_origin_name(package->origin)), PRIVACY_VALUES(privacy), sql_text(name_key));
    return sql_take_int(rows, "id", id);
}

static bool hide(store *transaction, int64_t id, failure *why) {
    bot_list found;
    bool hidden =
        store_get_bot(transaction, &FIRST_ADMIN, id, &found, why) &&
        store_set_privacy(transaction, &found.items[0], (bot_privacy){.is_private = true}, why);
    bot_list_free(&found);
    return hidden;
}

bool store_add_bot(store *transaction, const caller *who, const bot_upload *upload,
                   added_bot *added, failure *why) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, upload->jar.data, upload->jar.size);
    bytes sha256 = {digest, sizeof digest};

    *added = (added_bot){0};
    char *name_key = claim_name(transaction, who, upload->package->name, why);
    bool good =
        name_key != NULL && find_twin(transaction, upload->package, sha256, &added->id, why);
    added->is_new = added->id == 0;
    good = good &&
           (!added->is_new || insert_bot(transaction, upload, name_key, sha256, &added->id, why)) &&
           (upload->privacy != PRIVACY_PRIVATE || hide(transaction, added->id, why));
    free(name_key);
    return good;
}

static bool insert_fileless_bot(store *db, const fileless_bot *bot, const char *name_key,
                                int64_t *id, failure *why) {
    sql_digest digest;
    bot_privacy privacy;
    return choose_privacy(db, name_key, bot->privacy, &privacy, why) &&
           sql_take_int(
               SQL(db, why,
                   "INSERT INTO bot (name, version, kind, team, members, author, description,"
                   "                 webpage, secret_sha256, private, public_file, public_logs,"
                   "                 name_key)"
                   "VALUES ($1, $2, $3, $4, $5, '', '', '', CASE $3 WHEN 'remote' THEN $6 END,"
                   "        $7, $8, $9, $10)"
                   "    ON CONFLICT ON CONSTRAINT bot_name_and_version_unique DO NOTHING"
                   " RETURNING id",
                   sql_text(bot->name), sql_text(bot->version),
                   sql_text(bot_origin_name(bot->secret == NULL ? ORIGIN_NAMED : ORIGIN_REMOTE)),
                   sql_bool(bot->is_team),
                   sql_json(json_pack("[{ss ss sb sb sb}]", "name", bot->name, "version",
                                      bot->version, "advanced", false, "droid", false, "sentry",
                                      false)),
                   sql_hashed(bot->secret == NULL ? "" : bot->secret, &digest),
                   PRIVACY_VALUES(privacy), sql_text(name_key)),
               "id", id);
}

bool store_add_fileless_bot(store *transaction, const caller *who, const fileless_bot *bot,
                            int64_t *id, failure *why) {
    char *name_key = claim_name(transaction, who, bot->name, why);
    bool good = name_key != NULL && insert_fileless_bot(transaction, bot, name_key, id, why);
    free(name_key);
    return good && (*id != 0 || FAIL(why, FAILURE_CONFLICT, "%s already has a version \"%s\"",
                                     bot->name, bot->version));
}

/*
 * Looks for an entry of bot $1; or for a match of its, or a comparison that may yet queue one,
 * unless that is `excused`.
 */
#define FIND_USE(excused)                                                                          \
    "SELECT FROM bot JOIN bot_name USING (name_key) WHERE bot.id = $1 AND ("                       \
    "  EXISTS (SELECT FROM ladder_entry WHERE bot_id = $1) OR"                                     \
    "  EXISTS (SELECT FROM tournament_entry WHERE $1 IN (bot_id, fallback_id)) OR"                 \
    "  EXISTS (SELECT FROM ("                                                                      \
    "      SELECT purpose, owner_id FROM entrant JOIN match ON match.id = match_id"                \
    "       WHERE bot_id = $1 UNION ALL"                                                           \
    "      SELECT 'batch', owner_id FROM comparison JOIN batch ON batch.id = batch_id"             \
    "       WHERE state = 'running' AND opponents @> jsonb_build_array(jsonb_build_array($1))"     \
    "    ) AS match WHERE (" excused ") IS NOT TRUE))"

/* The lock keeps the bot from gaining a new use meanwhile. */
static bool is_used(store *transaction, int64_t id, const char *search, bool *used, failure *why) {
    return sql_done(
               SQL(transaction, why, "SELECT FROM bot WHERE id = $1 FOR UPDATE", sql_int(id))) &&
           sql_take_any(SQL(transaction, why, search, sql_int(id)), used);
}

bool store_set_privacy(store *transaction, const bot_record *bot, bot_privacy wanted,
                       failure *why) {
    bool used = false;
    if (wanted.is_private && !bot->privacy.is_private &&
        !is_used(transaction, bot->id,
                 FIND_USE("purpose = 'trial' OR match.owner_id = bot_name.owner_id"), &used, why)) {
        return false;
    }
    if (used) {
        return FAIL(why, FAILURE_CONFLICT,
                    "%s %s is public, and cannot become private: it is in a ladder, a tournament "
                    "or another's match",
                    bot->name, bot->version);
    }
    return sql_done(SQL(transaction, why,
                        "UPDATE bot SET (private, public_file, public_logs) = ($2, $3, $4)"
                        " WHERE id = $1",
                        sql_int(bot->id), PRIVACY_VALUES(wanted)));
}

bool store_give_name(store *db, int64_t bot_id, const char *account, failure *why) {
    bool given = false;
    return sql_take_any(SQL(db, why,
                            "UPDATE bot_name SET owner_id = account.id FROM account, bot"
                            " WHERE bot.id = $1 AND bot_name.name_key = bot.name_key"
                            "   AND account.name = $2 RETURNING owner_id",
                            sql_int(bot_id), sql_text(account)),
                        &given) &&
           (given || FAIL(why, FAILURE_INVALID, "there is no account \"%.80s\"", account));
}

bool store_delete_bot(store *transaction, const bot_record *bot, failure *why) {
    bool used = false;
    return sql_done(SQL(transaction, why,
                        "SELECT FROM bot_name JOIN bot USING (name_key) WHERE id = $1"
                        "   FOR NO KEY UPDATE OF bot_name",
                        sql_int(bot->id))) &&
           is_used(transaction, bot->id, FIND_USE("purpose = 'trial'"), &used, why) &&
           (!used || FAIL(why, FAILURE_CONFLICT,
                          "it has matches or entries, and results are kept for good")) &&
           sql_done(SQL(transaction, why, "DELETE FROM match WHERE id = $1",
                        sql_int(bot->trial.match_id))) &&
           sql_done(
               SQL(transaction, why,
                   "WITH gone AS (DELETE FROM bot WHERE id = $1 RETURNING name_key, sha256"
                   "), freed AS ("
                   "  DELETE FROM bot_name USING gone WHERE bot_name.name_key = gone.name_key"
                   "  AND NOT EXISTS (SELECT FROM bot WHERE name_key = gone.name_key AND id <> $1)"
                   ") DELETE FROM upload USING gone WHERE upload.sha256 = gone.sha256"
                   "  AND NOT EXISTS (SELECT FROM bot WHERE sha256 = gone.sha256 AND id <> $1)",
                   sql_int(bot->id)));
}
