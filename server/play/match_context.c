#include "play/match_context.h"

#include "base/clock.h"

/* What our intents are given to reach an outside server. */
#define TRAVEL_NS (3 * MILLISECOND_NS)

void match_start_clock(match_context *context) {
    int64_t timeout_ns = context->description.turn_timeout_ms * MILLISECOND_NS;
    if (context->robots_have_deadline) {
        timeout_ns -= timeout_ns / 2 < TRAVEL_NS ? timeout_ns / 2 : TRAVEL_NS;
    }
    context->deadline_ns = clock_now_ns() + timeout_ns;
}

bool match_is_stopped(const match_context *context, failure *why) {
    if (context->stop != NULL && atomic_load(context->stop)) {
        failure_set(why, FAILURE_UNAVAILABLE, "the match was stopped");
        return true;
    }
    if (context->time_limit_s > 0 &&
        clock_now_ns() - context->began_ns > context->time_limit_s * SECOND_NS) {
        failure_set_code(
            why, CODE_TIME_LIMIT,
            "the match passed its time limit of %d s in round %d; play fewer rounds, or "
            "raise --match-time-limit",
            context->time_limit_s, context->round);
        return true;
    }
    return false;
}

void match_forfeit(match_context *context, int seat, match_outcome outcome, const char *reason) {
    round_log_note(&context->log, seat, context->turn, "Forfeits the match as %s: %s",
                   match_outcome_name(outcome), reason);
    context->outcomes[seat] = outcome;
    if (context->round > 0) {
        context->rules->eliminate(context->game, seat);
    }
}

void match_sketch(match_context *context, int seat, bytes drawing, bytes properties) {
    failure why;
    debug_record_properties(&context->sketches, context->turn, seat, properties);
    if (!debug_record_drawing(&context->sketches, context->turn, seat, drawing, &why)) {
        round_log_note(&context->log, seat, context->turn, "Not all is drawn: %s", why.message);
    }
}
