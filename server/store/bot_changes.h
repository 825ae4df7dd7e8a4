/* Adding, publishing and deleting bots. A name is its first user's, and the admins'. */
#pragma once

#include "store/bots.h"

/* What a request says about who may see a version. */
typedef enum { PRIVACY_AS_BEFORE, PRIVACY_PRIVATE, PRIVACY_PUBLIC } privacy_wish;

typedef struct {
    const bot_package *package;
    bytes jar;
    privacy_wish privacy;
} bot_upload;

typedef struct {
    int64_t id;
    bool is_new;
} added_bot;

/*
 * The same bytes again find the same bot; others under its name and version are a conflict.
 * A named bot takes the jar, and keeps its id and its results. A bot that was here already is
 * hidden if that is wished, or else that is a conflict; it is never published.
 */
bool store_add_bot(store *transaction, const caller *who, const bot_upload *upload,
                   added_bot *added, failure *why);

typedef struct {
    const char *name, *version;
    const char *secret; /* a remote bot's; NULL for a named one */
    bool is_team;
    privacy_wish privacy;
} fileless_bot;

/* A name and version that are taken are a conflict. */
bool store_add_fileless_bot(store *transaction, const caller *who, const fileless_bot *bot,
                            int64_t *id, failure *why);

/* Hiding a bot that others' results depend on is a conflict. */
bool store_set_privacy(store *transaction, const bot_record *bot, bot_privacy wanted, failure *why);

/* The bot's name, with all its versions. */
bool store_give_name(store *db, int64_t bot_id, const char *account, failure *why);

/* A conflict if it has any match but its trial, or any entry. */
bool store_delete_bot(store *transaction, const bot_record *bot, failure *why);
