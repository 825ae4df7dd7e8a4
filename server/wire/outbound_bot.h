/* One bot or team of ours, connected to somebody else's server: a link for each member. */
#pragma once

#include <stdatomic.h>

#include "wire/link.h"
#include "wire/messages.h"

/* Starts as all zeros, but for the first two members. */
typedef struct {
    const atomic_bool *stop;
    int member_count;
    wire_link *links[MAX_SEATS];
    int ids[MAX_SEATS]; /* the server's for each member, in the game now starting */
} outbound_bot;

/* Call outbound_bot_leave() afterwards, whether or not this succeeds. */
bool outbound_bot_join(outbound_bot *party, const char *url, const char *secret,
                       const wire_player *members, failure *why);
void outbound_bot_leave(outbound_bot *party);

/* Waits until a game starts with every member in it, and reads its setup. */
bool outbound_bot_await_game(outbound_bot *party, wire_game *game, failure *why);

/*
 * Waits until the deadline for a member's next tick or round's end, which is left for
 * link_receive(); *news is NULL if none has come. False means that the game is lost: the server has
 * gone, or has dropped the game or begun another.
 */
bool outbound_bot_peek(outbound_bot *party, int member, int64_t deadline_ns, const json_t **news,
                       failure *why);
