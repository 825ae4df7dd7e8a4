#include "store/audit.h"

#include "store/sql.h"

bool store_add_audit(store *transaction, const audit_entry *entry, failure *why) {
    return sql_done(SQL(transaction, why,
                        "INSERT INTO audit (account_id, method, path, request, location)"
                        "VALUES ($1, $2, $3, $4, $5)",
                        sql_int(entry->account_id), sql_text(entry->method), sql_text(entry->path),
                        sql_json(json_incref(entry->request)), sql_text(entry->location)));
}

json_t *store_list_audit(store *db, const char *account, store_page page, failure *why) {
    return sql_take_list(
        SQL(db, why,
            "SELECT audit.id, name AS account, method, path, request, location, audit.created_at"
            "  FROM audit JOIN account ON account.id = account_id"
            " WHERE ($1 IS NULL OR name = $1) AND ($2 IS NULL OR audit.id < $2)"
            " ORDER BY audit.id DESC LIMIT $3",
            sql_text(account), sql_id(page.after), sql_int(page.limit)));
}
