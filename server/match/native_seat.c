/* A native bot's turns: a tick out, and an intent back before the timeout. */
#include "match/native_seat.h"

#include "base/clock.h"
#include "wire/handshake.h"
#include "wire/intent.h"
#include "wire/tick_writer.h"

enum {
    MAX_MESSAGES_PER_TURN = 200,
    MAX_SILENT_TURNS = 1000, /* each takes the whole timeout, so a match would crawl */
    /* As in Tank Royale 1.4.0. */
    MAX_TEAM_MESSAGES = 64,
    MAX_TEAM_MESSAGE_BYTES = 48 * 1024,
};

#define SLICE_NS (100 * MILLISECOND_NS)

void native_seat_start_round(native_seat *seat) {
    const match_table *table = seat->table;
    seat->owes_intent = false;
    if (seat->link == NULL) {
        table->rules->eliminate(table->game, seat->index);
    } else {
        link_send(seat->link, wire_round_started(table->round));
    }
}

void native_seat_prompt(native_seat *seat) {
    match_table *table = seat->table;
    const frame *world = table->rules->frame(table->game);
    json_t *mail = table->mail[seat->index];
    table->mail[seat->index] = NULL;
    json_t *tick =
        seat->link == NULL ? NULL : wire_tick_for_bot(&table->description, world, seat->index);
    if (tick != NULL) {
        json_array_extend(json_object_get(tick, "events"), mail);
        link_send(seat->link, tick);
    }
    json_decref(mail);
    seat->owes_intent = tick != NULL && world->tanks[seat->index].alive;
}

static void print(native_seat *seat, const json_t *text) {
    bytes content = {(const uint8_t *)json_string_value(text), json_string_length(text)};
    round_log_print(&seat->table->log, seat->index, seat->table->turn, content);
}

/* A turn's later intents change only what they mention, but replace the team messages. */
static void take_intent(native_seat *seat, const json_t *message) {
    print(seat, json_object_get(message, "stdOut"));
    print(seat, json_object_get(message, "stdErr"));
    /* A drawing that is absent or blank leaves the last one standing. */
    const char *drawing = json_text_at(message, "debugGraphics");
    if (seat->table->description.debug && drawing[0] != '\0') {
        table_sketch(seat->table, seat->index, bytes_of_text(drawing), bytes_of_text(""));
    }
    if (!seat->has_intent) {
        seat->intent = wire_blank_intent();
    }
    failure why;
    if (!wire_merge_intent(&seat->intent, message, &why)) {
        link_close(seat->link, LINK_MALFORMED, "%s", why.message);
    }
    seat->has_intent = true;
    json_decref(seat->team_messages);
    seat->team_messages = json_incref(json_object_get(message, "teamMessages"));
}

static bool is_awaited(const native_seat *seat) {
    return seat->owes_intent && !seat->has_intent && clock_now_ns() < seat->table->deadline_ns;
}

/* Once the intent is in, it takes only what else has already come. */
static json_t *next_message(native_seat *seat) {
    int64_t deadline_ns = clock_slice_end_ns(SLICE_NS, seat->table->deadline_ns);
    return link_receive(seat->link, is_awaited(seat) ? deadline_ns : 0);
}

bool native_seat_collect(native_seat *seat, failure *why) {
    seat->has_intent = false;
    int count = 0;
    while (seat->link != NULL && link_why_closed(seat->link) == NULL) {
        json_t *message = next_message(seat);
        if (message == NULL && !is_awaited(seat)) {
            break;
        }
        if (message != NULL && ++count > MAX_MESSAGES_PER_TURN) {
            link_close(seat->link, LINK_REFUSED, "over %d messages came in one turn",
                       MAX_MESSAGES_PER_TURN);
        } else if (message_is(message, "BotIntent")) {
            take_intent(seat, message);
        } else {
            handshake_refuse_control(seat->link, message);
        }
        json_decref(message);
        if (table_is_stopped(seat->table, why)) {
            return false;
        }
    }
    return native_seat_check(seat, why);
}

static void post(native_seat *seat, const json_t *letter) {
    match_table *table = seat->table;
    const wire_player *players = table->description.players;
    json_t *text = json_object_get(letter, "message");
    json_t *type = json_object_get(letter, "messageType");
    const json_t *receiver = json_field(letter, "receiverId");
    if (!json_is_string(text) || !json_is_string(type) ||
        json_string_length(text) + json_string_length(type) > MAX_TEAM_MESSAGE_BYTES) {
        return;
    }
    for (int other = 0; other < table->description.seat_count; other++) {
        if (players[other].side == players[seat->index].side &&
            (receiver == NULL ? other != seat->index : json_integer_value(receiver) == other + 1)) {
            table->mail[other] = table->mail[other] == NULL ? json_array() : table->mail[other];
            json_array_append_new(
                table->mail[other],
                message_with("TeamMessageEvent",
                             json_pack("{si sO sO si}", "turnNumber", table->turn + 1, "message",
                                       text, "messageType", type, "senderId", seat->index + 1)));
        }
    }
}

static void skip_turn(native_seat *seat) {
    match_table *table = seat->table;
    table->skipped_turns[seat->index]++;
    link_send(seat->link,
              message_with("SkippedTurnEvent", json_pack("{si}", "turnNumber", table->turn)));
    if (++seat->silent_turns == MAX_SILENT_TURNS) {
        native_seat_forfeit(seat, OUTCOME_STALLED, "it sent no intent for 1,000 turns");
    }
}

void native_seat_submit(native_seat *seat) {
    const match_table *table = seat->table;
    if (!seat->owes_intent) {
        return;
    }
    if (!seat->has_intent) {
        skip_turn(seat);
        return;
    }
    seat->silent_turns = 0;
    table->rules->set_intent(table->game, seat->index, &seat->intent);
    for (size_t i = 0; i < json_array_size(seat->team_messages) && i < MAX_TEAM_MESSAGES; i++) {
        post(seat, json_array_get(seat->team_messages, i));
    }
}

void native_seat_end_round(native_seat *seat, const score_card *card, int rank) {
    const match_table *table = seat->table;
    if (seat->link == NULL) {
        return;
    }
    link_send(seat->link,
              wire_round_ended("Bot", table->round, table->turn, wire_results_for_bot(card, rank)));
    if (table->round == table->description.rounds) {
        link_send(seat->link,
                  wire_game_ended("Bot", table->round, wire_results_for_bot(card, rank)));
        seat->is_in_game = false;
    }
}
