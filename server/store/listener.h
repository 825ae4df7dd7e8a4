/* The thread that LISTENs, for watch.h and news.h. Private to the store. */
#pragma once

#include "store/connections.h"

typedef struct listener listener;

listener *listener_start(connection_pool *pool, failure *why);

/* Every watch and reader must have been closed. */
void listener_stop(listener *self);

/* Where the readers of news.h wait. */
typedef struct newsroom newsroom;

#define NEWS_RESET "{\"type\": \"reset\"}"

newsroom *listener_newsroom(const listener *self);
newsroom *newsroom_create(void);
void newsroom_destroy(newsroom *self);
void newsroom_publish(newsroom *self, const char *item);
