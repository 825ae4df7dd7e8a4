/* Keeps one classic robot or team on somebody else's Tank Royale server, game after game. */
#pragma once

#include "match/match.h"

typedef struct {
    host_pool *pool;
    const bot_package *bot;
    const char *url;
    const char *secret; /* may be NULL */
    const atomic_bool *stop;
} visitor_settings;

/* Returns only once told to stop. Whatever goes wrong is logged, and it then connects again. */
void visitor_run(const visitor_settings *settings);
