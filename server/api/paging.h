/* Lists, which are {"items": [...], "next": CURSOR or null}, continued with ?cursor=. */
#pragma once

#include "api/exchange.h"

enum { PAGE_DEFAULT_LIMIT = 100, PAGE_MAX_LIMIT = 1000 };

/* The key that ?cursor= stands for, or 0 without one. */
bool paging_read_cursor(exchange *call, int64_t *after);

/* Reads ?cursor= and ?limit=. The page is one item longer, to find out whether more follow. */
bool paging_read(exchange *call, int default_limit, store_page *page);

/* How many of the items that the store found are to be shown. */
size_t paging_shown(store_page page, size_t found);

/* Releases `items`, which holds those shown. `last_key` is the key of the last of them. */
bool paging_answer(exchange *call, json_t *items, size_t found, int64_t last_key);

/* The value of "next" for a list that goes on after this key. */
json_t *paging_cursor(int64_t last_key);
