/*
 * What has changed, in whichever process. Each item is an object with a "type"; the triggers in the
 * schema say what else. The type "reset" means that news was lost, and anything may have changed.
 */
#pragma once

#include "base/json.h"
#include "store/store.h"

typedef struct news_reader news_reader;

news_reader *news_open(store *db);
void news_close(news_reader *reader);

/* A new list of the items since the last call. It is empty if none came in time. */
json_t *news_wait(news_reader *reader, int64_t timeout_ns);

/* Ends the wait from another thread, with a reset. */
void news_interrupt(news_reader *reader);
