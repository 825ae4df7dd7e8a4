/* Keeps one classic robot or team on somebody else's Tank Royale server, game after game. */
#pragma once

#include "play/match.h"

typedef struct {
    host_supply *supply;
    const bot_package *bot;
    const char *url;
    const char *secret; /* may be NULL */
    const atomic_bool *stop;
} lent_robot_settings;

/* Returns only once told to stop. Whatever goes wrong is logged, and it then connects again. */
void lent_robot_run(const lent_robot_settings *settings);
