/*
 * A stored bot: finding and locking it, and whether it may be hidden, published or entered in a
 * competition. A name's lock is the lock of all its versions, whoever owns them.
 */
#pragma once

#include "archive/package.h"
#include "http/request.h"
#include "http/routes.h"
#include "play/competition_rules.h"
#include "policy/policy.h"

typedef struct {
    bool is_private; /* it and its matches are hidden from all but its owner and the admins */
    bool public_file, public_logs;
} bot_privacy;

/* How a user names a bot: by one or the other. */
typedef struct {
    int64_t id;
    const char *label; /* "name version", or a name alone; either may follow "owner/" */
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
    int64_t holder_id; /* who may publish under its name; 0 if anyone may */
    bot_privacy privacy;
    struct {
        int64_t match_id; /* 0 if the bot has had none */
        bool is_pending;
        char failure[16]; /* its outcome, if it has finished with any but "ok" */
    } trial;
} bot_record;

/* Refuses a bot that we know only by name. */
bool bot_check_playable(const bot_record *bot, failure *why);

/*
 * A name alone stands for its latest upload, and the reader's own before any other's. What is
 * hidden from the reader is not found.
 */
bool bot_get(database *db, const caller *reader, bot_ref ref, bot_record *bot, failure *why);

/* The bot is read after the lock, in a statement of its own, to see what the last holder did. */
bool bot_lock(database *transaction, const caller *reader, int64_t id, bot_record *bot,
              failure *why);

/* Finds the bot that a request's body names. One that is not there makes the request invalid. */
bool bot_resolve(database *db, const caller *reader, const json_t *field, bot_record *bot,
                 failure *why);

/*
 * Keeps these bots from being hidden or deleted until the transaction ends, and checks
 * that the reader can still see them. Releases `ids`, whose lists may be nested.
 */
bool bots_hold(database *transaction, const caller *reader, json_t *ids, failure *why);

bool bot_read_upload_hash(database *db, int64_t bot_id, uint8_t sha256[32], failure *why);

/* Appends the bot's upload to `out`. */
bool bot_read_upload(database *db, int64_t bot_id, buffer *out, failure *why);

/* Locks the bot whose id is the first in the path, and asks the policy about it. */
bool bot_lock_and_authorize(http_request *req, bot_record *bot);

bool bot_check_may_publish(const caller *who, const char *name, int64_t holder_id, failure *why);

/* Gives the bot's name to its owner, if nobody holds it. */
bool bot_claim_name(database *transaction, int64_t bot_id, failure *why);

/* Follows bot_lock(). Refuses a bot that has matches or entries, and says which. */
bool bot_check_unused(database *transaction, const bot_record *bot, bool only_in_public,
                      failure *why);

/*
 * Follows bot_lock(). Hiding a bot hides its owner's matches with it, and is refused if others'
 * public results depend on it. Publishing one claims its name, and leaves its private matches
 * private.
 */
bool bot_set_privacy(database *transaction, const bot_record *bot, bot_privacy wanted,
                     failure *why);

#define ENTRY_FIELDS "bot", "force", "publish"

/* What entering a ladder and entering a tournament have in common. */
typedef struct {
    caller who;
    bot_record bot; /* locked */
    bool force;     /* whatever its trial finds */
    bool is_sealed; /* so it may stay private, and its name may be anyone's */
    bool publish;   /* it, if it is private */
} entry_request;

/* Follows the lock of the ladder or the tournament. Locks the body's bot, and asks the policy. */
bool entry_request_read(http_request *req, policy_facts place, entry_request *entry);

/*
 * A bot whose trial has yet to end is entered at once, since a server may have no worker to try it.
 * The entry is then "on trial": if the trial fails it is undone, and what it replaced comes back.
 */
bool entry_is_on_trial(const entry_request *entry);

/* Refuses a bot that may not take part. One that may is published, and its trial is hastened. */
bool entry_admit(database *transaction, const entry_request *entry, const competition_rules *terms,
                 failure *why);
