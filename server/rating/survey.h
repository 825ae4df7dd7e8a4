/*
 * What the estimates are fitted to: a compact copy of a field's played pairings. Taking it is
 * quick, so the field need not be locked while the fit runs. Bots keep their indexes in the field.
 */
#pragma once

#include "rating/field.h"

/* A played pairing, from one bot's side. Shares are fractions here. */
typedef struct {
    uint32_t rival;
    float share;
    float battles;
    float cpu_s; /* 0 if it is unknown */
} meeting;

typedef LIST(meeting) meeting_list;

typedef struct {
    int64_t bot_id;
    bool is_active, is_provisional;
    meeting_list met, inherited;     /* with active bots */
    double scatter_part, usual_part; /* see survey_noise() */
} surveyed_bot;

typedef struct {
    surveyed_bot *bots;
    size_t count, active_count;
    int entrants;          /* in each match */
    double usual_variance; /* of one battle's share, over the whole ladder */
} survey;

/* It gives each pairing to one of its sides, and survey_complete() then gives it to the other. */
survey survey_take(const ladder_field *field, int rounds, int entrants);
void survey_complete(survey *self);
void survey_free(survey *self);

/* Adds one of a bot's pairings, unless it is empty or its rival was not active. */
void survey_add(const survey *self, surveyed_bot *bot, size_t rival, const pairing *sum);
void survey_add_inherited(const survey *self, surveyed_bot *bot, const ladder_field *field,
                          const rival_pairings *inherited);
void surveyed_bot_free(surveyed_bot *bot);

/* The variance that chance in battles gives to the sum of a bot's played shares. */
double survey_noise(const survey *self, const surveyed_bot *bot);
