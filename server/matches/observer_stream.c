#include "matches/observer_stream.h"

#include <stdlib.h>

#include "base/memory.h"
#include "db/sql.h"
#include "engine/frame.h"
#include "engine/royale/rules.h"
#include "engine/score.h"
#include "matches/matches.h"
#include "matches/observer_stream.sql.h"
#include "matches/rounds.h"
#include "play/settings.h"
#include "recording/recording.h"
#include "wire/messages.h"
#include "wire/tick_writer.h"

struct observer_stream {
    database *db;
    match_list match;
    caller caller;
    json_t *seats; /* the game's strings are theirs */
    wire_game game;

    int attempt; /* whose rounds are being read */
    int round;
    playback *turns; /* NULL between rounds */
    score_card totals[MAX_SEATS];
    json_t *pending; /* messages */
    bool is_over;    /* the last of them is pending, or gone */
};

const match_summary *observer_stream_match(const observer_stream *stream) {
    return &stream->match.items[0];
}

void observer_stream_close(observer_stream *stream) {
    if (stream == NULL) {
        return;
    }
    json_decref(stream->seats);
    match_list_free(&stream->match);
    playback_close(stream->turns);
    json_decref(stream->pending);
    free(stream);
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

/* Leaves `turns` NULL if a later attempt has swept the round away. */
static bool open_round(observer_stream *stream, failure *why) {
    const match_summary *match = observer_stream_match(stream);
    round_list rounds = {0};
    buffer chunk = {0};
    stream->attempt = match->attempt;
    bool good = rounds_list(stream->db, match, (db_page){stream->round, 1}, &rounds, why) &&
                round_read_recording(stream->db, match, ++stream->round, &chunk, why);
    if (good && rounds.count > 0) {
        for (int side = 0; side < match->entrant_count; side++) {
            add_card(&stream->totals[side], &rounds.items[0].results[side].card);
        }
        stream->turns = playback_open(buffer_bytes(&chunk), why);
        good = stream->turns != NULL;
    }
    round_list_free(&rounds);
    buffer_free(&chunk);
    return good || why->kind == FAILURE_NOT_FOUND;
}

static void end_game(observer_stream *stream, bool is_whole) {
    const match_summary *match = observer_stream_match(stream);
    for (int side = 0; is_whole && side < match->entrant_count; side++) {
        stream->totals[side] = match->result.entrants[side].card; /* rounded once, not each round */
    }
    json_array_append_new(
        stream->pending,
        is_whole ? wire_game_ended("Observer", stream->round,
                                   wire_results_for_observer(&stream->game, stream->totals))
                 : message_new("GameAbortedEvent"));
    stream->is_over = true;
}

static bool look_again(observer_stream *stream, failure *why) {
    match_list latest;
    if (!match_get(stream->db, &stream->caller, observer_stream_match(stream)->id, &latest, why)) {
        return false;
    }
    match_list_free(&stream->match);
    stream->match = latest;
    return true;
}

static bool go_to_next_round(observer_stream *stream, failure *why) {
    if (stream->round == observer_stream_match(stream)->rounds_played && !look_again(stream, why)) {
        return false;
    }
    const match_summary *match = observer_stream_match(stream);
    if (stream->round > 0 &&
        (match->attempt != stream->attempt || match->rounds_played < stream->round)) {
        end_game(stream, false);
    } else if (stream->round < match->rounds_played) {
        if (!open_round(stream, why)) {
            return false;
        }
        if (stream->turns == NULL) {
            end_game(stream, false);
        }
    } else if (match_state_has_ended(match->state)) {
        end_game(stream, match->state == MATCH_FINISHED);
    }
    return true;
}

/* A native bot says whether it is a droid only when it plays, but its energy shows it. */
static void start_game(observer_stream *stream, const frame *first) {
    bool is_royale = observer_stream_match(stream)->settings.rules == RULES_TANK_ROYALE;
    for (int seat = 0; is_royale && seat < first->tank_count; seat++) {
        stream->game.players[seat].droid |= first->tanks[seat].energy > ROYALE_START_ENERGY;
    }
    json_array_append_new(stream->pending, wire_game_started_for_observer(&stream->game));
}

static bool read_turn(observer_stream *stream, failure *why) {
    const frame *world = playback_next(stream->turns, why);
    if (world == NULL) {
        return false;
    }
    if (world->turn == 1 && stream->round == 1) {
        start_game(stream, world);
    }
    if (world->turn == 1) {
        json_array_append_new(stream->pending, wire_round_started(stream->round));
    }
    json_array_append_new(stream->pending, wire_tick_for_observer(&stream->game, world));
    if (world->turn == playback_turn_count(stream->turns)) {
        json_t *results = wire_results_for_observer(&stream->game, stream->totals);
        json_array_append_new(stream->pending,
                              wire_round_ended("Observer", stream->round, world->turn, results));
        playback_close(stream->turns);
        stream->turns = NULL;
    }
    return true;
}

bool observer_stream_next(observer_stream *stream, json_t **message, failure *why) {
    bool good = true;
    if (json_array_size(stream->pending) == 0 && !stream->is_over) {
        good = (stream->turns != NULL || go_to_next_round(stream, why)) &&
               (stream->turns == NULL || read_turn(stream, why));
    }
    *message = json_incref(json_array_get(stream->pending, 0));
    json_array_remove(stream->pending, 0);
    return good;
}

bool observer_stream_has_ended(const observer_stream *stream) {
    return stream->is_over && json_array_size(stream->pending) == 0;
}

static void describe_game(observer_stream *self) {
    const match_settings *settings = &observer_stream_match(self)->settings;
    self->game = (wire_game){.battlefield = settings->battlefield,
                             .rounds = settings->rounds,
                             .turn_timeout_ms = settings->turn_timeout_ms};
    for (size_t i = 0; i < json_array_size(self->seats); i++) {
        const json_t *seat = json_array_get(self->seats, i);
        self->game.players[self->game.seat_count++] = (wire_player){
            .name = json_text_at(seat, "name"),
            .version = json_text_at(seat, "version"),
            .author = json_text_at(seat, "author"),
            .team_name = json_string_value(json_field(seat, "team_name")),
            .team_version = json_text_at(seat, "team_version"),
            .side = (int)json_integer_at(seat, "side"),
            .droid = json_is_true(json_field(seat, "droid")),
        };
    }
}

json_t *match_list_seats(database *db, int64_t match_id, failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_SEATS, sql_int(match_id)));
}

observer_stream *observer_stream_open(database *db, const caller *reader, int64_t match_id,
                                      failure *why) {
    observer_stream *self = memory_new(1, sizeof *self);
    *self = (observer_stream){.db = db, .caller = *reader, .pending = json_array()};
    self->seats = match_get(db, reader, match_id, &self->match, why)
                      ? match_list_seats(db, match_id, why)
                      : NULL;
    if (self->seats == NULL) {
        observer_stream_close(self);
        return NULL;
    }
    describe_game(self);
    return self;
}
