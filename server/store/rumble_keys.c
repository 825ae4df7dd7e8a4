#include "store/rumble_keys.h"

#include "store/sql.h"

#define KEY_FIELDS "id, note, created_at, revoked_at"

json_t *store_add_rumble_key(store *db, const ladder_record *root, const char *secret,
                             const char *note, failure *why) {
    sql_digest digest;
    return sql_take_object(
        SQL(db, why,
            "WITH marked AS (UPDATE ladder SET shares_files = true WHERE id = $1)"
            "INSERT INTO rumble_key (ladder_id, sha256, note)"
            "VALUES ($1, $2, $3) RETURNING " KEY_FIELDS,
            sql_int(root->id), sql_hashed(secret, &digest), sql_text(note)));
}

json_t *store_list_rumble_keys(store *db, const ladder_record *root, store_page page,
                               failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT " KEY_FIELDS " FROM rumble_key WHERE ladder_id = $1"
                             "   AND ($2 IS NULL OR id < $2) ORDER BY id DESC LIMIT $3",
                             sql_int(root->id), sql_id(page.after), sql_int(page.limit)));
}

bool store_revoke_rumble_key(store *db, const ladder_record *root, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(SQL(db, why,
                            "UPDATE rumble_key SET revoked_at = coalesce(revoked_at, now())"
                            " WHERE ladder_id = $1 AND id = $2 RETURNING id",
                            sql_int(root->id), sql_int(id)),
                        &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "%s has no key %lld", root->slug, (long long)id));
}

bool store_find_rumble_key(store *db, const char *secret, rumble_key *key, failure *why) {
    sql_digest digest;
    sql_rows *rows = SQL(
        db, why, "SELECT id, ladder_id FROM rumble_key WHERE sha256 = $1 AND revoked_at IS NULL",
        sql_hashed(secret, &digest));
    key->ladder_id = sql_count(rows) == 0 ? 0 : row_int64((sql_row){rows, 0}, "ladder_id");
    return sql_take_int(rows, "id", &key->id) &&
           (key->id != 0 ||
            FAIL(why, FAILURE_FORBIDDEN, "the key is unknown, or has been revoked"));
}

bool store_shares_file(store *db, int64_t ladder_id, int64_t bot_id, bool *shares, failure *why) {
    return sql_take_any(
        SQL(db, why,
            "SELECT FROM ladder_entry JOIN bot ON bot.id = bot_id"
            "  JOIN ladder ON ladder.id = ladder_id WHERE ladder_id = $1 AND bot_id = $2"
            "   AND retired_at IS NULL AND (shares_file AND shares_files OR public_file)",
            sql_int(ladder_id), sql_int(bot_id)),
        shares);
}

bool store_look_up_competitor(store *db, const ladder_record *ladder, const char *name,
                              const char *version, rumble_standing *found, failure *why) {
    /* Clients read the list of participants every ten minutes, between rounds of battles. */
    sql_rows *rows = SQL(
        db, why,
        "SELECT bot.id, role <> 'admin' OR private OR kind IN ('hosted', 'remote') AS is_guarded,"
        "       code_size >= $5 AS is_too_large, own.bot_id IS NOT NULL AS has_entered,"
        "       own.bot_id IS NOT NULL AND own.retired_at IS NULL AS is_active,"
        "       root.bot_id IS NOT NULL AS has_entered_root, root.entered_by_key,"
        "       root.bot_id IS NOT NULL AND root.retired_at IS NULL AS is_active_on_root,"
        "       (SELECT failed FROM ended_trial WHERE bot_id = bot.id) AS failed_trial,"
        "       (own.retired_at IS NULL OR own.retired_by_key"
        "                              AND own.retired_at < now() - interval '1 hour') AND"
        "       (root.retired_at IS NULL OR root.retired_by_key"
        "                               AND root.retired_at < now() - interval '1 hour') AS "
        "may_join"
        "  FROM bot_name JOIN account ON account.id = owner_id"
        "  LEFT JOIN bot ON bot.name = $3 AND version = $4"
        "  LEFT JOIN ladder_entry AS own ON own.ladder_id = $1 AND own.bot_id = bot.id"
        "  LEFT JOIN ladder_entry AS root ON root.ladder_id = $2 AND root.bot_id = bot.id"
        " WHERE bot_name.name_key = find_name_key($3, $6, NULL)",
        sql_int(ladder->id), sql_int(ladder->root_id), sql_text(name), sql_text(version),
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
