/* A native bot's turns: a tick out, and an intent back before the timeout. */
#include "play/native_seat.h"

#include <unistd.h>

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

/* An outside server will not wait, and a remote bot's CPU time is not ours to see. */
static bool goes_by_the_clock(const native_seat *seat) {
    return seat->host == NULL || seat->context->robots_have_deadline;
}

int64_t native_seat_deadline_ns(const native_seat *seat) {
    return seat->host == NULL && seat->context->waits_for_debugger ? INT64_MAX
                                                                   : seat->context->deadline_ns;
}

static void begin_turn(native_seat *seat, bool owes_intent) {
    seat->owes_intent = owes_intent;
    seat->has_intent = seat->is_late = false;
    seat->message_count = 0;
    if (owes_intent && !goes_by_the_clock(seat)) {
        seat->watch = native_host_start_watch(seat->host);
    }
}

void native_seat_start_round(native_seat *seat) {
    const match_context *context = seat->context;
    begin_turn(seat, false);
    seat->allowance.overspent_ns = 0;
    if (seat->link == NULL) {
        context->rules->eliminate(context->game, seat->index);
    } else {
        link_send(seat->link, wire_round_started(context->round));
    }
}

void native_seat_prompt(native_seat *seat) {
    match_context *context = seat->context;
    const frame *world = context->rules->frame(context->game);
    json_t *mail = context->mail[seat->index];
    context->mail[seat->index] = NULL;
    json_t *tick =
        seat->link == NULL ? NULL : wire_tick_for_bot(&context->description, world, seat->index);
    begin_turn(seat, tick != NULL && world->tanks[seat->index].alive);
    if (tick != NULL) {
        json_array_extend(json_object_get(tick, "events"), mail);
        link_send(seat->link, tick);
    }
    json_decref(mail);
}

/* Of a hosted bot that prints for itself, its intents hold only a second copy. */
static void print(native_seat *seat, const json_t *text) {
    if (seat->host != NULL && json_string_length(text) > 0) {
        native_console_read(&seat->console, seat->host);
    }
    if (seat->console.has_printed) {
        return;
    }
    bytes content = {(const uint8_t *)json_string_value(text), json_string_length(text)};
    round_log_print(&seat->context->log, seat->index, seat->context->turn, content);
}

/* A turn's later intents change only what they mention, but replace the team messages. */
static void take_intent(native_seat *seat, const json_t *message) {
    print(seat, json_object_get(message, "stdOut"));
    print(seat, json_object_get(message, "stdErr"));
    /* A drawing that is absent or blank leaves the last one standing. */
    const char *drawing = json_text_at(message, "debugGraphics");
    if (seat->context->description.debug && drawing[0] != '\0') {
        match_sketch(seat->context, seat->index, bytes_of_text(drawing), bytes_of_text(""));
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

static void take_message(native_seat *seat, const json_t *message) {
    if (++seat->message_count > MAX_MESSAGES_PER_TURN) {
        link_close(seat->link, LINK_REFUSED, "over %d messages came in one turn",
                   MAX_MESSAGES_PER_TURN);
    } else if (message_is(message, "BotIntent")) {
        take_intent(seat, message);
    } else {
        handshake_refuse_control(seat->link, message);
    }
}

/* Waits until the deadline for an intent, and after that takes only what has already come. */
static void take_messages(native_seat *seat, int64_t deadline_ns) {
    json_t *message = NULL;
    while (!link_was_closed_by_us(seat->link) &&
           (message = link_receive(seat->link, seat->has_intent ? 0 : deadline_ns)) != NULL) {
        take_message(seat, message);
        json_decref(message);
    }
}

static bool is_intent_awaited(const native_seat *seat) {
    return seat->link != NULL && seat->owes_intent && !seat->has_intent && !seat->is_late;
}

static bool has_run_out_of_time(native_seat *seat) {
    if (goes_by_the_clock(seat)) {
        return clock_now_ns() >= native_seat_deadline_ns(seat);
    }
    native_host_sample(seat->host, &seat->watch);
    return budget_native_turn_is_over(&seat->allowance, seat->context->description.turn_timeout_ms,
                                      &seat->watch);
}

/*
 * The socket is looked at once more after the time is read. So a bot is late only if its time ran
 * out before its intent came, however long we ourselves were held up.
 */
bool native_seat_await_intent(native_seat *seat, int64_t slice_ns, bool *is_awaited, failure *why) {
    if (seat->link == NULL) {
        return true;
    }
    int64_t deadline_ns = goes_by_the_clock(seat) ? native_seat_deadline_ns(seat) : INT64_MAX;
    take_messages(seat, is_intent_awaited(seat) ? clock_slice_end_ns(slice_ns, deadline_ns) : 0);
    if (is_intent_awaited(seat) && has_run_out_of_time(seat)) {
        take_messages(seat, 0);
        seat->is_late = true;
    }
    if (seat->host != NULL && is_intent_awaited(seat)) {
        native_console_read(&seat->console, seat->host);
    } else if (seat->host != NULL) {
        native_console_log(&seat->console, seat->host, seat->context, seat->index, false);
    }
    bool going = native_seat_check(seat, why);
    *is_awaited = is_intent_awaited(seat);
    return going;
}

static void post(native_seat *seat, const json_t *letter) {
    match_context *context = seat->context;
    const wire_player *players = context->description.players;
    json_t *text = json_object_get(letter, "message");
    json_t *type = json_object_get(letter, "messageType");
    const json_t *receiver = json_field(letter, "receiverId");
    if (!json_is_string(text) || !json_is_string(type) ||
        json_string_length(text) + json_string_length(type) > MAX_TEAM_MESSAGE_BYTES) {
        return;
    }
    for (int other = 0; other < context->description.seat_count; other++) {
        if (players[other].side == players[seat->index].side &&
            (receiver == NULL ? other != seat->index : json_integer_value(receiver) == other + 1)) {
            context->mail[other] =
                context->mail[other] == NULL ? json_array() : context->mail[other];
            json_array_append_new(
                context->mail[other],
                message_with("TeamMessageEvent",
                             json_pack("{si sO sO si}", "turnNumber", context->turn + 1, "message",
                                       text, "messageType", type, "senderId", seat->index + 1)));
        }
    }
}

static void skip_turn(native_seat *seat) {
    match_context *context = seat->context;
    context->skipped_turns[seat->index]++;
    link_send(seat->link,
              message_with("SkippedTurnEvent", json_pack("{si}", "turnNumber", context->turn)));
    if (++seat->silent_turns == MAX_SILENT_TURNS) {
        native_seat_forfeit(seat, OUTCOME_STALLED, "it sent no intent for 1,000 turns");
    }
}

void native_seat_submit(native_seat *seat) {
    const match_context *context = seat->context;
    if (!seat->owes_intent) {
        return;
    }
    if (!goes_by_the_clock(seat)) {
        budget_end_native_turn(&seat->allowance, context->description.turn_timeout_ms, &seat->watch,
                               !seat->has_intent);
    }
    if (!seat->has_intent) {
        skip_turn(seat);
        return;
    }
    seat->silent_turns = 0;
    context->rules->set_intent(context->game, seat->index, &seat->intent);
    for (size_t i = 0; i < json_array_size(seat->team_messages) && i < MAX_TEAM_MESSAGES; i++) {
        post(seat, json_array_get(seat->team_messages, i));
    }
}

void native_seat_end_round(native_seat *seat, const score_card *card, int rank) {
    const match_context *context = seat->context;
    if (seat->link == NULL) {
        return;
    }
    link_send(seat->link, wire_round_ended("Bot", context->round, context->turn,
                                           wire_results_for_bot(card, rank)));
    if (context->round == context->description.rounds) {
        link_send(seat->link,
                  wire_game_ended("Bot", context->round, wire_results_for_bot(card, rank)));
        seat->is_in_game = false;
    }
    if (seat->host != NULL) {
        seat->watch = native_host_start_watch(seat->host);
    }
}

/* Nothing says when a bot's handlers are done, but one that has slept a while has nothing to do. */
bool native_seat_await_last_words(native_seat *seat, int64_t slice_ns, bool *is_awaited,
                                  failure *why) {
    (void)why;
    if (seat->host == NULL) {
        return true;
    }
    usleep((useconds_t)(slice_ns / 1000));
    native_host_sample(seat->host, &seat->watch);
    native_console_read(&seat->console, seat->host);
    int64_t quiet_ns = (seat->is_in_game ? 10 : 100) * MILLISECOND_NS;
    *is_awaited = !(seat->is_in_game && goes_by_the_clock(seat)) &&
                  seat->watch.asleep_ns < quiet_ns && seat->watch.cpu_ns < 25 * quiet_ns &&
                  !sandbox_has_ended(native_host_sandbox(seat->host));
    if (!*is_awaited) {
        native_console_log(&seat->console, seat->host, seat->context, seat->index, true);
    }
    return true;
}
