/* A match played on an outside Tank Royale server, with all of its bots ours. */
#pragma once

#include "play/referee.h"
#include "wire/arena_game.h"

/* Its match_plan's venue. */
typedef struct {
    arena_address address;
    char version[32]; /* the server's, once the game has started */
} arena_venue;

extern const referee ARENA_REFEREE;
