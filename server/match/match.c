#include "match/match.h"

#include <stdlib.h>

#include "base/clock.h"
#include "match/roster.h"
#include "match/seat.h"
#include "match/tally.h"

typedef struct {
    const match_observer *observer;
    roster roster;
    match_table table;
    int seat_count;
    robot_seat *seats;
    tally finished_rounds;
    score seat_points[MAX_SEATS]; /* in the finished rounds */
} running_match;

static const referee *const REFEREES[RULES_COUNT] = {
    [RULES_TANK_ROYALE] = &ROYALE_REFEREE,
    [RULES_CLASSIC] = &CLASSIC_REFEREE,
};

static bool for_each_seat(running_match *match, bool (*step)(robot_seat *, failure *),
                          failure *why) {
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (!step(&match->seats[seat], why)) {
            return false;
        }
    }
    return true;
}

static bool seat_everyone(running_match *match, host_pool *pool, failure *why) {
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (!seat_open(&match->seats[seat], &match->table, seat, pool, why)) {
            return false;
        }
    }
    for (int seat = 0; seat < match->seat_count; seat++) {
        briefing brief;
        roster_brief(&match->roster, seat, &brief);
        if (!seat_brief(&match->seats[seat], &brief, why)) {
            return false;
        }
    }
    return for_each_seat(match, seat_collect_load, why);
}

/* The round must have been decided. */
static tally tally_round(const running_match *match) {
    const match_table *table = &match->table;
    tally round = {.entrant_count = match->finished_rounds.entrant_count};
    for (int i = 0; i < match->seat_count; i++) {
        const robot_seat *seat = &match->seats[i];
        showing part = {table->rules->round_score(table->game, i), seat->skipped_turns,
                        seat->outcome};
        tally_add(&round, match->roster.setup.tanks[i].side, &part);
    }
    return round;
}

static score points_so_far(const running_match *match, int seat) {
    score points = match->seat_points[seat];
    score latest = match->table.rules->round_score(match->table.game, seat);
    score_add(&points, &latest);
    return points;
}

/*
 * For use in the last round, once it has been decided. As in classic, a robot hears its own points
 * and its rank among all the tanks, where a tie goes to the later seat.
 */
static final_standing standing_of(const running_match *match, int seat) {
    const char *name = match->roster.side_names[match->roster.setup.tanks[seat].side];
    final_standing standing = {name, 1, points_so_far(match, seat)};
    double total = score_total(&standing.points);
    for (int rival = 0; rival < match->seat_count; rival++) {
        score points = points_so_far(match, rival);
        standing.rank +=
            rival > seat ? score_total(&points) >= total : score_total(&points) > total;
    }
    return standing;
}

static bool is_last_round(const running_match *match) {
    return match->table.round == match->roster.setup.rounds;
}

static void prompt_seats(running_match *match) {
    for (int i = 0; i < match->seat_count; i++) {
        robot_seat *seat = &match->seats[i];
        if (is_last_round(match) && seat_has_verdict_waiting(seat)) {
            final_standing standing = standing_of(match, i);
            seat_prompt(seat, &standing);
        } else {
            seat_prompt(seat, NULL);
        }
    }
}

/* The hot path. The frame is recorded last, so that it shows a robot that has just failed. */
static bool play_turn(running_match *match, failure *why) {
    match_table *table = &match->table;
    for (int seat = 0; seat < match->seat_count; seat++) {
        seat_submit(&match->seats[seat]);
    }
    table->rules->play_turn(table->game);
    table->turn++;
    table->turns++;
    prompt_seats(match);
    if (table->stop != NULL && atomic_load(table->stop)) {
        return FAIL(why, FAILURE_UNAVAILABLE, "the match was stopped");
    }
    if (!for_each_seat(match, seat_collect, why)) {
        return false;
    }
    if (match->observer->on_frame != NULL) {
        match->observer->on_frame(match->observer->context, table->rules->frame(table->game));
    }
    return true;
}

static bool start_round(running_match *match, failure *why) {
    match_table *table = &match->table;
    table->round++;
    table->turn = 0;
    table->rules->start_round(table->game);
    for (int seat = 0; seat < match->seat_count; seat++) {
        seat_start_round(&match->seats[seat]);
    }
    return for_each_seat(match, seat_collect, why);
}

static bool announce_result(running_match *match, failure *why) {
    for (int seat = 0; seat < match->seat_count; seat++) {
        final_standing standing = standing_of(match, seat);
        if (!seat_end_match(&match->seats[seat], &standing, why)) {
            return false;
        }
    }
    return true;
}

static bool report_round(running_match *match, failure *why) {
    tally points = tally_round(match);
    tally_merge(&match->finished_rounds, &points);
    for (int seat = 0; seat < match->seat_count; seat++) {
        match->seat_points[seat] = points_so_far(match, seat);
    }
    entrant_result entrants[MAX_SEATS];
    tally_rank(&points, match->table.rules, entrants);
    round_result round = {.round = match->table.round,
                          .turns = match->table.turn,
                          .entrant_count = points.entrant_count,
                          .entrants = entrants};
    round_log_finish(&match->table.log, &round);
    const match_observer *observer = match->observer;
    return observer->on_round == NULL || observer->on_round(observer->context, &round, why);
}

static bool play_round(running_match *match, failure *why) {
    bool going = start_round(match, why);
    while (going && !match->table.rules->round_is_over(match->table.game)) {
        going = play_turn(match, why);
    }
    return going && (!is_last_round(match) || announce_result(match, why)) &&
           report_round(match, why);
}

static budget budget_of(const match_settings *settings, const host_pool *pool) {
    if (settings->turn_budget_ms == TURN_BUDGET_CALIBRATED) {
        return (budget){pool_turn_budget_ns(pool)};
    }
    return (budget){(int64_t)(settings->turn_budget_ms * MILLISECOND_NS + 0.5)};
}

static void open_match(running_match *match, const match_plan *plan, const host_pool *pool) {
    const referee *rules = REFEREES[plan->settings.rules];
    size_t log_limit = match->observer->log_limit;
    roster_init(&match->roster, plan, rules->has_sentries);
    match->table = (match_table){.rules = rules,
                                 .game = rules->create(&match->roster.setup),
                                 .allowed = budget_of(&plan->settings, pool),
                                 .stop = match->observer->stop,
                                 .log.limit = log_limit > 0 ? log_limit : MATCH_DEFAULT_LOG_LIMIT};
    match->seat_count = match->roster.setup.seat_count;
    match->seats = memory_new((size_t)match->seat_count, sizeof *match->seats);
    match->finished_rounds.entrant_count = plan->entrant_count;
}

static void close_match(running_match *match) {
    for (int seat = 0; seat < match->seat_count; seat++) {
        seat_close(&match->seats[seat]);
    }
    free(match->seats);
    round_log_free(&match->table.log);
    match->table.rules->destroy(match->table.game);
    roster_free(&match->roster);
}

bool match_play(host_pool *pool, const match_plan *plan, const match_observer *observer,
                match_result *result, failure *why) {
    running_match match = {.observer = observer};
    open_match(&match, plan, pool);
    bool going = seat_everyone(&match, pool, why);
    while (going && !is_last_round(&match)) {
        going = play_round(&match, why);
    }
    if (going) {
        *result = (match_result){
            .turns = match.table.turns,
            .turn_budget_ms = (double)match.table.allowed.turn_ns / MILLISECOND_NS,
            .entrant_count = plan->entrant_count,
        };
        tally_rank(&match.finished_rounds, match.table.rules, result->entrants);
    }
    close_match(&match);
    return going;
}
