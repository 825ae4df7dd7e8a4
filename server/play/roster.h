/* Who sits where in a match, what each robot is called, and what it may know of the others. */
#pragma once

#include "hosts/requests.h"
#include "play/match.h"

typedef struct {
    const match_plan *plan;
    game_setup setup;
    const package_member *robots[MAX_SEATS];
    char *names[MAX_SEATS];      /* by seat, as classic Robocode would name them */
    char *side_names[MAX_SEATS]; /* by entrant */
    char disguises[MAX_SEATS][16];
} roster;

/* Where the rules have no sentries, a sentry plays as an ordinary robot. */
void roster_init(roster *list, const match_plan *plan, bool has_sentries);
void roster_free(roster *list);

/* Both borrow from the roster. */
void roster_describe(const roster *list, wire_game *game);
void roster_brief(const roster *list, int seat, uint64_t random_seed, briefing *brief);
