/* Answering with a list that is JSON already: by the page, or with ?format=csv as one table. */
#pragma once

#include "api/exchange.h"

/* Each item has the store's key as its "id", or as a "key" that is not shown. NULL on failure. */
typedef json_t *(*list_reader)(exchange *call, store_page page);

/* `columns` are those of its CSV, in a list that NULL ends; or NULL if it has none. */
bool listing_answer(exchange *call, list_reader read, const char *const *columns);

/* For a list that is at hand. Releases it; takes NULL, from a failure. */
bool listing_answer_whole(exchange *call, json_t *items, const char *const *columns);

/* Sets *wanted, by the parameter or else by the Accept header. */
bool listing_wants_csv(exchange *call, bool *wanted);

/* Releases the list, and returns its first item; or NULL with "there is no WHAT" if it has none. */
json_t *listing_first(exchange *call, json_t *items, const char *what);

#define LISTING_ONE ((store_page){.limit = 1})
