/*
 * Adding a version of a bot: uploaded, remote, or known only by name. Each account has private
 * names of its own. The first to publish under a name holds it from then on.
 */
#pragma once

#include "archive/submission.h"
#include "bots/bots.h"

/* What a request says about who may see a version. */
typedef enum {
    PRIVACY_AS_BEFORE,
    PRIVACY_PRIVATE,
    PRIVACY_PRIVATE_IF_NEW,
    PRIVACY_PUBLIC
} privacy_wish;

typedef struct {
    const submission *bot;
    bytes as_sent; /* the request's file, if there was one */
    privacy_wish privacy;
    bool needs_no_version; /* as a sample does not */
} bot_upload;

typedef struct {
    int64_t id;
    bool is_new;
} added_bot;

/*
 * Finds a bot that the caller can see and that has the same content, or leaves *id at 0. The
 * caller's own is hidden if that is wished, or else that is a conflict. It is never published.
 */
bool bot_find_same(database *transaction, const caller *who, const bot_upload *upload, int64_t *id,
                   failure *why);

/*
 * The upload must have been built. New content without a version gets the next number, and under a
 * version that is taken is a conflict. A named bot takes the jar, and keeps its id and its results.
 */
bool bot_add(database *transaction, const caller *who, const bot_upload *upload, added_bot *added,
             failure *why);

typedef struct {
    const char *name, *version;
    const char *secret; /* a remote bot's; NULL for a named one */
    bool is_team;
    privacy_wish privacy;
} fileless_bot;

/* A name and version that are taken are a conflict. */
bool bot_add_fileless(database *transaction, const caller *who, const fileless_bot *bot,
                      int64_t *id, failure *why);
