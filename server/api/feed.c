#include "api/feed.h"

#include <stdlib.h>

#include "base/memory.h"
#include "engine/royale/rules.h"
#include "recording/recording.h"
#include "store/bots.h"
#include "store/matches.h"
#include "store/rounds.h"
#include "wire/tick_writer.h"

struct match_feed {
    store *db;
    match_list match;
    bot_list bots[MAX_SEATS]; /* one for each entrant; the game's strings are theirs */
    wire_game game;

    int attempt; /* whose rounds are being read */
    int round;
    playback *reader; /* NULL between rounds */
    score_card totals[MAX_SEATS];
    json_t *pending; /* messages */
    bool is_over;    /* the last of them is pending, or gone */
};

const match_summary *feed_match(const match_feed *feed) {
    return &feed->match.items[0];
}

static void add_players(wire_game *game, int side, const bot_record *bot) {
    for (size_t i = 0; i < json_array_size(bot->members); i++) {
        const json_t *member = json_array_get(bot->members, i);
        game->players[game->seat_count++] =
            (wire_player){.name = json_string_value(json_field(member, "name")),
                          .version = json_string_value(json_field(member, "version")),
                          .author = bot->author,
                          .team_name = bot->team ? bot->name : NULL,
                          .team_version = bot->version,
                          .side = side,
                          .droid = json_is_true(json_field(member, "droid"))};
    }
}

static bool describe_game(match_feed *feed, failure *why) {
    const match_summary *match = feed_match(feed);
    feed->game = (wire_game){.battlefield = match->settings.battlefield,
                             .rounds = match->settings.rounds,
                             .turn_timeout_ms = match->settings.turn_timeout_ms};
    for (int side = 0; side < match->entrant_count; side++) {
        if (!store_get_bot(feed->db, &FIRST_ADMIN, match->entrants[side].bot_id, &feed->bots[side],
                           why)) {
            return false;
        }
        add_players(&feed->game, side, &feed->bots[side].items[0]);
    }
    return true;
}

match_feed *feed_open(store *db, int64_t match_id, failure *why) {
    match_feed *feed = memory_new(1, sizeof *feed);
    feed->db = db;
    feed->pending = json_array();
    if (!store_get_match(db, match_id, &feed->match, why) || !describe_game(feed, why)) {
        feed_close(feed);
        return NULL;
    }
    return feed;
}

void feed_close(match_feed *feed) {
    if (feed == NULL) {
        return;
    }
    for (int side = 0; side < MAX_SEATS; side++) {
        bot_list_free(&feed->bots[side]);
    }
    match_list_free(&feed->match);
    playback_close(feed->reader);
    json_decref(feed->pending);
    free(feed);
}

static void add_card(score_card *sum, const score_card *more) {
    sum->total += more->total;
    sum->survival += more->survival;
    sum->last_survivor_bonus += more->last_survivor_bonus;
    sum->bullet_damage += more->bullet_damage;
    sum->bullet_bonus += more->bullet_bonus;
    sum->ram_damage += more->ram_damage;
    sum->ram_bonus += more->ram_bonus;
    sum->firsts += more->firsts;
    sum->seconds += more->seconds;
    sum->thirds += more->thirds;
}

/* Leaves the reader NULL if a later attempt has swept the round away. */
static bool open_round(match_feed *feed, failure *why) {
    const match_summary *match = feed_match(feed);
    round_list rounds = {0};
    buffer chunk = {0};
    feed->attempt = match->attempt;
    bool good = store_list_rounds(feed->db, match, (store_page){feed->round, 1}, &rounds, why) &&
                store_read_recording(feed->db, match, ++feed->round, &chunk, why);
    if (good && rounds.count > 0) {
        for (int side = 0; side < match->entrant_count; side++) {
            add_card(&feed->totals[side], &rounds.items[0].results[side].card);
        }
        feed->reader = playback_open(buffer_bytes(&chunk), why);
        good = feed->reader != NULL;
    }
    round_list_free(&rounds);
    buffer_free(&chunk);
    return good || why->kind == FAILURE_NOT_FOUND;
}

static void end_game(match_feed *feed, bool is_whole) {
    const match_summary *match = feed_match(feed);
    for (int side = 0; is_whole && side < match->entrant_count; side++) {
        feed->totals[side] = match->result.entrants[side].card; /* rounded once, not each round */
    }
    json_array_append_new(feed->pending, is_whole ? wire_game_ended("Observer", feed->round,
                                                                    wire_results_for_observer(
                                                                        &feed->game, feed->totals))
                                                  : message_new("GameAbortedEvent"));
    feed->is_over = true;
}

static bool look_again(match_feed *feed, failure *why) {
    match_list latest;
    if (!store_get_match(feed->db, feed_match(feed)->id, &latest, why)) {
        return false;
    }
    match_list_free(&feed->match);
    feed->match = latest;
    return true;
}

static bool go_to_next_round(match_feed *feed, failure *why) {
    if (feed->round == feed_match(feed)->rounds_played && !look_again(feed, why)) {
        return false;
    }
    const match_summary *match = feed_match(feed);
    if (feed->round > 0 &&
        (match->attempt != feed->attempt || match->rounds_played < feed->round)) {
        end_game(feed, false);
    } else if (feed->round < match->rounds_played) {
        if (!open_round(feed, why)) {
            return false;
        }
        if (feed->reader == NULL) {
            end_game(feed, false);
        }
    } else if (match_state_has_ended(match->state)) {
        end_game(feed, match->state == MATCH_FINISHED);
    }
    return true;
}

/* A native bot says whether it is a droid only when it plays, but its energy shows it. */
static void start_game(match_feed *feed, const frame *first) {
    bool is_royale = feed_match(feed)->settings.rules == RULES_TANK_ROYALE;
    for (int seat = 0; is_royale && seat < first->tank_count; seat++) {
        feed->game.players[seat].droid |= first->tanks[seat].energy > ROYALE_START_ENERGY;
    }
    json_array_append_new(feed->pending, wire_game_started_for_observer(&feed->game));
}

static bool read_turn(match_feed *feed, failure *why) {
    const frame *world = playback_next(feed->reader, why);
    if (world == NULL) {
        return false;
    }
    if (world->turn == 1 && feed->round == 1) {
        start_game(feed, world);
    }
    if (world->turn == 1) {
        json_array_append_new(feed->pending, wire_round_started(feed->round));
    }
    json_array_append_new(feed->pending, wire_tick_for_observer(&feed->game, world));
    if (world->turn == playback_turn_count(feed->reader)) {
        json_t *results = wire_results_for_observer(&feed->game, feed->totals);
        json_array_append_new(feed->pending,
                              wire_round_ended("Observer", feed->round, world->turn, results));
        playback_close(feed->reader);
        feed->reader = NULL;
    }
    return true;
}

bool feed_next(match_feed *feed, json_t **message, failure *why) {
    bool good = true;
    if (json_array_size(feed->pending) == 0 && !feed->is_over) {
        good = (feed->reader != NULL || go_to_next_round(feed, why)) &&
               (feed->reader == NULL || read_turn(feed, why));
    }
    *message = json_incref(json_array_get(feed->pending, 0));
    json_array_remove(feed->pending, 0);
    return good;
}

bool feed_has_ended(const match_feed *feed) {
    return feed->is_over && json_array_size(feed->pending) == 0;
}
