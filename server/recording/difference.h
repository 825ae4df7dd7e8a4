/* Where two recordings of a round part ways. */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"

/*
 * Sets *turn to the first that differs, or to 0. Colours do not count: they change nothing, and
 * many robots draw theirs from the clock.
 */
bool recordings_first_difference(bytes one, bytes other, int *turn, failure *why);
