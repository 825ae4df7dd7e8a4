/* One game of ours on an outside server: we join its bots, start it as controller, and watch. */
#pragma once

#include <stdatomic.h>

#include "wire/link.h"
#include "wire/messages.h"

/* A secret may be NULL. */
typedef struct {
    const char *url, *bot_secret, *controller_secret;
} arena_address;

/* Starts as all zeros, but for the first two members. */
typedef struct {
    const wire_game *game;
    const atomic_bool *stop; /* may be NULL */

    wire_link *controller;
    wire_link *bots[MAX_SEATS];
    int ids[MAX_SEATS]; /* the server's for each seat */
    char version[32];   /* the server's */
} arena_game;

/* Returns once the game has started. Call arena_game_end() afterwards, whether or not it has. */
bool arena_game_begin(arena_game *self, const arena_address *address, failure *why);

/* Leaving is what aborts an unfinished game. StopGame could hit whichever game came next. */
void arena_game_end(arena_game *self);

/* The game's next tick or round's end, left for link_receive(); NULL if it is not there yet. */
const json_t *arena_game_peek(arena_game *self);

/* Waits for the same, which must be of this type. NULL means that the game is lost. */
const json_t *arena_game_await(arena_game *self, const char *type, failure *why);
