/*
 * What entering a ladder and entering a tournament have in common.
 *
 * A bot whose trial has yet to end is entered at once, since a server may have no worker to try it.
 * The entry is then "on trial": if the trial fails it is undone, and what it replaced comes back.
 */
#pragma once

#include "bots/bots.h"
#include "http/request.h"
#include "play/competition_rules.h"
#include "policy/policy.h"

#define ENTRY_FIELDS "bot", "force", "publish"

typedef struct {
    caller who;
    bot_record bot; /* locked */
    bool force;     /* whatever its trial finds */
    bool publish;   /* it, if it is private */
} entry_request;

/* Follows the lock of the ladder or the tournament. Locks the body's bot, and asks the policy. */
bool entry_request_read(http_request *req, bool is_open, entry_request *entry);

bool entry_is_on_trial(const entry_request *entry);

/* Refuses a bot that may not take part. One that may is published, and its trial is hastened. */
bool entry_admit(database *transaction, const entry_request *entry, const competition_rules *terms,
                 failure *why);
