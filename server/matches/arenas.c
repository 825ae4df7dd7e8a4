#include "matches/arenas.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "db/sql.h"
#include "http/lists.h"
#include "matches/arenas.sql.h"
#include "wire/link.h"

bool arenas_list(database *db, const char *name, db_page page, arena_list *arenas, failure *why) {
    sql_rows *rows =
        SQL(db, why, SQL_READ_ARENAS, sql_text(name), sql_id(page.after), sql_int(page.limit));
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

        };
    }
    return true;
}

void arena_list_free(arena_list *arenas) {
    free(arenas->items);
    sql_free(arenas->rows);
    *arenas = (arena_list){0};
}

/* Adds it, or gives the arena of that name a new address. A URL belongs to one arena only. */
static bool put_arena(database *db, const char *name, const arena_address *address, bool *is_new,
                      failure *why) {
    sql_rows *rows = SQL(db, why, SQL_PUT_ARENA, sql_text(name), sql_text(address->url),
                         sql_text(address->bot_secret), sql_text(address->controller_secret));
    if (rows == NULL && why->code == CODE_DUPLICATE) {
        return FAIL(why, FAILURE_CONFLICT, "another arena already has the URL %s", address->url);
    }
    *is_new = sql_count(rows) > 0 && row_bool((sql_row){rows, 0}, "is_new");
    return sql_done(rows);
}

static bool check_name(const char *name, failure *why) {
    static const char ALLOWED[] = "abcdefghijklmnopqrstuvwxyz0123456789-";
    size_t length = name == NULL ? 0 : strlen(name);
    return (length > 0 && length <= 64 && strspn(name, ALLOWED) == length) ||
           FAIL(why, FAILURE_INVALID, "name must be 1 to 64 lower-case letters, digits and dashes");
}

static bool read_arena(json_t *body, const char **name, arena_address *address, failure *why) {
    static const char *const FIELDS[] = {"name", "url", "bot_secret", "controller_secret", NULL};
    return json_check_fields(body, FIELDS, why) && json_read_text(body, "name", name, why) &&
           json_read_text(body, "url", &address->url, why) &&
           json_read_text(body, "bot_secret", &address->bot_secret, why) &&
           json_read_text(body, "controller_secret", &address->controller_secret, why) &&
           check_name(*name, why) &&
           (address->url != NULL || FAIL(why, FAILURE_INVALID, "url is missing")) &&
           link_check_url(address->url, why);
}

static json_t *list_arenas(http_request *req, const char *name, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_ARENAS, sql_text(name),
                             sql_id(page.after), sql_int(page.limit)));
}

static bool handle_put_arena(http_request *req) {
    const char *name = NULL;
    arena_address address = {0};
    bool is_new = false;
    return read_arena(req->json, &name, &address, &req->why) &&
           put_arena(req->db, name, &address, &is_new, &req->why) &&
           respond_json(req, is_new ? MHD_HTTP_CREATED : MHD_HTTP_OK,
                        list_first(req, list_arenas(req, name, ONE_ITEM), "arena"));
}

static json_t *read_arenas(http_request *req, db_page page) {
    return list_arenas(req, NULL, page);
}

static bool handle_list_arenas(http_request *req) {
    return respond_list(req, read_arenas, NULL);
}

// clang-format off
const route ARENA_ROUTES[] = {
    {"POST", API_PREFIX "/arenas", handle_put_arena,   ACTION_ADMINISTER, .body = BODY_JSON},
    {"GET",  API_PREFIX "/arenas", handle_list_arenas, ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {0},
};
// clang-format on
