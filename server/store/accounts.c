#include "store/accounts.h"

#include <stdio.h>

#include "store/sql.h"

/* $1 is an account's id or NULL, and $2 to $4 are the usual quotas. */
#define WITH_USUAL(usual)                                                                          \
    sql_int((usual).bots), sql_int((usual).storage_mb), sql_int((usual).matches)
#define ACCOUNTS                                                                                   \
    "SELECT id, name, role, disabled, password_hash IS NOT NULL AS has_password,"                  \
    "       CASE role WHEN 'author' THEN coalesce(quota_bots, $2) END AS quota_bots,"              \
    "       CASE role WHEN 'author' THEN coalesce(quota_storage_mb, $3) END AS quota_storage_mb,"  \
    "       CASE role WHEN 'author' THEN coalesce(quota_matches, $4) END AS quota_matches,"        \
    "       used.*, (SELECT count(*) FROM match WHERE share_id = account.share_id"                 \
    "                   AND state IN ('queued', 'running')) AS used_matches, created_at"           \
    "  FROM account, LATERAL ("                                                                    \
    "       SELECT count(*) AS used_bots,"                                                         \
    "              coalesce(sum(octet_length(content)), 0) AS used_storage_bytes"                  \
    "         FROM bot_name JOIN bot USING (name_key) LEFT JOIN upload USING (sha256)"             \
    "        WHERE owner_id = account.id) AS used"                                                 \
    " WHERE ($1 IS NULL OR id = $1)"

json_t *store_list_accounts(store *db, int64_t id, quota usual, store_page page, failure *why) {
    return sql_take_list(
        SQL(db, why, ACCOUNTS " AND ($5 IS NULL OR id < $5) ORDER BY id DESC LIMIT $6", sql_id(id),
            WITH_USUAL(usual), sql_id(page.after), sql_int(page.limit)));
}

bool store_find_account(store *db, const char *name, account_record *found, failure *why) {
    sql_rows *rows = SQL(db, why,
                         "SELECT id, disabled, role = 'admin' AS is_admin,"
                         "       coalesce(password_hash, '') AS hash FROM account"
                         " WHERE name = lower($1 COLLATE \"C\")",
                         sql_text(name));
    *found = (account_record){0};
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        found->id = row_int64(row, "id");
        found->disabled = row_bool(row, "disabled");
        found->is_admin = row_bool(row, "is_admin");
        snprintf(found->password_hash, sizeof found->password_hash, "%s", row_text(row, "hash"));
    }
    return sql_done(rows);
}

bool store_add_account(store *db, const char *name, int64_t *id, failure *why) {
    return sql_take_int(SQL(db, why,
                            "INSERT INTO account (name, role) VALUES ($1, 'author')"
                            "    ON CONFLICT DO NOTHING RETURNING id",
                            sql_text(name)),
                        "id", id) &&
           (*id != 0 || FAIL(why, FAILURE_CONFLICT, "the name %s is taken", name));
}

bool store_change_account(store *db, int64_t id, json_t *changes, failure *why) {
    return sql_done(
        SQL(db, why,
            "UPDATE account SET (role, disabled, password_hash, quota_bots, quota_storage_mb,"
            "                    quota_matches) = ("
            "  SELECT coalesce(new.role, account.role), coalesce(new.disabled, account.disabled),"
            "         new.password_hash, new.quota_bots, new.quota_storage_mb, new.quota_matches"
            "    FROM jsonb_populate_record(account, $2) AS new) WHERE id = $1",
            sql_int(id), sql_json(json_incref(changes))));
}

/* The count comes after the lock, in a statement of its own, so that it sees whoever held it. */
static sql_rows *lock_and_count(store *transaction, const caller *who, quota usual, failure *why) {
    bool locked =
        sql_done(SQL(transaction, why, "SELECT FROM account WHERE id = $1 FOR NO KEY UPDATE",
                     sql_int(who->account_id)));
    return locked ? SQL(transaction, why, ACCOUNTS, sql_int(who->account_id), WITH_USUAL(usual))
                  : NULL;
}

static bool check_room(int64_t used, int64_t limit, const char *unit, failure *why) {
    return used <= limit || FAIL(why, FAILURE_FORBIDDEN,
                                 "that would make %lld %s, past your quota of %lld; an admin can "
                                 "raise it",
                                 (long long)used, unit, (long long)limit);
}

bool store_check_bot_quota(store *transaction, const caller *who, quota usual, failure *why) {
    if (who->is_admin) {
        return true;
    }
    sql_rows *rows = lock_and_count(transaction, who, usual, why);
    sql_row row = {rows, 0};
    bool fits =
        rows != NULL &&
        check_room(row_int64(row, "used_bots"), row_int64(row, "quota_bots"), "bots", why) &&
        check_room((row_int64(row, "used_storage_bytes") + (1 << 20) - 1) >> 20,
                   row_int64(row, "quota_storage_mb"), "MiB of uploads", why);
    return sql_done(rows) && fits;
}

bool store_check_match_quota(store *transaction, const caller *who, quota usual, int64_t more,
                             failure *why) {
    if (who->is_admin) {
        return true;
    }
    sql_rows *rows = lock_and_count(transaction, who, usual, why);
    sql_row row = {rows, 0};
    bool fits = rows != NULL && check_room(row_int64(row, "used_matches") + more,
                                           row_int64(row, "quota_matches"), "waiting matches", why);
    return sql_done(rows) && fits;
}
