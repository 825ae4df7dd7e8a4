#include "store/tokens.h"

#include <sodium.h>

#include "base/text.h"
#include "store/sql.h"

static const char *const KIND_NAMES[] = {"api", "session", "link"};

#define TOKEN_FIELDS                                                                               \
    "id, name, (SELECT name FROM account WHERE id = account_id) AS account, created_at,"           \
    "expires_at, last_used_at"

char *token_make(const char *prefix) {
    uint8_t random[20];
    char hex[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    return text_format("%s_%s", prefix, sodium_bin2hex(hex, sizeof hex, random, sizeof random));
}

bool store_set_admin_token(store *db, const char *secret, bool replace, bool *was_set,
                           failure *why) {
    static const char UPSERT[] =
        "INSERT INTO token (account_id, name, sha256) SELECT $3, 'admin', $1" SQL_IN_TURN(
            "token") " ON CONFLICT ON CONSTRAINT token_name_unique"
                     " DO UPDATE SET sha256 = $1, expires_at = NULL WHERE $2 RETURNING id";
    sql_digest digest;
    return sql_take_any(SQL(db, why, UPSERT, sql_hashed(secret, &digest), sql_bool(replace),
                            sql_int(FIRST_ADMIN_ID)),
                        was_set);
}

bool store_find_token(store *db, token_kind kind, const char *secret, caller *who, failure *why) {
    sql_digest digest;
    sql_rows *rows = SQL(db, why,
                         "SELECT token.id, account_id, role = 'admin' AS is_admin,"
                         "       last_used_at > now() - interval '1 minute' AS used_lately"
                         "  FROM token JOIN account ON account.id = account_id"
                         " WHERE sha256 = $1 AND kind = $2 AND NOT disabled"
                         "   AND (expires_at IS NULL OR expires_at > now())",
                         sql_hashed(secret, &digest), sql_text(KIND_NAMES[kind]));
    sql_row row = {rows, 0};
    *who = (caller){0};
    if (sql_count(rows) > 0) {
        *who = (caller){row_int64(row, "account_id"), row_bool(row, "is_admin"),
                        row_int64(row, "id"), kind == TOKEN_SESSION};
    }
    if (sql_count(rows) > 0 && !row_bool(row, "used_lately")) {
        failure ignored; /* a database that cannot be written must still let readers in */
        sql_free(SQL(db, &ignored, "UPDATE token SET last_used_at = now() WHERE id = $1",
                     sql_int(who->token_id)));
    }
    return sql_done(rows);
}

static bool make_room(store *db, const new_token *token, failure *why) {
    int64_t count = 0;
    return sql_take_int(
               SQL(db, why,
                   "WITH stale AS ("
                   "  DELETE FROM token WHERE account_id = $1 AND kind <> 'api' AND ("
                   "    expires_at < now() OR id IN (SELECT id FROM token"
                   "      WHERE account_id = $1 AND kind <> 'api' ORDER BY id DESC OFFSET $2))"
                   ") SELECT count(*) FROM token WHERE account_id = $1 AND kind = 'api'",
                   sql_int(token->account_id), sql_int(TOKENS_PER_ACCOUNT - 1)),
               "count", &count) &&
           (token->kind != TOKEN_API || count < TOKENS_PER_ACCOUNT ||
            FAIL(why, FAILURE_FORBIDDEN, "an account may have %d tokens; revoke one first",
                 TOKENS_PER_ACCOUNT));
}

json_t *store_add_token(store *db, const new_token *token, failure *why) {
    if (!make_room(db, token, why)) {
        return NULL;
    }
    sql_digest digest;
    sql_rows *rows =
        SQL(db, why,
            "INSERT INTO token (account_id, kind, name, sha256, expires_at)"
            "VALUES ($1, $2, $3, $4, $5) RETURNING " TOKEN_FIELDS,
            sql_int(token->account_id), sql_text(KIND_NAMES[token->kind]), sql_text(token->name),
            sql_hashed(token->secret, &digest), sql_time(token->expires_at_ms));
    if (rows == NULL && why->kind == FAILURE_CONFLICT) {
        failure_set(why, FAILURE_CONFLICT, "the account already has a token \"%s\"", token->name);
    }
    return sql_take_object(rows);
}

json_t *store_list_tokens(store *db, const caller *reader, store_page page, failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT " TOKEN_FIELDS " FROM token"
                             " WHERE kind = 'api' AND ($1 IS NULL OR account_id = $1)"
                             "   AND ($2 IS NULL OR id < $2) ORDER BY id DESC LIMIT $3",
                             sql_stranger_to(reader), sql_id(page.after), sql_int(page.limit)));
}

bool store_revoke_token(store *db, const caller *who, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(SQL(db, why,
                            "DELETE FROM token WHERE id = $2 AND ($1 IS NULL OR account_id = $1)"
                            " RETURNING id",
                            sql_stranger_to(who), sql_int(id)),
                        &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "there is no token %lld", (long long)id));
}

bool store_end_sessions(store *db, int64_t account_id, int64_t kept_id, failure *why) {
    return sql_done(SQL(db, why,
                        "DELETE FROM token WHERE account_id = $1 AND kind <> 'api' AND id <> $2",
                        sql_int(account_id), sql_int(kept_id)));
}
