/* How a native bot takes its seat, and how it leaves or loses it. */
#include "play/native_seat.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "hosts/native_advice.h"
#include "wire/handshake.h"

/* This counts only the time that a bot sleeps. Its CPU time has a limit for the whole match. */
enum { START_PATIENCE_S = 60 };

bool native_seat_open(native_seat *seat, const package_member *bot, native_team team,
                      wire_link *remote_link, host_supply *supply, failure *why) {
    seat->link = remote_link;
    if (remote_link != NULL) {
        return true; /* it was greeted when it connected */
    }
    seat->host = hosts_start_native(supply, bot, team, why);
    if (seat->host != NULL) {
        native_console_advise(&seat->console, seat->context, seat->index,
                              native_advice_on_source(bot));
        seat->watch = native_host_start_watch(seat->host);
        seat->greeter = greeter_start(native_host_listener(seat->host), why);
    }
    return seat->greeter != NULL;
}

/* The bot ends first, so that nothing has to wait for it. */
static void stop_host(native_seat *seat) {
    sandbox_stop(native_host_sandbox(seat->host));
    link_free(seat->greeter != NULL ? greeter_finish(seat->greeter).link : seat->link);
    native_host_stop(seat->host);
}

void native_seat_close(native_seat *seat) {
    if (seat->host != NULL) {
        stop_host(seat);
    } else if (seat->link != NULL && seat->is_in_game) {
        link_send(seat->link, message_new("GameAbortedEvent"));
    }
    native_console_free(&seat->console);
    json_decref(seat->team_messages);
    json_decref(seat->context->mail[seat->index]);
    seat->context->mail[seat->index] = NULL;
    *seat = (native_seat){.context = seat->context, .index = seat->index};
}

void native_seat_forfeit(native_seat *seat, match_outcome outcome, const char *reason) {
    match_context *context = seat->context;
    if (seat->host != NULL) {
        native_console_log(&seat->console, seat->host, context, seat->index, true);
    }
    match_forfeit(context, seat->index, outcome, reason);
    native_seat_close(seat);
}

static bool has_ended(native_seat *seat) {
    return seat->host != NULL && sandbox_has_ended(native_host_sandbox(seat->host));
}

static bool explain_end(native_seat *seat, failure *why) {
    const sandbox *box = native_host_sandbox(seat->host);
    if (sandbox_was_killed(box)) {
        return FAIL(why, FAILURE_SYSTEM, "a bot's host was killed from outside");
    }
    native_console_log(&seat->console, seat->host, seat->context, seat->index, true);
    const char *error = box->exit_status == 0 ? "" : seat->console.last_error;
    char *reason = text_format("it ended with status %d%s%s", box->exit_status,
                               error[0] == '\0' ? "" : ", after ", error);
    native_seat_forfeit(seat, OUTCOME_CRASHED, reason);
    free(reason);
    return true;
}

static void audit(native_seat *seat) {
    const match_context *context = seat->context;
    int64_t limit_ns = budget_native_limit_ns(context->description.turn_timeout_ms, context->turns);
    failure why;
    if (seat->host != NULL && !budget_check_cpu(sandbox_cpu_ns(native_host_sandbox(seat->host)),
                                                limit_ns, context->turns, &why)) {
        native_seat_forfeit(seat, OUTCOME_STALLED, why.message);
    }
}

bool native_seat_check(native_seat *seat, failure *why) {
    audit(seat);
    if (seat->link == NULL || link_why_closed(seat->link) == NULL) {
        return true;
    }
    if (link_was_closed_by_us(seat->link)) {
        native_seat_forfeit(seat, OUTCOME_VIOLATED, link_why_closed(seat->link));
        return true;
    }
    /* A process's socket closes a moment before it can be seen to have ended. */
    for (int tries = 0; seat->host != NULL && !has_ended(seat) && tries < 20; tries++) {
        usleep(50 * 1000);
    }
    if (has_ended(seat)) {
        return explain_end(seat, why);
    }
    native_seat_forfeit(seat, OUTCOME_CRASHED, link_why_closed(seat->link));
    return true;
}

static bool take_connection(native_seat *seat, failure *why) {
    greeter_result greeted = greeter_finish(seat->greeter);
    seat->greeter = NULL;
    seat->link = greeted.link;
    seat->is_droid = greeted.is_droid;
    if (seat->link == NULL) {
        native_seat_forfeit(seat, OUTCOME_CRASHED, greeted.cause.message);
    }
    return native_seat_check(seat, why);
}

bool native_seat_await_arrival(native_seat *seat, int64_t slice_ns, bool *is_awaited,
                               failure *why) {
    if (seat->greeter == NULL) {
        return true;
    }
    if (greeter_is_done(seat->greeter)) {
        return take_connection(seat, why);
    }
    if (has_ended(seat)) {
        return explain_end(seat, why);
    }
    native_console_read(&seat->console, seat->host);
    native_host_sample(seat->host, &seat->watch);
    if (seat->watch.asleep_ns > START_PATIENCE_S * SECOND_NS) {
        native_seat_forfeit(seat, OUTCOME_STALLED, "it did not connect within a minute");
    }
    audit(seat);
    *is_awaited = seat->greeter != NULL;
    usleep((useconds_t)(slice_ns / 1000));
    return true;
}

void native_seat_start_game(native_seat *seat) {
    if (seat->link == NULL) {
        return;
    }
    if (seat->host != NULL) {
        seat->watch = native_host_start_watch(seat->host);
    }
    seat->context->deadline_ns = clock_now_ns() + WIRE_READY_TIMEOUT_S * SECOND_NS;
    link_send(seat->link, wire_game_started_for_bot(&seat->context->description, seat->index));
    seat->is_in_game = true;
}

static bool is_overdue_to_be_ready(native_seat *seat) {
    if (seat->host == NULL) {
        return clock_now_ns() >= native_seat_deadline_ns(seat);
    }
    native_console_read(&seat->console, seat->host);
    native_host_sample(seat->host, &seat->watch);
    return seat->watch.cpu_ns + seat->watch.asleep_ns > WIRE_READY_TIMEOUT_S * SECOND_NS;
}

bool native_seat_await_ready(native_seat *seat, int64_t slice_ns, bool *is_awaited, failure *why) {
    if (seat->link == NULL || seat->is_ready) {
        return true;
    }
    bool is_overdue = is_overdue_to_be_ready(seat);
    json_t *message = link_receive(seat->link, clock_now_ns() + slice_ns);
    seat->is_ready = message_is(message, "BotReady");
    handshake_refuse_control(seat->link, message);
    json_decref(message);
    if (!seat->is_ready && is_overdue && link_why_closed(seat->link) == NULL) {
        native_seat_forfeit(seat, OUTCOME_STALLED, "it did not send BotReady within 10 seconds");
    }
    *is_awaited = !seat->is_ready;
    return native_seat_check(seat, why);
}
