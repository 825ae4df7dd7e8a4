#include "store/ladder_entries.h"

#include "store/sql.h"

static bool check_room(store *transaction, const ladder_record *ladder, failure *why) {
    int64_t count = 0;
    return sql_take_int(SQL(transaction, why,
                            "SELECT count(*) FROM ladder_entry"
                            " WHERE ladder_id = $1 AND retired_at IS NULL",
                            sql_int(ladder->root_id)),
                        "count", &count) &&
           (count <= FIELD_MAX_ACTIVE ||
            FAIL(why, FAILURE_CONFLICT, "a ladder has room for %d active bots", FIELD_MAX_ACTIVE));
}

bool store_enter_ladder(store *transaction, const ladder_record *ladder, const new_entry *entry,
                        failure *why) {
    /* Copies of the ladder hold no pairings of a bot that was retired, so those count as changed.
     */
    return sql_done(SQL(
               transaction, why,
               "WITH target AS ("
               "  SELECT ladder.id FROM ladder, bot WHERE bot.id = $3 AND (ladder.id IN ($1, $2) OR"
               "         parent_id = $2 AND code_size < (contest ->> 'code_size_limit')::integer)"
               "), entered AS ("
               "  INSERT INTO ladder_entry (ladder_id, bot_id, revision, shares_file,"
               "                            entered_by_key, on_trial)"
               "  SELECT id, $3, $4, $5, $6, $7 AND id = $2 FROM target"
               "      ON CONFLICT ON CONSTRAINT ladder_entry_key"
               "      DO UPDATE SET revision = $4, shares_file = ladder_entry.shares_file OR $5,"
               "                    retired_at = NULL, retired_by_key = false, replaced_by = NULL,"
               "                    entered_by_key = ladder_entry.entered_by_key AND $6,"
               "                    on_trial = excluded.on_trial OR ladder_entry.on_trial AND $6"
               "), woken AS ("
               "  UPDATE ladder SET activity = 'playing' WHERE id = $2 AND activity = 'idle'"
               ") UPDATE pairing SET revision = $4"
               "   WHERE (ladder_id = $2 AND low_id = $3 OR ladder_id = $2 AND high_id = $3)"
               "     AND EXISTS (TABLE target EXCEPT SELECT ladder_id FROM ladder_entry"
               "                                      WHERE bot_id = $3 AND retired_at IS NULL)",
               sql_int(ladder->id), sql_int(ladder->root_id), sql_int(entry->bot_id),
               sql_int(ladder->revision), sql_bool(entry->shares_file), sql_bool(entry->by_key),
               sql_bool(entry->on_trial))) &&
           check_room(transaction, ladder, why);
}

bool store_retire(store *transaction, const ladder_record *ladder, int64_t bot_id, bool by_key,
                  failure *why) {
    return sql_done(SQL(transaction, why,
                        "UPDATE ladder_entry"
                        "   SET retired_at = coalesce(retired_at, now()), revision = $3,"
                        "       retired_by_key = $4 AND (retired_at IS NULL OR retired_by_key),"
                        "       replaced_by = NULL"
                        " WHERE bot_id = $2"
                        "   AND ladder_id IN (SELECT id FROM ladder WHERE $1 IN (id, parent_id))",
                        sql_int(ladder->id), sql_int(bot_id), sql_int(ladder->revision),
                        sql_bool(by_key)));
}

/* For root $1 and bot $2. */
#define RIVAL_VERSIONS                                                                             \
    " FROM ladder_entry JOIN bot ON bot.id = bot_id"                                               \
    " WHERE ladder_id = $1 AND retired_at IS NULL AND bot_id <> $2"                                \
    "   AND name_key = (SELECT name_key FROM bot WHERE id = $2)"

#define IN_FAMILY "ladder_id IN (SELECT id FROM ladder WHERE $1 IN (id, parent_id))"

json_t *store_list_rival_versions(store *db, const ladder_record *ladder, int64_t bot_id,
                                  failure *why) {
    return sql_take_list(SQL(db, why, "SELECT version, entered_by_key" RIVAL_VERSIONS,
                             sql_int(ladder->root_id), sql_int(bot_id)));
}

bool store_retire_rival_versions(store *transaction, const ladder_record *ladder, int64_t bot_id,
                                 bool by_key, failure *why) {
    return sql_done(SQL(
        transaction, why,
        "UPDATE ladder_entry"
        "   SET retired_at = now(), revision = $3, retired_by_key = $4, replaced_by = $2"
        " WHERE retired_at IS NULL AND " IN_FAMILY "   AND bot_id IN (SELECT bot_id" RIVAL_VERSIONS
        ")",
        sql_int(ladder->root_id), sql_int(bot_id), sql_int(ladder->revision), sql_bool(by_key)));
}

json_t *store_find_tried_entry(store *db, const ladder_record *root, failure *why) {
    return sql_take_object(
        SQL(db, why,
            "SELECT bot_id, failed FROM ladder_entry JOIN ended_trial USING (bot_id)"
            " WHERE ladder_id = $1 AND on_trial ORDER BY bot_id LIMIT 1",
            sql_int(root->id)));
}

bool store_confirm_entry(store *transaction, const ladder_record *root, int64_t bot_id,
                         failure *why) {
    return sql_done(
        SQL(transaction, why,
            "UPDATE ladder_entry SET on_trial = false WHERE ladder_id = $1 AND bot_id = $2",
            sql_int(root->id), sql_int(bot_id)));
}

/*
 * If the entry has been replaced in its turn, what it replaced waits on that later one's trial.
 * Copies of the ladder hold no pairings of a retired bot, so those that come back count as changed.
 */
static const char REINSTATE_REPLACED[] =
    "WITH undone AS ("
    "  SELECT retired_at IS NULL AS was_active, replaced_by FROM ladder_entry"
    "   WHERE ladder_id = $1 AND bot_id = $2"
    "), reinstated AS ("
    "  UPDATE ladder_entry SET replaced_by = undone.replaced_by, revision = $3,"
    "         retired_at = CASE WHEN NOT was_active THEN retired_at END"
    "    FROM undone WHERE ladder_entry.replaced_by = $2 AND " IN_FAMILY " RETURNING bot_id"
    ") UPDATE pairing SET revision = $3"
    "   WHERE ladder_id = $1 AND (low_id IN (TABLE reinstated) OR high_id IN (TABLE reinstated))";

bool store_undo_entry(store *transaction, const ladder_record *root, int64_t bot_id, failure *why) {
    return sql_done(SQL(transaction, why, REINSTATE_REPLACED, sql_int(root->id), sql_int(bot_id),
                        sql_int(root->revision))) &&
           store_retire(transaction, root, bot_id, false, why) &&
           store_confirm_entry(transaction, root, bot_id, why);
}

json_t *store_list_entries(store *db, const ladder_record *ladder, const entry_filter *filter,
                           store_page page, failure *why) {
    return sql_take_list(SQL(
        db, why,
        "SELECT bot_id AS key, bot_id, bot.name, version, account.name AS owner,"
        "       CASE WHEN retired_at IS NULL THEN 'active' ELSE 'retired' END AS state,"
        "       shares_file AND $2 AND retired_at IS NULL AS shares_file, entered_at, retired_at,"
        "       (SELECT on_trial FROM ladder_entry AS root"
        "         WHERE ladder_id = $8 AND bot_id = bot.id) AS on_trial"
        "  FROM ladder_entry JOIN bot ON bot.id = bot_id JOIN bot_name USING (name_key)"
        "  JOIN account ON account.id = owner_id"
        " WHERE ladder_id = $1 AND ($3 IS NULL OR bot_id = $3)"
        "   AND ($4 IS NULL OR ($4 = 'active') = (retired_at IS NULL))"
        "   AND ($5 IS NULL OR account.name = $5)"
        "   AND ($6 IS NULL OR bot_id < $6) ORDER BY bot_id DESC LIMIT $7",
        sql_int(ladder->id), sql_bool(ladder->shares_files), sql_id(filter->bot_id),
        sql_text(filter->state), sql_text(filter->owner), sql_id(page.after), sql_int(page.limit),
        sql_int(ladder->root_id)));
}

bool store_find_entry(store *db, const ladder_record *ladder, bot_mention bot, int64_t *bot_id,
                      failure *why) {
    sql_rows *rows = SQL(db, why,
                         "SELECT bot_id FROM ladder_entry JOIN bot ON bot.id = bot_id"
                         " WHERE ladder_id = $1"
                         "   AND (bot.id = $2 OR name = $3 OR name || ' ' || version = $3)"
                         " ORDER BY retired_at DESC, bot_id DESC LIMIT 1",
                         sql_int(ladder->id), sql_id(bot.id), sql_text(bot.label));
    if (!sql_take_int(rows, "bot_id", bot_id) || *bot_id != 0) {
        return *bot_id != 0;
    }
    return bot.label == NULL ? FAIL(why, FAILURE_NOT_FOUND, "bot %lld has not entered %s",
                                    (long long)bot.id, ladder->slug)
                             : FAIL(why, FAILURE_NOT_FOUND, "\"%.200s\" has not entered %s",
                                    bot.label, ladder->slug);
}
