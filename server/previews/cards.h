/*
 * What a link to a page tells of it. A card is an object with a `title`, a `description`, and
 * `rows` of a `place`, a `name` and a `figure`. Each function returns a new one, or NULL.
 */
#pragma once

#include "http/request.h"

enum { CARD_MAX_ROWS = 6 };

/* These are of the thing that the path names, as req->who may see it. */
typedef json_t *card_maker(http_request *req);
card_maker card_of_match, card_of_bot, card_of_ladder, card_of_entrant, card_of_tournament;

/* From here on the request is answered as a visitor's would be, whoever made it. */
void request_become_visitor(http_request *req);

/* The top of the path's ladder. */
json_t *card_of_standings(http_request *req, size_t row_count);

/* Where a bot stands on a ladder: {rank, of, figure}, or JSON's null if it has no rank there. */
json_t *card_standing(database *db, const char *slug, int64_t bot_id, failure *why);
