/*
 * What a Tank Royale server says about a game. A bot's id is its seat plus one, and a team's is its
 * side plus one. Each function returns a new reference.
 */
#pragma once

#include "base/json.h"
#include "engine/score.h"
#include "engine/setup.h"

typedef struct {
    const char *name, *version, *author;
    const char *team_name, *team_version; /* NULL for a lone bot */
    const char *battle_name; /* with its version, and a number if it has copies; for bots only */
    start_position start;    /* in the first round */
    int side;
    bool droid;
} wire_player;

/* A view: the strings belong to whoever filled it in. */
typedef struct {
    battlefield_rules battlefield;
    int rounds;
    int turn_timeout_ms;
    bool debug;      /* bots are asked for their drawings */
    bool has_starts; /* or else an outside server chooses them */
    int seat_count;
    wire_player players[MAX_SEATS];
} wire_game;

enum { WIRE_READY_TIMEOUT_S = 10 };

/* {"type": TYPE}, and the same with more members, which are released. */
json_t *message_new(const char *type);
json_t *message_with(const char *type, json_t *members);

json_t *wire_setup(const wire_game *game, const char *game_type);

/* What a player says of itself in its handshake, and what observers are told of it. */
json_t *wire_identity(const wire_player *player);

json_t *wire_game_started_for_bot(const wire_game *game, int seat);
json_t *wire_game_started_for_observer(const wire_game *game);
json_t *wire_round_started(int round);

/* Results count from the start of the game. `sides` has a card for each side. */
json_t *wire_results_for_bot(const score_card *card, int rank);
json_t *wire_results_for_observer(const wire_game *game, const score_card *sides);

/* `audience` is "Bot" or "Observer". Both release the results. */
json_t *wire_round_ended(const char *audience, int round, int turn, json_t *results);
json_t *wire_game_ended(const char *audience, int rounds, json_t *results);

/* Reads a row of results. Figures that are absent are 0. */
score_card wire_read_results(const json_t *row);

/* Reads a GameSetup into all of the game but its players. */
bool wire_read_setup(const json_t *setup, wire_game *game, failure *why);
