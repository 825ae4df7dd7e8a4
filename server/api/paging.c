#include "api/paging.h"

#include "base/text.h"

/* Keeps clients from taking cursors for numbers, and leaves room for other kinds. */
#define CURSOR_PREFIX "k"

json_t *paging_cursor(int64_t last_key) {
    return json_sprintf(CURSOR_PREFIX "%lld", (long long)last_key);
}

bool paging_read_cursor(exchange *call, int64_t *after) {
    const char *cursor = exchange_parameter(call, "cursor");
    *after = 0;
    return cursor == NULL ||
           (text_starts_with(cursor, CURSOR_PREFIX) &&
            text_to_integer(cursor + sizeof CURSOR_PREFIX - 1, after) && *after > 0) ||
           REFUSE(call, MHD_HTTP_BAD_REQUEST,
                  "cursor must be the \"next\" of an earlier page, not \"%.80s\"", cursor);
}

bool paging_read(exchange *call, int default_limit, store_page *page) {
    int64_t limit = default_limit;
    if (!exchange_read_integer(call, "limit", 1, PAGE_MAX_LIMIT, &limit)) {
        return false;
    }
    page->limit = (int)limit + 1;
    return paging_read_cursor(call, &page->after);
}

size_t paging_shown(store_page page, size_t found) {
    return found == (size_t)page.limit ? found - 1 : found;
}

bool paging_answer(exchange *call, json_t *items, size_t found, int64_t last_key) {
    json_t *next = json_array_size(items) < found ? paging_cursor(last_key) : json_null();
    return exchange_answer_json(call, MHD_HTTP_OK,
                                json_pack("{so so}", "items", items, "next", next));
}
