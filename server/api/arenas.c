/* The routes under /arenas. Secrets go in, and never come out. */
#include "api/handlers.h"

#include <string.h>

#include "api/paging.h"
#include "store/arenas.h"

static json_t *arena_json(const arena_record *arena) {
    return json_pack("{sI ss ss so}", "id", (json_int_t)arena->id, "name", arena->name, "url",
                     arena->address.url, "created_at", json_timestamp(arena->created_at_ms));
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

bool handle_put_arena(exchange *call) {
    const char *name = NULL;
    arena_address address = {0};
    arena_list found = {0};
    bool is_new = false;
    bool done = read_arena(call->json, &name, &address, &call->why) &&
                store_put_arena(call->db, name, &address, &is_new, &call->why) &&
                store_list_arenas(call->db, name, (store_page){.limit = 1}, &found, &call->why) &&
                exchange_answer_json(call, is_new ? MHD_HTTP_CREATED : MHD_HTTP_OK,
                                     arena_json(&found.items[0]));
    arena_list_free(&found);
    return done;
}

bool handle_list_arenas(exchange *call) {
    store_page page;
    arena_list arenas;
    if (!paging_read(call, PAGE_DEFAULT_LIMIT, &page) ||
        !store_list_arenas(call->db, NULL, page, &arenas, &call->why)) {
        return false;
    }
    json_t *items = json_array();
    int64_t last_key = 0;
    for (size_t i = 0; i < paging_shown(page, arenas.count); i++) {
        json_array_append_new(items, arena_json(&arenas.items[i]));
        last_key = arenas.items[i].id;
    }
    paging_answer(call, items, arenas.count, last_key);
    arena_list_free(&arenas);
    return true;
}
