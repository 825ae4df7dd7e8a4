/* Reading bots, and the uploads behind them. */
#pragma once

#include "archive/package.h"
#include "base/json.h"
#include "store/trials.h"

typedef struct {
    int64_t match_id; /* 0 if the bot has had no trial */
    const char *state;
    bool finished; /* only then do the rest count */
    int64_t turns;
    trial_findings findings;
} trial_record;

typedef struct {
    bool is_private; /* it and its matches are hidden from all but its owner and the admins */
    bool public_file, public_logs;
} bot_privacy;

typedef struct {
    int64_t id;
    const char *name, *version;
    bot_origin origin;
    bool online; /* a remote bot */
    bool team;
    json_t *members; /* one {name, version, advanced, droid, sentry} for each seat */
    const char *author, *description, *webpage;
    int code_size;
    const char *sha256; /* in hex; NULL without an upload */
    int size;           /* of the upload, in bytes */
    int64_t created_at_ms;
    int64_t owner_id;
    const char *owner;
    bool owner_is_admin;
    bot_privacy privacy;
    trial_record trial;
} bot_record;

typedef struct {
    bot_record *items;
    size_t count;
    sql_rows *rows;
} bot_list;

/* How a user names a bot: by one or the other. */
typedef struct {
    int64_t id;
    const char *label; /* "name version", or a name alone */
} bot_mention;

/* Members that are zero do not filter. */
typedef struct {
    caller reader;
    bot_mention mention;
    const char *name, *version, *owner;
    const char *search; /* part of the name, in any case */
} bot_filter;

/* Newest first; the key is the id. */
bool store_list_bots(store *db, const bot_filter *filter, store_page page, bot_list *bots,
                     failure *why);
void bot_list_free(bot_list *bots);

/* A list of the one bot, or FAILURE_NOT_FOUND. */
bool store_get_bot(store *db, const caller *reader, int64_t id, bot_list *bot, failure *why);

bool store_read_upload_hash(store *db, int64_t bot_id, uint8_t sha256[32], failure *why);

/* Appends the bot's upload to `out`. */
bool store_read_upload(store *db, int64_t bot_id, buffer *out, failure *why);
