/* What a volunteer's client should play next. */
#pragma once

#include "rating/schedule.h"

/*
 * Draws two members, likelier the more that their battle would tell for its cost. Nothing is
 * reserved, so the best pair alone would be sent to every client. It takes time in proportion to
 * the members, and reads only the request's first four fields. False if no battle is wanted.
 */
bool suggest_pair(const schedule_request *request, rng *chance, size_t pair[2]);
