#include "store/arenas.h"

#include <stdlib.h>

#include "store/sql.h"

bool store_list_arenas(store *db, const char *name, store_page page, arena_list *arenas,
                       failure *why) {
    sql_rows *rows = SQL(db, why,
                         "SELECT * FROM arena"
                         " WHERE ($1 IS NULL OR name = $1) AND ($2 IS NULL OR id < $2)"
                         " ORDER BY id DESC LIMIT $3",
                         sql_text(name), sql_id(page.after), sql_int(page.limit));
    *arenas = (arena_list){.rows = rows, .count = sql_count(rows)};
    if (rows == NULL) {
        return false;
    }
    arenas->items = memory_new(arenas->count, sizeof *arenas->items);
    for (sql_row row = {rows, 0}; row.index < arenas->count; row.index++) {
        arenas->items[row.index] = (arena_record){
            .id = row_int64(row, "id"),
            .name = row_text(row, "name"),
            .address = {row_text(row, "url"), row_text(row, "bot_secret"),
                        row_text(row, "controller_secret")},
            .created_at_ms = row_time_ms(row, "created_at"),
        };
    }
    return true;
}

void arena_list_free(arena_list *arenas) {
    free(arenas->items);
    sql_free(arenas->rows);
    *arenas = (arena_list){0};
}

bool store_put_arena(store *db, const char *name, const arena_address *address, bool *is_new,
                     failure *why) {
    sql_rows *rows =
        SQL(db, why,
            "INSERT INTO arena (name, url, bot_secret, controller_secret)"
            "SELECT $1, $2, $3, $4" SQL_IN_TURN(
                "arena") "    ON CONFLICT ON CONSTRAINT arena_name_unique"
                         "    DO UPDATE SET url = $2, bot_secret = $3, controller_secret = $4"
                         " RETURNING created_at = now() AS is_new",
            sql_text(name), sql_text(address->url), sql_text(address->bot_secret),
            sql_text(address->controller_secret));
    if (rows == NULL && why->kind == FAILURE_CONFLICT) {
        return FAIL(why, FAILURE_CONFLICT, "another arena already has the URL %s", address->url);
    }
    *is_new = sql_count(rows) > 0 && row_bool((sql_row){rows, 0}, "is_new");
    return sql_done(rows);
}
