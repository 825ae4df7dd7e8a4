/* What a match's latest attempt has left so far: rounds, recordings and console logs. */
#pragma once

#include "play/summary.h"
#include "store/store.h"

typedef struct {
    int round, turns;
    const entrant_result *results; /* one for each of the match's entrants */
} round_record;

typedef struct {
    round_record *items;
    size_t count;
    entrant_result *results;
} round_list;

/* In order; the key is the round's number. */
bool store_list_rounds(store *db, const match_summary *match, store_page page, round_list *rounds,
                       failure *why);
void round_list_free(round_list *rounds);

/* Sets a FAILURE_GONE, and returns false. */
bool store_refuse_pruned(const match_summary *match, failure *why);

/* Appends the round's chunk to `out`; or fails, with FAILURE_NOT_FOUND or as above. */
bool store_read_recording(store *db, const match_summary *match, int64_t round, buffer *out,
                          failure *why);

typedef struct {
    int64_t key;
    int round;
    log_entry entry;
} log_record;

typedef struct {
    log_record *items;
    size_t count;
    sql_rows *rows;
} log_list;

enum { LOG_ANY = -1 };

typedef struct {
    int64_t round;  /* or LOG_ANY */
    uint64_t seats; /* a bit for each that is wanted */
} log_filter;

/* In the order printed. */
bool store_list_log(store *db, const match_summary *match, log_filter filter, store_page page,
                    log_list *log, failure *why);
void log_list_free(log_list *log);
