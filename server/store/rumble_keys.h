/* The keys of volunteers' RoboRumble clients, and what those may know. Only hashes are kept. */
#pragma once

#include "store/ladders.h"

/* From then on the ladder shares files. */
json_t *store_add_rumble_key(store *db, const ladder_record *root, const char *secret,
                             const char *note, failure *why);

/* Newest first. */
json_t *store_list_rumble_keys(store *db, const ladder_record *root, store_page page, failure *why);

/* Its results stay, until they are voided. */
bool store_revoke_rumble_key(store *db, const ladder_record *root, int64_t id, failure *why);

typedef struct {
    int64_t id, ladder_id;
} rumble_key;

/* One that is unknown or revoked is forbidden. */
bool store_find_rumble_key(store *db, const char *secret, rumble_key *key, failure *why);

/* Whether the bot is active there, and its owner has agreed or has published the file. */
bool store_shares_file(store *db, int64_t ladder_id, int64_t bot_id, bool *shares, failure *why);

/* What decides whether a key may enter or retire the bot of some name and version. */
typedef struct {
    int64_t bot_id;    /* 0 if we have no such version */
    bool is_guarded;   /* the name is an author's, or the bot is private or no classic robot */
    bool is_too_large; /* for this weight class */
    bool failed_trial;
    bool has_entered, is_active;
    bool has_entered_root, is_active_on_root, entered_by_key;
    bool may_join; /* it is not retired, unless by a key and so long ago that all clients know */
} rumble_standing;

bool store_look_up_competitor(store *db, const ladder_record *ladder, const char *name,
                              const char *version, rumble_standing *found, failure *why);
