/* The public match object, which the REST API serves and `tankard play --json` prints. */
#pragma once

#include "base/json.h"
#include "play/result.h"
#include "play/script.h"
#include "play/settings.h"

typedef enum {
    MATCH_QUEUED,
    MATCH_RUNNING,
    MATCH_FINISHED,
    MATCH_FAILED,
    MATCH_CANCELLED,
    MATCH_STATE_COUNT
} match_state;

const char *match_state_name(match_state state);
bool match_state_parse(const char *name, match_state *state, failure *why);
bool match_state_has_ended(match_state state);

typedef struct {
    int64_t bot_id;
    const char *name, *version;
    bool is_remote;
    int64_t owner_id;
    const char *owner; /* or NULL */
    bool has_public_logs;
    int seat_count; /* entrants take the seats in order, and a team takes several */
} match_entrant;

typedef struct {
    int64_t original_id; /* 0 unless the match plays another again */
    bool is_compared;    /* with that one, as it finished */
    parting difference;
} rerun_findings;

/* A view: the strings belong to whoever filled it in. Ids and times that are 0 show as null. */
typedef struct {
    int64_t id;
    match_state state;
    int attempt; /* how many times it has been started */
    match_settings settings;
    const char *rules_version;
    const char *arena; /* an outside arena's name, or NULL */
    struct {
        const char *purpose; /* NULL for "requested" */
        int64_t owner_id, batch_id;
        const char *owner, *ladder, *tournament; /* names, or NULL */
    } source;
    bool has_memory; /* its bots keep their saved data on its ladder or in its batch */
    rerun_findings rerun;
    bool is_private;
    bool is_pruned; /* its replay is gone */
    bool is_pinned; /* it will never be */
    bool is_void;   /* a voiding holds its results */
    int entrant_count;
    match_entrant entrants[MAX_SEATS];
    int rounds_played;
    match_result result; /* until it has finished, only `turns` is read */
    const char *error;   /* why it failed, or NULL */
    int64_t created_at_ms, started_at_ms, ended_at_ms; /* since 1970 */
} match_summary;

/* Both return a new reference; json_append_new() writes and releases it. */
json_t *match_summary_json(const match_summary *match);

/* The rows of `results`, for the whole match or for one round of it. */
json_t *match_results_json(const match_summary *match, const entrant_result *results);

/* Adds the fields from `rank` on to a row, and returns it. They name the database's columns too. */
json_t *match_add_result_json(json_t *row, const entrant_result *result);

/* Gives each object of a list the name and version of its `entrant`. */
void match_name_seats_in(const match_summary *match, json_t *seats);
