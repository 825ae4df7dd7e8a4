#include "wire/messages.h"

#include <math.h>

#include "base/memory.h"

json_t *message_new(const char *type) {
    return json_pack("{ss}", "type", type);
}

json_t *message_with(const char *type, json_t *members) {
    json_t *message = message_new(type);
    json_object_update_new(message, members);
    return message;
}

json_t *wire_setup(const wire_game *game, const char *game_type) {
    static const char *const LOCKS[] = {"isArenaWidthLocked",
                                        "isArenaHeightLocked",
                                        "isMinNumberOfParticipantsLocked",
                                        "isMaxNumberOfParticipantsLocked",
                                        "isNumberOfRoundsLocked",
                                        "isGunCoolingRateLocked",
                                        "isMaxInactivityTurnsLocked",
                                        "isTurnTimeoutLocked",
                                        "isReadyTimeoutLocked"};
    const battlefield_rules *battlefield = &game->battlefield;
    json_t *setup =
        json_pack("{ss si si si si sf si si si si}", "gameType", game_type, "arenaWidth",
                  battlefield->width, "arenaHeight", battlefield->height, "minNumberOfParticipants",
                  game->seat_count, "numberOfRounds", game->rounds, "gunCoolingRate",
                  battlefield->gun_cooling, "maxInactivityTurns", battlefield->inactivity_turns,
                  "turnTimeout", game->turn_timeout_ms * 1000, "readyTimeout",
                  WIRE_READY_TIMEOUT_S * 1000000, "defaultTurnsPerSecond", 30);
    for (size_t i = 0; i < COUNT_OF(LOCKS); i++) {
        json_object_set_new(setup, LOCKS[i], json_false());
    }
    return setup;
}

static int figure(const json_t *row, const char *name) {
    return (int)fmax(0, fmin(json_number_value(json_object_get(row, name)), 1e9));
}

bool wire_read_setup(const json_t *setup, wire_game *game, failure *why) {
    battlefield_rules *battlefield = &game->battlefield;
    game->turn_timeout_ms = 1 + (figure(setup, "turnTimeout") - 1) / 1000;
    bool read = json_read_int(setup, "arenaWidth", &battlefield->width, why) &&
                json_read_int(setup, "arenaHeight", &battlefield->height, why) &&
                json_read_number(setup, "gunCoolingRate", &battlefield->gun_cooling, why) &&
                json_read_int(setup, "maxInactivityTurns", &battlefield->inactivity_turns, why) &&
                json_read_int(setup, "numberOfRounds", &game->rounds, why);
    return read && ((battlefield->width > 0 && battlefield->height > 0 && game->rounds > 0) ||
                    FAIL(why, FAILURE_INVALID, "the game has no arena or no rounds"));
}

json_t *wire_identity(const wire_player *player) {
    json_t *identity =
        json_pack("{ss ss s[s] s[] s[] sb}", "name", player->name, "version", player->version,
                  "authors", player->author[0] == '\0' ? "unknown" : player->author, "countryCodes",
                  "gameTypes", "isDroid", player->droid);
    if (player->team_name != NULL) {
        json_object_update_new(identity,
                               json_pack("{si ss ss}", "teamId", player->side + 1, "teamName",
                                         player->team_name, "teamVersion", player->team_version));
    }
    return identity;
}

json_t *wire_game_started_for_bot(const wire_game *game, int seat) {
    const wire_player *own = &game->players[seat];
    json_t *teammates = json_array();
    json_t *names = json_array();
    for (int other = 0; other < game->seat_count; other++) {
        if (game->players[other].side != own->side) {
            continue;
        }
        json_array_append_new(names, json_pack("{si ss}", "botId", other + 1, "name",
                                               game->players[other].battle_name));
        if (other != seat) {
            json_array_append_new(teammates, json_integer(other + 1));
        }
    }
    json_t *fields = json_pack("{si so so so}", "myId", seat + 1, "teammateIds", teammates,
                               "botNames", names, "gameSetup", wire_setup(game, "custom"));
    if (game->has_starts) {
        json_object_update_new(fields,
                               json_pack("{sf sf sf}", "startX", own->start.x, "startY",
                                         own->start.y, "startDirection", own->start.direction));
    }
    return message_with("GameStartedEventForBot", fields);
}

json_t *wire_game_started_for_observer(const wire_game *game) {
    json_t *participants = json_array();
    for (int seat = 0; seat < game->seat_count; seat++) {
        json_t *participant = wire_identity(&game->players[seat]);
        json_object_set_new(participant, "id", json_integer(seat + 1));
        json_object_set_new(participant, "sessionId", json_sprintf("seat-%d", seat));
        json_array_append_new(participants, participant);
    }
    return message_with("GameStartedEventForObserver",
                        json_pack("{so so}", "gameSetup", wire_setup(game, "custom"),
                                  "participants", participants));
}

json_t *wire_round_started(int round) {
    return message_with("RoundStartedEvent", json_pack("{si}", "roundNumber", round));
}

json_t *wire_results_for_bot(const score_card *card, int rank) {
    return json_pack(
        "{si sI sI sI sI sI sI sI si si si}", "rank", rank, "survival", (json_int_t)card->survival,
        "lastSurvivorBonus", (json_int_t)card->last_survivor_bonus, "bulletDamage",
        (json_int_t)card->bullet_damage, "bulletKillBonus", (json_int_t)card->bullet_bonus,
        "ramDamage", (json_int_t)card->ram_damage, "ramKillBonus", (json_int_t)card->ram_bonus,
        "totalScore", (json_int_t)card->total, "firstPlaces", card->firsts, "secondPlaces",
        card->seconds, "thirdPlaces", card->thirds);
}

score_card wire_read_results(const json_t *row) {
    return (score_card){.total = figure(row, "totalScore"),
                        .survival = figure(row, "survival"),
                        .last_survivor_bonus = figure(row, "lastSurvivorBonus"),
                        .bullet_damage = figure(row, "bulletDamage"),
                        .bullet_bonus = figure(row, "bulletKillBonus"),
                        .ram_damage = figure(row, "ramDamage"),
                        .ram_bonus = figure(row, "ramKillBonus"),
                        .firsts = figure(row, "firstPlaces"),
                        .seconds = figure(row, "secondPlaces"),
                        .thirds = figure(row, "thirdPlaces")};
}

static json_t *side_row(const wire_game *game, int first_seat, const score_card *card, int rank) {
    const wire_player *player = &game->players[first_seat];
    bool is_team = player->team_name != NULL;
    json_t *row = wire_results_for_bot(card, rank);
    json_object_update_new(
        row, json_pack("{si ss ss sb}", "id", 1 + (is_team ? player->side : first_seat), "name",
                       is_team ? player->team_name : player->name, "version",
                       is_team ? player->team_version : player->version, "isTeam", is_team));
    return row;
}

/* Best first. Ties share a rank, and if nobody has scored every rank is 0. */
json_t *wire_results_for_observer(const wire_game *game, const score_card *sides) {
    int side_count = game->players[game->seat_count - 1].side + 1;
    json_t *rows = json_array();
    for (int seat = 0; seat < game->seat_count; seat++) {
        int side = game->players[seat].side;
        if (seat > 0 && side == game->players[seat - 1].side) {
            continue;
        }
        int ahead = 0;
        size_t place = 0; /* among the rows so far */
        for (int other = 0; other < side_count; other++) {
            ahead += sides[other].total > sides[side].total;
            place += other < side && sides[other].total >= sides[side].total;
        }
        int rank = ahead == 0 && sides[side].total == 0 ? 0 : ahead + 1;
        json_array_insert_new(rows, place, side_row(game, seat, &sides[side], rank));
    }
    return rows;
}

json_t *wire_round_ended(const char *audience, int round, int turn, json_t *results) {
    return json_pack("{ss+ si si so}", "type", "RoundEndedEventFor", audience, "roundNumber", round,
                     "turnNumber", turn, "results", results);
}

json_t *wire_game_ended(const char *audience, int rounds, json_t *results) {
    return json_pack("{ss+ si so}", "type", "GameEndedEventFor", audience, "numberOfRounds", rounds,
                     "results", results);
}
