#include "play/seat.h"

#include "base/clock.h"

/* Bounds on what piles up for a robot that is many turns late. */
enum { MAX_SKIPPED_TURN_EVENTS = 100, MAX_WAITING_MESSAGE_BYTES = 1024 * 1024 };

/* After this many, a robot is waited for after all, so that the watchdog can judge it. */
enum { MAX_MISSED_TURNS = 300 };

#define KIND(kind) (1U << (kind))

#define NOTE(seat, ...)                                                                            \
    round_log_note(&(seat)->context->log, (seat)->index, (seat)->context->turn, __VA_ARGS__)

static robot_inbox *inbox_of(const robot_seat *seat) {
    return seat->context->rules->inbox(seat->context->game, seat->index);
}

static void stop_host(robot_seat *seat) {
    host_stop(seat->dog.peer);
    seat->dog.peer = NULL;
}

void seat_close(robot_seat *seat) {
    stop_host(seat);
    seat->phase = SEAT_VACANT;
}

/* Once the result is out it stands, whatever a robot does on hearing it. */
static void forfeit(robot_seat *seat, match_outcome outcome, const char *reason) {
    seat_close(seat);
    if (seat->knows_result) {
        NOTE(seat, "Stopped after the match was decided: %s", reason);
    } else {
        match_forfeit(seat->context, seat->index, outcome, reason);
    }
}

static watchdog *updated_dog(robot_seat *seat) {
    seat->dog.rounds = seat->context->round;
    seat->dog.turns = seat->context->turns;
    seat->dog.time = seat->last_status.time;
    return &seat->dog;
}

static void read_console(robot_seat *seat) {
    match_context *context = seat->context;
    size_t before = context->log.text.size;
    round_log_read_console(&context->log, seat->index, context->turn, seat->dog.peer);
    if (context->log.text.size > before && context->game != NULL &&
        context->rules->relay_console != NULL) {
        bytes printed = {context->log.text.data + before, context->log.text.size - before};
        context->rules->relay_console(context->game, seat->index, printed);
    }
}

static watch_verdict await_host(robot_seat *seat, host_reply *raw, failure *why) {
    watch_verdict verdict = watchdog_await(updated_dog(seat), raw, why);
    read_console(seat);
    return verdict;
}

/* One that comes once the round is over for the robot costs it nothing. */
static void record_fault(const robot_seat *seat, round_fault fault) {
    if (seat->last_status.fate == ROBOT_PLAYING) {
        seat->context->faults[seat->index] = fault;
    }
}

static bool is_round_ending(reply_kind kind) {
    return kind == REPLY_ROUND_OVER || kind == REPLY_ROUND_FAILED;
}

/* As in classic, its last orders run on, and those that it had not yet given are lost. */
static bool stop_hung_robot(robot_seat *seat, failure *why) {
    NOTE(seat, "Hangs, and takes no more turns in this round: %s", why->message);
    record_fault(seat, FAULT_HUNG);
    seat->phase = SEAT_HUNG;
    host_reply raw;
    watch_verdict verdict = watchdog_stop_robot(&seat->dog, &raw, why);
    read_console(seat);
    if (verdict == WATCH_FAILED) {
        return false;
    }
    if (verdict != WATCH_REPLIED || !reply_decode(&raw, &seat->reply) ||
        !is_round_ending(seat->reply.kind)) {
        NOTE(seat, "Its thread could not be stopped, so it loses its static fields");
        stop_host(seat);
    }
    return true;
}

/* Leaves the seat resting with a reply of an expected kind, or else hung or vacant. */
static bool await_reply(robot_seat *seat, unsigned expected_kinds, failure *why) {
    host_reply raw;
    watch_verdict verdict = await_host(seat, &raw, why);
    if (verdict == WATCH_FAILED) {
        return false;
    }
    if (verdict == WATCH_HUNG && seat->phase == SEAT_THINKING && !seat->knows_result) {
        return stop_hung_robot(seat, why);
    }
    if (verdict != WATCH_REPLIED) {
        forfeit(seat, verdict == WATCH_CRASHED ? OUTCOME_CRASHED : OUTCOME_STALLED, why->message);
    } else if (!reply_decode(&raw, &seat->reply) || !(KIND(seat->reply.kind) & expected_kinds) ||
               (seat->reply.has_sketch && !seat->context->description.debug)) {
        forfeit(seat, OUTCOME_VIOLATED, "it tampered with its host's messages");
    } else if (seat->reply.kind == REPLY_BROKEN) {
        forfeit(seat, OUTCOME_CRASHED, seat->reply.reason);
    } else {
        seat->phase = SEAT_RESTING;
        seat->declared_ns = raw.spent_ns;
    }
    return true;
}

void seat_init(robot_seat *seat, match_context *context, int index) {
    seat->context = context;
    seat->index = index;
    seat->dog = (watchdog){.allowed = context->allowed, .stop = context->stop};
}

bool seat_needs_host(const robot_seat *seat) {
    return seat->dog.peer == NULL && seat->phase != SEAT_VACANT;
}

bool seat_take_host(robot_seat *seat, host_supply *supply, failure *why) {
    seat->phase = SEAT_LOADING;
    seat->last_status = (robot_status){0};
    watchdog_change_host(&seat->dog, hosts_take(supply, why));
    return seat->dog.peer != NULL;
}

/* Until the host has the robot's classes, whatever goes wrong is our fault. */
bool seat_brief(robot_seat *seat, const briefing *brief, failure *why) {
    host_reply raw;
    watch_verdict verdict = await_host(seat, &raw, why);
    if (verdict == WATCH_FAILED) {
        return false;
    }
    if (verdict != WATCH_REPLIED) {
        return FAIL(why, FAILURE_SYSTEM, "cannot seat %s: %s" HOSTS_SEE_DOCTOR,
                    brief->seats[brief->seat].name, why->message);
    }
    request_load(seat->dog.peer, brief);
    return true;
}

bool seat_collect_load(robot_seat *seat, failure *why) {
    if (!await_reply(seat, KIND(REPLY_READY) | KIND(REPLY_BROKEN), why)) {
        return false;
    }
    if (seat->phase == SEAT_RESTING) {
        watchdog_open_account(&seat->dog);
    }
    return true;
}

static void mark_prompted(robot_seat *seat, robot_inbox *inbox) {
    seat->phase = SEAT_THINKING;
    seat->last_status = inbox->status;
    robot_inbox_clear(inbox);
}

void seat_place(robot_seat *seat, int core, bool yields) {
    if (seat->dog.peer != NULL) {
        host_place(seat->dog.peer, core, yields);
    }
}

void seat_start_round(robot_seat *seat) {
    const match_context *context = seat->context;
    if (seat->phase == SEAT_VACANT) {
        context->rules->eliminate(context->game, seat->index);
        return;
    }
    seat->turns_missed = 0;
    watchdog_begin_long_turn(&seat->dog);
    request_round(seat->dog.peer, context->round, inbox_of(seat));
    mark_prompted(seat, inbox_of(seat));
}

/* A robot's last orders of a round stay in force, as they do in classic. */
static void leave_round(robot_seat *seat) {
    const match_context *context = seat->context;
    if (seat->reply.kind == REPLY_ROUND_FAILED) {
        record_fault(seat, FAULT_THREW);
        NOTE(seat, "Disabled for the rest of the round: %s", seat->reply.reason);
        context->rules->drain(context->game, seat->index);
    }
    context->rules->set_orders(context->game, seat->index, &seat->reply.orders);
}

static int64_t judge_lateness(robot_seat *seat) {
    match_context *context = seat->context;
    int turn = seat->last_status.time;
    int64_t turns_late = watchdog_turns_late(&seat->dog, seat->declared_ns);
    if (context->follows_script) {
        return script_turns_late(&context->script, context->round, turn, seat->index);
    }
    if (turns_late > 0) {
        script_add_delay(&context->script,
                         (script_delay){context->round, turn, seat->index, turns_late});
    }
    return turns_late;
}

static bool take_reply(robot_seat *seat, failure *why) {
    unsigned expected = KIND(REPLY_ROUND_OVER) | KIND(REPLY_ROUND_FAILED);
    expected |= seat->last_status.fate == ROBOT_PLAYING ? KIND(REPLY_ORDERS) : 0;
    expected |= seat->last_status.time == 0 ? KIND(REPLY_BROKEN) : 0;
    if (!await_reply(seat, expected, why)) {
        return false;
    }
    if (seat->phase != SEAT_RESTING) {
        return true;
    }
    if (seat->reply.has_sketch) {
        match_sketch(seat->context, seat->index, seat->reply.drawing, seat->reply.properties);
    }
    if (seat->reply.kind == REPLY_ORDERS) {
        seat->phase = SEAT_HOLDING;
        seat->turns_late = judge_lateness(seat);
        seat->turns_held = seat->turns_missed;
        seat->turns_missed = 0;
    } else {
        leave_round(seat);
    }
    return true;
}

/* Its last reply of a round is never hurried: the next round could not begin without it. */
static bool misses_deadline(const robot_seat *seat) {
    const match_context *context = seat->context;
    host_reply raw;
    return context->robots_have_deadline && seat->last_status.fate == ROBOT_PLAYING &&
           seat->turns_missed < MAX_MISSED_TURNS &&
           host_wait(seat->dog.peer, context->deadline_ns - clock_now_ns(), &raw) == HOST_BUSY;
}

bool seat_collect(robot_seat *seat, failure *why) {
    /* The other threads of a dead or late robot may run on. */
    bool is_unwatched = seat->dog.peer != NULL && seat->phase != SEAT_THINKING;
    if (is_unwatched && !watchdog_audit(updated_dog(seat), why)) {
        forfeit(seat, OUTCOME_STALLED, why->message);
    }
    if (seat->phase != SEAT_THINKING) {
        return true;
    }
    if (misses_deadline(seat)) {
        seat->turns_missed++;
        return true;
    }
    return take_reply(seat, why);
}

bool seat_await_straggler(robot_seat *seat, failure *why) {
    return seat->phase != SEAT_THINKING || inbox_of(seat)->status.fate == ROBOT_PLAYING ||
           take_reply(seat, why);
}

/* A late robot has missed what happened meanwhile, and is told which turns it lost. */
static void account_for_skips(robot_seat *seat, robot_inbox *inbox) {
    size_t kept = 0;
    for (size_t i = 0; i < inbox->events.count; i++) {
        if (robot_event_is_critical(&inbox->events.items[i])) {
            inbox->events.items[kept++] = inbox->events.items[i];
        }
    }
    inbox->events.count = kept;
    for (int i = 1; i <= seat->turns_held && i <= MAX_SKIPPED_TURN_EVENTS; i++) {
        LIST_ADD(&inbox->events,
                 (robot_event){.type = ROBOT_SKIPPED_TURN, .turn = seat->last_status.time + i});
    }
    seat->context->skipped_turns[seat->index] += seat->turns_held;
}

void seat_submit(robot_seat *seat) {
    match_context *context = seat->context;
    if (seat->phase == SEAT_HUNG) {
        context->skipped_turns[seat->index] += inbox_of(seat)->status.fate == ROBOT_PLAYING;
    }
    if (seat->phase != SEAT_HOLDING) {
        return;
    }
    watchdog_pass_turn(&seat->dog);
    if (seat->turns_held < seat->turns_late) {
        seat->turns_held++;
        return;
    }
    seat->phase = SEAT_PLAYED;
    context->rules->set_orders(context->game, seat->index, &seat->reply.orders);
    if (seat->turns_held > 0) {
        account_for_skips(seat, inbox_of(seat));
    }
    int limit = context->rules->max_skipped_turns;
    if (limit > 0 && seat->turns_held > limit) {
        NOTE(seat, "Out of the round: it skipped %d turns in a row", seat->turns_held);
        context->rules->eliminate(context->game, seat->index);
    }
}

bool seat_has_verdict_waiting(const robot_seat *seat) {
    const robot_inbox *inbox = inbox_of(seat);
    for (size_t i = 0; i < inbox->events.count; i++) {
        if (inbox->events.items[i].type == ROBOT_ROUND_ENDED) {
            return true;
        }
    }
    return false;
}

void seat_prompt(robot_seat *seat, const final_standing *standing) {
    robot_inbox *inbox = inbox_of(seat);
    if (seat->phase == SEAT_RESTING || seat->phase == SEAT_HUNG || seat->phase == SEAT_VACANT) {
        robot_inbox_clear(inbox);
        return;
    }
    bool is_late = seat->phase == SEAT_HOLDING || seat->phase == SEAT_THINKING;
    if (is_late && inbox->status.fate == ROBOT_PLAYING) {
        if (inbox->message_bytes.size > MAX_WAITING_MESSAGE_BYTES) {
            inbox->letters.count = inbox->message_bytes.size = 0;
        }
        return;
    }
    if (seat->phase == SEAT_HOLDING) { /* The round ended for it before its orders came due. */
        account_for_skips(seat, inbox);
    }
    seat->knows_result |= standing != NULL;
    if (inbox->status.fate != ROBOT_PLAYING) {
        watchdog_begin_long_turn(&seat->dog);
    }
    request_turn(seat->dog.peer, inbox, standing);
    mark_prompted(seat, inbox);
}

bool seat_end_match(robot_seat *seat, const final_standing *standing, failure *why) {
    if (seat->dog.peer == NULL || seat->knows_result) {
        return true;
    }
    seat->knows_result = true;
    request_match_end(seat->dog.peer, &inbox_of(seat)->status, standing);
    return await_reply(seat, KIND(REPLY_READY), why);
}

static bool await_packed_data(robot_seat *seat, buffer *packed, failure *why) {
    request_saved_data(seat->dog.peer);
    while (await_reply(seat, KIND(REPLY_OUTPUT) | KIND(REPLY_BROKEN), why)) {
        bytes piece = seat->reply.output;
        if (seat->phase != SEAT_RESTING || piece.size == 0) {
            return true;
        }
        /* Only the last piece may be short, or a host could keep us here with single bytes. */
        bool follows_short_piece = packed->size % REPLY_MAX_OUTPUT_BYTES != 0;
        if (follows_short_piece || packed->size + piece.size > SAVED_DATA_MAX_PACKED_BYTES) {
            forfeit(seat, OUTCOME_VIOLATED, "its data directory is far past the quota");
            return true;
        }
        buffer_append(packed, piece.data, piece.size);
        request_more_output(seat->dog.peer);
    }
    return false;
}

bool seat_save_data(robot_seat *seat, const char *class_name, file_set *data, failure *why) {
    buffer packed = {0};
    bool going = seat->dog.peer == NULL || await_packed_data(seat, &packed, why);
    failure unfit;
    if (going && seat->dog.peer != NULL &&
        !saved_data_replace(data, class_name, buffer_bytes(&packed), &unfit)) {
        NOTE(seat, "What it saved is not kept: %s", unfit.message);
    }
    buffer_free(&packed);
    return going;
}
