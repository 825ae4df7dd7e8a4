/*
 * Answering with a list: as {"items": [...], "next": CURSOR or null}, which ?cursor= continues, or
 * with ?format=csv as one table.
 */
#pragma once

#include "http/request.h"

/* For routes' lists of parameters. */
#define PAGE_PARAMETERS "limit", "cursor"
#define TABLE_PARAMETERS PAGE_PARAMETERS, "format"

enum { PAGE_DEFAULT_LIMIT = 100, PAGE_MAX_LIMIT = 1000 };

/* The value of "next" for a list that goes on after this key. */
json_t *paging_cursor(int64_t last_key);

/* The key that ?cursor= stands for, or 0 without one. */
bool paging_read_cursor(http_request *req, int64_t *after);

/* Reads ?cursor= and ?limit=. The page is one item longer, to find out whether more follow. */
bool paging_read(http_request *req, int default_limit, db_page *page);

/* How many of the items that a query found are to be shown. */
size_t paging_shown(db_page page, size_t found);

/* Releases `items`, which holds those shown. `last_key` is the key of the last of them. */
bool respond_page(http_request *req, json_t *items, size_t found, int64_t last_key);

/* Each item has the cursor's key as its "id", or as a "key" that is not shown. NULL on failure. */
typedef json_t *(*list_reader)(http_request *req, db_page page);

#define ONE_ITEM ((db_page){.limit = 1})

/* Sets *wanted, by the parameter or else by the Accept header. */
bool list_wants_csv(http_request *req, bool *wanted);

/* `columns` are those of its CSV, in a list that NULL ends; or NULL if it has none. */
bool respond_list(http_request *req, list_reader read, const char *const *columns);

/* For a list that is at hand. Releases it; takes NULL, from a failure. */
bool respond_whole_list(http_request *req, json_t *items, const char *const *columns);

/* Releases the list, and returns its first item; or NULL with "there is no WHAT" if it has none. */
json_t *list_first(http_request *req, json_t *items, const char *what);

/* Releases the items, which are keyed as a list_reader's are. Takes NULL, from a failure. */
bool respond_keyed_page(http_request *req, db_page page, json_t *items);
