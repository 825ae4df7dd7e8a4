#include "store/invitations.h"

#include "store/sql.h"

#define INVITATION_FIELDS                                                                          \
    "id, note, (SELECT name FROM account WHERE id = used_by) AS used_by, created_at, expires_at"

json_t *store_add_invitation(store *db, const char *code, const char *note, int64_t expires_at_ms,
                             failure *why) {
    sql_digest digest;
    return sql_take_object(SQL(db, why,
                               "INSERT INTO invitation (sha256, note, expires_at)"
                               "VALUES ($1, $2, $3) RETURNING " INVITATION_FIELDS,
                               sql_hashed(code, &digest), sql_text(note), sql_time(expires_at_ms)));
}

json_t *store_list_invitations(store *db, store_page page, failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT " INVITATION_FIELDS " FROM invitation"
                             " WHERE $1 IS NULL OR id < $1 ORDER BY id DESC LIMIT $2",
                             sql_id(page.after), sql_int(page.limit)));
}

bool store_delete_invitation(store *db, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(
               SQL(db, why, "DELETE FROM invitation WHERE id = $1 RETURNING id", sql_int(id)),
               &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "there is no invitation %lld", (long long)id));
}

bool store_use_invitation(store *transaction, const char *code, int64_t account_id, failure *why) {
    sql_digest digest;
    bool found = false;
    return sql_take_any(SQL(transaction, why,
                            "UPDATE invitation SET used_by = $2"
                            " WHERE sha256 = $1 AND used_by IS NULL AND expires_at > now()"
                            " RETURNING id",
                            sql_hashed(code, &digest), sql_int(account_id)),
                        &found) &&
           (found ||
            FAIL(why, FAILURE_FORBIDDEN, "the invitation is unknown, used or past its date"));
}
