/*
 * The estimates and LiteRumble's measures, which docs/ladders.md defines. All come from the
 * pairings as they are now, so none can go stale. A measure that is undefined is NaN.
 */
#pragma once

#include "rating/forecast.h"

/* A running mean over some of a bot's pairings. All zeros is an empty one. */
typedef struct {
    int64_t pairings, battles, wins;
    double shares, survivals;
    int64_t error_count;
    double errors;
    int64_t latest_ms;
} average;

/* Passes over a pairing that has no battles. */
void average_add(average *mean, const pairing *sum, int rounds);

double average_aps(const average *mean);
double average_error(const average *mean); /* the square of the APS's standard error */
double average_pwin(const average *mean);
double average_survival(const average *mean);

typedef struct {
    const field_member *who; /* in the field */
    size_t rank, aps_rank;   /* from 1; by the estimate, and by APS as on LiteRumble */
    double estimate, estimate_ci;
    bool is_provisional;
    average mean;
    double anpp, vote;
    double lowest, highest; /* of the shares that others have against it */
    int highest_count;
} standing;

/* It points into its field and its forecast, and lasts until either changes. */
typedef struct {
    const ladder_field *source;
    const forecast *outlooks;
    standing *by_index; /* like the field's members; only the active are filled in */
    size_t *order;      /* the active members' indexes: by rank, which has the unrated last */
    size_t *aps_order;
    size_t count, rated_count;
} standings;

/* The forecast may be older than the field. Played pairings always count as they are now. */
void standings_compute(standings *table, const ladder_field *source, const forecast *outlooks,
                       int rounds);
void standings_free(standings *table);

/* NULL unless the bot is active. */
const standing *standings_find(const standings *table, int64_t bot_id);

/* How a share against that rival compares with the worst and the best that anyone has. */
double standings_npp(const standing *rival, double share);

/* How much better a bot does against a rival than its neighbours in the table do. */
double standings_knnpbi(const standings *table, const standing *own, const standing *rival);
