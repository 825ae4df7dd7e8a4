/*
 * Matches as workers see them: claiming one fairly, storing its rounds, and sealing its result. A
 * write fails with CODE_LEASE_LOST, and changes nothing, once the match is no longer the worker's.
 */
#pragma once

#include "archive/saved_data.h"
#include "base/buffer.h"
#include "base/failure.h"
#include "base/json.h"
#include "db/sql.h"
#include "jobs/lease.h"
#include "matches/trial_report.h"
#include "play/match.h"

typedef struct {
    char *name;
    const char *sandbox; /* as hosts_sandbox_level() names it */
    int lease_s;
    const char *runtimes_folder; /* NULL if it can host no bot */
} worker_profile;

/* As they are now, since they may be installed while it runs. See runtimes_describe(). */
json_t *worker_runtimes(const worker_profile *who);

/* A worker says so every few seconds. With no slots it says that it has left. */
bool worker_note_presence(database *db, const worker_profile *who, int slots, failure *why);

typedef struct {
    int64_t match_id;
    int attempt;
    bool is_trial;
    int lease_s;
} match_claim;

/*
 * Takes the match whose turn it is, among those whose arena is free and whose remote bots
 * are all in `remote_bots`, a list of ids. That list is then left with just the match's own.
 * The claim is all zeros if there is none. A role that may not read arenas' secrets leaves their
 * matches to others.
 */
bool queue_claim(database *db, const worker_profile *who, json_t *remote_bots, match_claim *claim,
                 failure *why);

/* As a round stores them, and for jsonb_populate_recordset(NULL::entrant, ...). */
sql_value queue_encode_results(const entrant_result *results, int count);

/* It is safe to repeat when it is unknown whether the last call got through. */
bool queue_add_round(database *db, match_claim claim, const round_result *round, bytes recording,
                     failure *why);

/*
 * If every slot has been held for that long, and a share is waiting with none, hands back the
 * newest match of an account that has several in play. Otherwise *match_id is 0.
 */
bool queue_unblock(database *db, int64_t *match_id, failure *why);

/* Fails each queued match that has waited this long for a bot that is away. */
bool queue_fail_deserted(database *db, int patience_s, failure *why);

extern const job_kind MATCH_JOB;

lease match_lease(match_claim claim);

/* An entrant whose saved data a match has changed. */
typedef struct {
    const bot_package *bot;
    int entrant;
    const file_set *before;
    file_set after;
} memory_change;

typedef struct {
    match_claim claim;
    const match_result *result;
    const char *rules_version;
    const trial_findings *findings; /* NULL unless it is a trial */
    const memory_change *changes;
    size_t change_count;
    const match_plan *plan;
    const stats_counter *stats;
    json_t *script;            /* JSON's null if it was cut short, and NULL if none was written */
    const parting *difference; /* NULL unless it is a rerun */
} finished_match;

/*
 * Another part of the transaction that seals a result. The steps come before the match is locked,
 * since a ladder's lock must. If the lease then turns out to be lost, they are rolled back.
 */
typedef bool seal_step(database *transaction, const finished_match *match, failure *why);

/*
 * NULL ends the steps. It is safe to repeat when it is unknown whether the last call got through.
 */
bool queue_seal(database *db, seal_step *const *steps, const finished_match *match, failure *why);
