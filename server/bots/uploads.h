/* Adding bots: uploaded, remote, or known only by name. A name belongs to whoever first uses it. */
#pragma once

#include "archive/package.h"
#include "http/routes.h"
#include "policy/policy.h"

/* Trials are matches, so the command that serves passes this in. */
typedef struct {
    bool (*queue_trial)(database *transaction, int64_t owner_id, int64_t bot_id,
                        const bot_package *bot, failure *why);
} upload_hooks;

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

typedef struct {
    const char *name, *version;
    const char *secret; /* a remote bot's; NULL for a named one */
    bool is_team;
    privacy_wish privacy;
} fileless_bot;

/*
 * The same bytes again find the same bot; others under its name and version are a conflict.
 * A named bot takes the jar, and keeps its id and its results. A bot that was here already is
 * hidden if that is wished, or else that is a conflict; it is never published.
 */
bool bot_add(database *transaction, const caller *who, const bot_upload *upload, added_bot *added,
             failure *why);

/* A name and version that are taken are a conflict. */
bool bot_add_fileless(database *transaction, const caller *who, const fileless_bot *bot,
                      int64_t *id, failure *why);

extern const route UPLOAD_ROUTES[];
