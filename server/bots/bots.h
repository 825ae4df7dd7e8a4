/*
 * Bots: finding, showing, publishing and deleting them. A name is owned with all of its versions,
 * and its lock is the lock of each.
 */
#pragma once

#include "archive/package.h"
#include "http/request.h"
#include "http/routes.h"
#include "policy/policy.h"

typedef struct {
    bool is_private; /* it and its matches are hidden from all but its owner and the admins */
    bool public_file, public_logs;
} bot_privacy;

/* How a user names a bot: by one or the other. */
typedef struct {
    int64_t id;
    const char *label; /* "name version", or a name alone */
} bot_ref;

/* Digits alone are an id. NULL gives a reference to nothing. */
bot_ref bot_ref_parse(const char *text);

typedef struct {
    int64_t id;
    char name[PACKAGE_MAX_NAME_BYTES + 1], version[PACKAGE_MAX_VERSION_BYTES + 1];
    bot_origin origin;
    bool team;
    int member_count, code_size;
    int64_t owner_id;
    bool owner_is_admin;
    bot_privacy privacy;
    struct {
        int64_t match_id; /* 0 if the bot has had none */
        bool is_pending;
        char failure[16]; /* its outcome, if it has finished with any but "ok" */
    } trial;
} bot_record;

/* Refuses a bot that we know only by name. */
bool bot_check_playable(const bot_record *bot, failure *why);

/* A name alone stands for its latest upload. What is hidden from the reader is not found. */
bool bot_get(database *db, const caller *reader, bot_ref ref, bot_record *bot, failure *why);

/* The bot is read after the lock, in a statement of its own, to see what the last holder did. */
bool bot_lock(database *transaction, const caller *reader, int64_t id, bot_record *bot,
              failure *why);

/* Finds the bot that a request's body names. One that is not there makes the request invalid. */
bool bot_resolve(database *db, const caller *reader, const json_t *field, bot_record *bot,
                 failure *why);

/*
 * Keeps these bots from being hidden, deleted or handed over until the transaction ends, and checks
 * that the reader can still see them. Releases `ids`, whose lists may be nested.
 */
bool bots_hold(database *transaction, const caller *reader, json_t *ids, failure *why);

/* A new reference, or NULL. */
json_t *bot_present(http_request *req, int64_t id);

bool bot_read_upload_hash(database *db, int64_t bot_id, uint8_t sha256[32], failure *why);

/* Appends the bot's upload to `out`. */
bool bot_read_upload(database *db, int64_t bot_id, buffer *out, failure *why);

bool bot_respond_with_file(http_request *req, const bot_record *bot);

/* Locks the bot whose id is the first in the path, and asks the policy about it. */
bool bot_lock_and_authorize(http_request *req, bot_record *bot);

/*
 * Follows bot_lock(). Hiding a bot hides its owner's matches with it, and is refused if others'
 * public results depend on it. Publishing one leaves its private matches private.
 */
bool bot_set_privacy(database *transaction, const bot_record *bot, bot_privacy wanted,
                     failure *why);

extern const route BOT_ROUTES[];
