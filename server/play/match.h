/* Plays one match on the calling thread. Nothing here knows of the database. */
#pragma once

#include <stdatomic.h>

#include "archive/saved_data.h"
#include "hosts/hosts.h"
#include "play/referee.h"
#include "play/result.h"
#include "play/script.h"
#include "play/settings.h"
#include "recording/stats.h"
#include "wire/link.h"

typedef struct {
    match_settings settings; /* already checked */
    int entrant_count;
    const bot_package *entrants[MAX_SEATS]; /* their members take the seats in order */
    wire_link *links[MAX_SEATS];            /* by entrant, each remote bot's; only borrowed */
    file_set saved_data[MAX_SEATS];         /* by entrant, from earlier matches; likewise */
    const match_script *script;             /* of the match that this one repeats, or NULL */

    bool waits_for_debugger; /* remote bots may take any time, since they stop at breakpoints */
    /* For a game on an outside server: its referee, and what that needs. Otherwise NULL. */
    const referee *outside;
    void *venue;
    bool has_strangers; /* bots that are not entrants play too, in the seats after theirs */
} match_plan;

int match_count_seats(const match_plan *plan);

enum { MATCH_DEFAULT_LOG_LIMIT = 1024 * 1024 };

/* Whoever keeps or shows the match. Any member may be NULL. Arguments last for the call only. */
typedef struct {
    void *context;
    void (*on_frame)(void *context, const frame *world);
    /* Returning false abandons the match. */
    bool (*on_round)(void *context, const round_result *round, failure *why);
    /* At the end, for each entrant whose saved data has changed. It has been checked. */
    void (*on_saved_data)(void *context, int entrant, const file_set *data);
    /* At the end, unless the match followed one or an outside server played it. */
    void (*on_script)(void *context, const match_script *script);
    stats_counter *stats; /* all zeros; the match counts into it, and the caller frees it */
    /* Another thread, or a signal handler, sets this to abandon the match within a moment. */
    const atomic_bool *stop;
    size_t log_limit; /* how many bytes of each seat's console to pass on; 0 for the default */
} match_observer;

/*
 * Whatever robots do is part of the result. False means that the match was abandoned or that we
 * failed, and then there is no result. Either way every host has ended on return.
 */
bool match_play(host_supply *supply, const match_plan *plan, const match_observer *observer,
                match_result *result, failure *why);
