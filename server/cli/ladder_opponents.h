/* Whom --against-ladder sets against the bots of a `queue` or a `compare`. */
#pragma once

#include "cli/remote.h"

/*
 * The ladder's first `top` bots that can play, leaving out every version of the bots that
 * `bot_refs` lists. On a melee ladder they come in melees of its size. Returns a new list, or NULL.
 */
json_t *ladder_opponents(rest_client *server, const json_t *ladder, const json_t *bot_refs, int top,
                         failure *why);
