/*
 * Builds, as a server sees them. A request queues one, a worker compiles it (see builder.h), and a
 * server's scheduler then makes the bot of the jar, as if that had just been uploaded.
 */
#pragma once

#include "bots/versions.h"
#include "http/routes.h"

/* Trials are matches, so the command that serves passes this in. */
typedef bool trial_queuer(database *transaction, const bot_record *bot, failure *why);

/* Queues a trial of the caller's own bot, if it has had none. */
bool bot_try_if_own(database *transaction, const caller *who, int64_t bot_id,
                    trial_queuer *queue_trial, failure *why);

/* Follows quota_lock(). Answers the request with the build. */
bool build_queue(http_request *req, const bot_upload *upload, bool wants_trial);

/* For a request that build_queue() has answered: obeys ?wait=, and answers with how it ended. */
bool build_await(http_request *req);

/* The scheduler's part. The statement lists the ids of the builds that are compiled. */
extern const char BUILDS_TO_ADMIT[];
bool build_admit(database *db, int64_t id, trial_queuer *queue_trial, failure *why);

extern const route BUILD_ROUTES[];
