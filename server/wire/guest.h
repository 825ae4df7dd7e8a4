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
} guest_party;

/* Call guest_leave() afterwards, whether or not this succeeds. */
bool guest_join(guest_party *party, const char *url, const char *secret, const wire_player *members,
                failure *why);
void guest_leave(guest_party *party);

/* Waits until a game starts with every member in it, and reads its setup. */
bool guest_await_game(guest_party *party, wire_game *game, failure *why);

/*
 * Waits until the deadline for a member's next tick or round's end, which is left for
 * link_receive(); *news is NULL if none has come. False means that the game is lost: the server has
 * gone, or has dropped the game or begun another.
 */
bool guest_peek(guest_party *party, int member, int64_t deadline_ns, const json_t **news,
                failure *why);
