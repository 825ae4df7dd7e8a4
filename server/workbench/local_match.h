/* One of the many matches of a testbed or a comparison on this machine: played, or from the cache.
 */
#pragma once

#include <stdatomic.h>

#include "archive/submission.h"
#include "hosts/hosts.h"
#include "play/match.h"

/* The others in a match: one bot, or several for a melee. It only borrows. */
typedef struct {
    const char *label, *group; /* the group is "" if it is in none */
    const submission *bots;
    int bot_count;
    int repetition; /* how often the same bots stand earlier in the list */
} opposition;

/* What all the matches share. */
typedef struct {
    host_supply *supply;
    hosts_settings hosts; /* the supply's */
    int java_release;
    match_settings settings; /* already checked; the matches' seeds follow from this one */
    const opposition *opponents;
    size_t opponent_count;
    const char *cache_folder; /* or NULL */
    int thread_count;
} workbench;

/* The bot takes the first seats. */
match_plan workbench_plan(const workbench *bench, const submission *bot, size_t opponent);

typedef struct {
    const submission *bot;
    size_t opponent;
    int repeat; /* from 0; with the opponent, it decides the seed */
    size_t tag; /* the caller's own */

    int64_t seed;
    json_t *results; /* by entrant, as in a match */
    json_t *stats;   /* as stats_sums_json() gives them */
    double seconds;  /* that it took when it was played */
    bool was_cached;
} local_match;

/* Fills in the second group of members. */
bool local_match_play(const workbench *bench, local_match *match, const atomic_bool *stop,
                      failure *why);
void local_match_free(local_match *match);

/* The settings as public fields, in a new object. */
json_t *workbench_settings_json(const workbench *bench);
