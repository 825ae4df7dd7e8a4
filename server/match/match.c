#include "match/match.h"

#include <string.h>

#include "base/clock.h"
#include "match/seating.h"
#include "match/tally.h"

typedef struct {
    const match_observer *observer;
    roster roster;
    match_table table;
    int seat_count;
    seating seats;
    tally finished_rounds;
    score seat_points[MAX_SEATS]; /* in the finished rounds */
} running_match;

static const referee *const REFEREES[RULES_COUNT] = {
    [RULES_TANK_ROYALE] = &ROYALE_REFEREE,
    [RULES_CLASSIC] = &CLASSIC_REFEREE,
};

/* The round must have been decided. */
static tally tally_round(const running_match *match) {
    const match_table *table = &match->table;
    tally round = {.entrant_count = match->finished_rounds.entrant_count};
    for (int i = 0; i < match->seat_count; i++) {
        showing part = {table->rules->round_score(table->game, i), table->skipped_turns[i],
                        table->outcomes[i]};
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
 * For use once the round has been decided. As in classic, a robot hears its own points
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

static void prompt_robots(running_match *match) {
    for (int i = 0; i < match->seats.robot_count; i++) {
        robot_seat *seat = &match->seats.robots[i];
        if (is_last_round(match) && seat_has_verdict_waiting(seat)) {
            final_standing standing = standing_of(match, seat->index);
            seat_prompt(seat, &standing);
        } else {
            seat_prompt(seat, NULL);
        }
    }
}

static bool can_go_on(const match_table *table, failure *why) {
    return !table_is_stopped(table, why) &&
           (table->rules->is_sound == NULL || table->rules->is_sound(table->game, why));
}

static bool advance(running_match *match, failure *why) {
    match_table *table = &match->table;
    table->rules->play_turn(table->game);
    table->turn++;
    table->turns++;
    if (!can_go_on(table, why)) {
        return false;
    }
    table_start_clock(table);
    for (int i = 0; i < match->seats.native_count; i++) {
        native_seat_prompt(&match->seats.natives[i]);
    }
    return true;
}

static void show_frame(const running_match *match) {
    const match_observer *observer = match->observer;
    if (observer->on_frame != NULL) {
        observer->on_frame(observer->context, match->table.rules->frame(match->table.game));
    }
}

/* Goes through the turns that an outside server has played without us. */
static bool catch_up(running_match *match, failure *why) {
    match_table *table = &match->table;
    const referee *rules = table->rules;
    bool going = true;
    while (going && rules->turn_was_missed != NULL && rules->turn_was_missed(table->game) &&
           !rules->round_is_over(table->game)) {
        for (int seat = 0; seat < match->seat_count; seat++) {
            table->skipped_turns[seat] += rules->frame(table->game)->tanks[seat].alive;
        }
        show_frame(match);
        going = advance(match, why);
    }
    return going;
}

/* The hot path. The frame is recorded last, so that it shows a robot that has just failed. */
static bool play_turn(running_match *match, failure *why) {
    seating_submit(&match->seats);
    if (!advance(match, why) || !catch_up(match, why) ||
        !seating_await_stragglers(&match->seats, why)) {
        return false;
    }
    prompt_robots(match);
    if (!seating_collect(&match->seats, why)) {
        return false;
    }
    show_frame(match);
    return true;
}

static bool start_round(running_match *match, failure *why) {
    match_table *table = &match->table;
    table->round++;
    table->turn = 0;
    memset(table->skipped_turns, 0, sizeof table->skipped_turns);
    memset(table->faults, 0, sizeof table->faults);
    if (!seating_load_robots(&match->seats, why)) {
        return false;
    }
    table->rules->start_round(table->game);
    table_start_clock(table);
    return can_go_on(table, why) && seating_start_round(&match->seats, why);
}

static bool announce_result(running_match *match, failure *why) {
    for (int i = 0; i < match->seats.native_count; i++) {
        native_seat *seat = &match->seats.natives[i];
        final_standing standing = standing_of(match, seat->index);
        score_card card = match->table.rules->score_card(&standing.points);
        native_seat_end_round(seat, &card, standing.rank);
    }
    for (int i = 0; is_last_round(match) && i < match->seats.robot_count; i++) {
        robot_seat *seat = &match->seats.robots[i];
        final_standing standing = standing_of(match, seat->index);
        if (!seat_end_match(seat, &standing, why)) {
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
    memcpy(round.faults, match->table.faults, sizeof round.faults);
    round_log_finish(&match->table.log, &round);
    buffer debug_track = {0};
    debug_finish_round(&match->table.sketches, &debug_track);
    round.debug_track = buffer_bytes(&debug_track);
    const match_observer *observer = match->observer;
    bool going = observer->on_round == NULL || observer->on_round(observer->context, &round, why);
    buffer_free(&debug_track);
    return going;
}

static bool play_round(running_match *match, failure *why) {
    bool going = start_round(match, why);
    while (going && !match->table.rules->round_is_over(match->table.game)) {
        going = play_turn(match, why);
    }
    return going && announce_result(match, why) && report_round(match, why);
}

/* An outside server goes by its own clock. Painting takes time, which classic does not count
 * either. */
static budget budget_of(const match_plan *plan, const host_pool *pool) {
    const match_settings *settings = &plan->settings;
    if (plan->outside != NULL ||
        (settings->debug && settings->turn_budget_ms == TURN_BUDGET_CALIBRATED)) {
        return (budget){0};
    }
    if (settings->turn_budget_ms == TURN_BUDGET_CALIBRATED) {
        return budget_calibrated(pool_cpu_constant_ns(pool));
    }
    return (budget){(int64_t)(settings->turn_budget_ms * MILLISECOND_NS + 0.5)};
}

/* A game that our robots only visit is its server's to end. */
static int time_limit_of(const match_plan *plan, const host_pool *pool) {
    if (plan->has_strangers) {
        return 0;
    }
    int chosen_s = pool_match_time_limit_s(pool);
    return chosen_s > 0 ? chosen_s : match_default_time_limit_s(plan->settings.rounds);
}

static bool open_match(running_match *match, const match_plan *plan, host_pool *pool,
                       failure *why) {
    const referee *rules = plan->outside != NULL ? plan->outside : REFEREES[plan->settings.rules];
    size_t log_limit = match->observer->log_limit;
    match_table *table = &match->table;
    roster_init(&match->roster, plan, rules->has_sentries);
    *table = (match_table){.rules = rules,
                           .allowed = budget_of(plan, pool),
                           .stop = match->observer->stop,
                           .time_limit_s = time_limit_of(plan, pool),
                           .sketches.seat_count = match->roster.setup.seat_count,
                           .log.limit = log_limit > 0 ? log_limit : MATCH_DEFAULT_LOG_LIMIT};
    match->seat_count = match->roster.setup.seat_count;
    table->robots_have_deadline = plan->outside != NULL && match->seat_count > 1;
    match->finished_rounds.entrant_count = plan->entrant_count;
    if (!seating_open(&match->seats, table, &match->roster, pool, why)) {
        return false;
    }
    table->game = rules->create(
        &(referee_brief){&match->roster.setup, &table->description, table->stop, plan->venue});
    return true;
}

static void close_match(running_match *match) {
    seating_close(&match->seats);
    round_log_free(&match->table.log);
    debug_recorder_free(&match->table.sketches);
    if (match->table.game != NULL) {
        match->table.rules->destroy(match->table.game);
    }
    roster_free(&match->roster);
}

bool match_play(host_pool *pool, const match_plan *plan, const match_observer *observer,
                match_result *result, failure *why) {
    running_match match = {.observer = observer};
    bool going = open_match(&match, plan, pool, why);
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
