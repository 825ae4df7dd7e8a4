/* How a native bot takes its seat, and how it leaves or loses it. */
#include "match/native_seat.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "wire/handshake.h"

/* Long enough to compile a bot on a busy machine. */
enum { START_PATIENCE_S = 60, SLICE_MS = 50 };

bool native_seat_open(native_seat *seat, const package_member *bot, wire_link *remote_link,
                      host_pool *pool, failure *why) {
    seat->link = remote_link;
    seat->host = remote_link == NULL ? pool_start_native(pool, bot, why) : NULL;
    return seat->link != NULL || seat->host != NULL;
}

void native_seat_close(native_seat *seat) {
    if (seat->host != NULL) {
        native_host_stop(seat->host); /* first, so that closing the link need not wait for it */
        link_free(seat->link);
    } else if (seat->link != NULL && seat->is_in_game) {
        link_send(seat->link, message_new("GameAbortedEvent"));
    }
    json_decref(seat->team_messages);
    json_decref(seat->table->mail[seat->index]);
    seat->table->mail[seat->index] = NULL;
    *seat = (native_seat){.table = seat->table, .index = seat->index};
}

/* A hosted bot's own output has what the compiler or the interpreter said of it. */
void native_seat_forfeit(native_seat *seat, match_outcome outcome, const char *reason) {
    match_table *table = seat->table;
    if (seat->host != NULL) {
        buffer output = {0};
        sandbox_copy_output(native_host_sandbox(seat->host), &output);
        round_log_print(&table->log, seat->index, table->turn, buffer_bytes(&output));
        buffer_free(&output);
    }
    table_forfeit(table, seat->index, outcome, reason);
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
    char *reason = text_format("it ended with status %d", box->exit_status);
    native_seat_forfeit(seat, OUTCOME_CRASHED, reason);
    free(reason);
    return true;
}

static void audit(native_seat *seat) {
    const match_table *table = seat->table;
    int64_t limit_ns = budget_native_limit_ns(table->description.turn_timeout_ms, table->turns);
    failure why;
    if (seat->host != NULL && !budget_check_cpu(sandbox_cpu_ns(native_host_sandbox(seat->host)),
                                                limit_ns, table->turns, &why)) {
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
        usleep(SLICE_MS * 1000);
    }
    if (has_ended(seat)) {
        return explain_end(seat, why);
    }
    native_seat_forfeit(seat, OUTCOME_CRASHED, link_why_closed(seat->link));
    return true;
}

static void shake_hands(native_seat *seat, int socket_fd) {
    failure why;
    seat->link = link_accept(socket_fd, &why);
    if (seat->link == NULL) {
        native_seat_forfeit(seat, OUTCOME_CRASHED, why.message);
        return;
    }
    json_t *answer = handshake_greet(seat->link, clock_now_ns() + WIRE_READY_TIMEOUT_S * SECOND_NS);
    if (answer != NULL && !message_is(answer, "BotHandshake")) {
        link_close(seat->link, LINK_REFUSED, "only a bot can take this seat");
    }
    seat->is_droid = json_is_true(json_object_get(answer, "isDroid"));
    json_decref(answer);
}

bool native_seat_greet(native_seat *seat, failure *why) {
    if (seat->host == NULL) {
        return true; /* a remote bot was greeted when it connected */
    }
    for (int slice = 0; slice < START_PATIENCE_S * 1000 / SLICE_MS; slice++) {
        int socket_fd = native_host_accept(seat->host, SLICE_MS);
        if (socket_fd >= 0) {
            shake_hands(seat, socket_fd);
            return native_seat_check(seat, why);
        }
        if (table_is_stopped(seat->table, why)) {
            return false;
        }
        if (has_ended(seat)) {
            return explain_end(seat, why);
        }
        audit(seat);
        if (seat->host == NULL) {
            return true;
        }
    }
    native_seat_forfeit(seat, OUTCOME_STALLED, "it did not connect within a minute");
    return true;
}

bool native_seat_start_game(native_seat *seat, failure *why) {
    if (seat->link == NULL) {
        return true;
    }
    link_send(seat->link, wire_game_started_for_bot(&seat->table->description, seat->index));
    seat->is_in_game = true;
    int64_t deadline_ns = clock_now_ns() + WIRE_READY_TIMEOUT_S * SECOND_NS;
    bool is_ready = false;
    while (!is_ready && link_why_closed(seat->link) == NULL && clock_now_ns() < deadline_ns) {
        json_t *message = link_receive(seat->link, clock_now_ns() + SLICE_MS * MILLISECOND_NS);
        is_ready = message_is(message, "BotReady");
        handshake_refuse_control(seat->link, message);
        json_decref(message);
        if (table_is_stopped(seat->table, why)) {
            return false;
        }
    }
    if (!is_ready && link_why_closed(seat->link) == NULL) {
        native_seat_forfeit(seat, OUTCOME_STALLED, "it did not send BotReady within 10 seconds");
    }
    return native_seat_check(seat, why);
}
