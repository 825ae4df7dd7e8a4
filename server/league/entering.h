/*
 * Who may enter which bot where. Admins may enter any bot, even where entries are not open.
 *
 * A bot whose trial has yet to end is entered at once, since a server may have no worker to try it.
 * The entry is then "on trial": if the trial fails it is undone, and what it replaced comes back.
 */
#pragma once

#include "store/bots.h"
#include "store/ladders.h"
#include "store/tournaments.h"

typedef struct {
    caller who;
    const bot_record *bot;
    bool force;       /* whatever its trial finds */
    bool publish;     /* it, if it is private */
    bool keep_others; /* on a ladder, its other versions stay; only an admin may leave them */
    int seed;         /* in a tournament; or 0 */
} entry_request;

bool entering_ladder(store *transaction, ladder_record *ladder, const entry_request *request,
                     failure *why);

/* Follows the tournament's lock. */
bool entering_tournament(store *transaction, const tournament_record *tournament,
                         const entry_request *request, failure *why);

/* Confirms or undoes a root's entries whose trials have ended. */
bool entering_apply_trials(store *db, ladder_record *root, failure *why);
