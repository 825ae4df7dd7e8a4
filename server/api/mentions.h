/* How requests name bots: by id, by "name version", or by a name for its latest upload. */
#pragma once

#include "play/settings.h"
#include "store/bots.h"

/* Digits alone are an id. NULL gives a mention of nothing. */
bot_mention mention_in_text(const char *text);

/* A list of the one bot. One that does not exist, or is hidden from the caller, is invalid. */
bool mention_find(store *db, const caller *who, const json_t *mention, bot_list *found,
                  failure *why);

/* Refuses a bot that we know only by name. */
bool mention_check_playable(const bot_record *bot, failure *why);

typedef struct {
    int64_t id;
    int seat_count;
    bool is_classic, is_remote;
} player;

/* Finds a bot that is to play under these settings. */
bool mention_find_player(store *db, const caller *who, const json_t *mention,
                         const match_settings *settings, player *found, failure *why);

/* Refuses players that cannot meet in one match, and settings that are out of range. */
bool players_check(const player *players, int count, const match_settings *settings, failure *why);

bool players_are_classic(const player *players, size_t count);
