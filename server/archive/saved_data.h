/*
 * What robots have saved in their data directories: the files that differ from the jar's, under
 * their paths in it, such as "me/Learner.data/scores". A set is a whole bot's, and is sorted.
 */
#pragma once

#include "archive/jar.h"

/* The limits on one robot's directory. The first is classic's quota. */
enum {
    SAVED_DATA_MAX_BYTES = 200000,
    SAVED_DATA_MAX_FILES = 3000,
    SAVED_DATA_MAX_PACKED_BYTES =
        SAVED_DATA_MAX_BYTES + SAVED_DATA_MAX_FILES * (PACKAGE_MAX_PATH_BYTES + 8),
};

/* The files of one robot, which are borrowed from the set. */
file_set saved_data_of(const file_set *data, const char *class_name);

/* Holds the set against the limits, and refuses a file that is in no directory of the bot's. */
bool saved_data_check(const file_set *data, const bot_package *bot, failure *why);

/* Replaces one robot's files by those that its host packed, or else leaves the set as it was. */
bool saved_data_replace(file_set *data, const char *class_name, bytes packed, failure *why);

bool saved_data_equal(const file_set *one, const file_set *other);

/* A new set: `stored`, with the changes that turned `before` into `after`. */
file_set saved_data_merge(const file_set *stored, const file_set *before, const file_set *after);
