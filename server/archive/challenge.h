/* RoboRunner's challenge files, NAME.rrc: a list of opponents, and how to score against them. */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"
#include "base/text.h"

enum { CHALLENGE_MAX_BYTES = 1024 * 1024 };

typedef enum {
    STYLE_PERCENT_SCORE,
    STYLE_SURVIVAL_FIRSTS,
    STYLE_SURVIVAL_SCORE,
    STYLE_BULLET_DAMAGE,
    STYLE_MOVEMENT,
} scoring_style;

typedef struct {
    char *opponents; /* with commas between */
    char *group;     /* "" if it is in none */
} challenge_battle;

typedef struct {
    char *title;
    scoring_style style;
    int rounds, width, height;
    LIST(challenge_battle) battles;
} challenge;

/* The caller frees the challenge whatever the outcome. A message names the line at fault. */
bool challenge_read(bytes content, challenge *found, failure *why);
bool challenge_read_file(const char *path, challenge *found, failure *why);
void challenge_free(challenge *found);

bool challenge_is_meant(const char *argument);
const char *scoring_style_name(scoring_style style);
