/* Bots that run elsewhere and connect to us: their secrets, and whether they are here. */
#pragma once

#include "store/store.h"

/* Any other kind of bot is a conflict. */
bool store_replace_bot_secret(store *db, int64_t id, const char *secret, failure *why);

/* *id is 0 if no bot has that secret. */
bool store_find_remote_bot(store *db, const char *secret, int64_t *id, failure *why);

/* The bot counts as online for that much longer; for 0 seconds, it has left. Workers are woken. */
bool store_mark_online(store *db, int64_t id, int seconds, failure *why);

/* Fails each queued match that has waited this long for a bot that is away. */
bool store_fail_deserted_matches(store *db, int patience_s, failure *why);
