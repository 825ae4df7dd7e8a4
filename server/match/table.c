#include "match/table.h"

#include "base/clock.h"

/* What our intents are given to reach an outside server. */
#define TRAVEL_NS (3 * MILLISECOND_NS)

void table_start_clock(match_table *table) {
    int64_t timeout_ns = table->description.turn_timeout_ms * MILLISECOND_NS;
    if (table->robots_have_deadline) {
        timeout_ns -= timeout_ns / 2 < TRAVEL_NS ? timeout_ns / 2 : TRAVEL_NS;
    }
    table->deadline_ns = clock_now_ns() + timeout_ns;
}

bool table_is_stopped(const match_table *table, failure *why) {
    if (table->stop != NULL && atomic_load(table->stop)) {
        failure_set(why, FAILURE_UNAVAILABLE, "the match was stopped");
        return true;
    }
    if (table->time_limit_s > 0 &&
        clock_now_ns() - table->began_ns > table->time_limit_s * SECOND_NS) {
        failure_set(why, FAILURE_TOO_LARGE,
                    "the match passed its time limit of %d s in round %d; play fewer rounds, or "
                    "raise --match-time-limit",
                    table->time_limit_s, table->round);
        return true;
    }
    return false;
}

void table_forfeit(match_table *table, int seat, match_outcome outcome, const char *reason) {
    round_log_note(&table->log, seat, table->turn, "Forfeits the match as %s: %s",
                   match_outcome_name(outcome), reason);
    table->outcomes[seat] = outcome;
    if (table->round > 0) {
        table->rules->eliminate(table->game, seat);
    }
}

void table_sketch(match_table *table, int seat, bytes drawing, bytes properties) {
    failure why;
    debug_record_properties(&table->sketches, table->turn, seat, properties);
    if (!debug_record_drawing(&table->sketches, table->turn, seat, drawing, &why)) {
        round_log_note(&table->log, seat, table->turn, "Not all is drawn: %s", why.message);
    }
}
