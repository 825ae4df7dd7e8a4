#include "play/match.h"

#include <string.h>

#include "base/clock.h"
#include "play/seating.h"
#include "play/tally.h"

typedef struct {
    const match_observer *observer;
    roster roster;
    match_context context;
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
    const match_context *context = &match->context;
    tally round = {.entrant_count = match->finished_rounds.entrant_count};
    for (int i = 0; i < match->seat_count; i++) {
        showing part = {context->rules->round_score(context->game, i), context->skipped_turns[i],
                        context->outcomes[i]};
        tally_add(&round, match->roster.setup.tanks[i].side, &part);
    }
    return round;
}

static score points_so_far(const running_match *match, int seat) {
    score points = match->seat_points[seat];
    score latest = match->context.rules->round_score(match->context.game, seat);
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
    return match->context.round == match->roster.setup.rounds;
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

static bool can_go_on(const match_context *context, failure *why) {
    return !match_is_stopped(context, why) &&
           (context->rules->is_sound == NULL || context->rules->is_sound(context->game, why));
}

static bool advance(running_match *match, failure *why) {
    match_context *context = &match->context;
    context->rules->play_turn(context->game);
    context->turn++;
    context->turns++;
    if (!can_go_on(context, why)) {
        return false;
    }
    match_start_clock(context);
    for (int i = 0; i < match->seats.native_count; i++) {
        native_seat_prompt(&match->seats.natives[i]);
    }
    return true;
}

static void show_frame(const running_match *match) {
    const match_observer *observer = match->observer;
    if (observer->on_frame == NULL && observer->stats == NULL) {
        return;
    }
    const frame *world = match->context.rules->frame(match->context.game);
    if (observer->stats != NULL) {
        stats_count_frame(observer->stats, world);
    }
    if (observer->on_frame != NULL) {
        observer->on_frame(observer->context, world);
    }
}

/* Goes through the turns that an outside server has played without us. */
static bool catch_up(running_match *match, failure *why) {
    match_context *context = &match->context;
    const referee *rules = context->rules;
    bool going = true;
    while (going && rules->turn_was_missed != NULL && rules->turn_was_missed(context->game) &&
           !rules->round_is_over(context->game)) {
        for (int seat = 0; seat < match->seat_count; seat++) {
            context->skipped_turns[seat] += rules->frame(context->game)->tanks[seat].alive;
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
    match_context *context = &match->context;
    context->round++;
    context->turn = 0;
    memset(context->skipped_turns, 0, sizeof context->skipped_turns);
    memset(context->faults, 0, sizeof context->faults);
    if (!seating_load_robots(&match->seats, why)) {
        return false;
    }
    context->rules->start_round(context->game);
    match_start_clock(context);
    return can_go_on(context, why) && seating_start_round(&match->seats, why);
}

static bool announce_result(running_match *match, failure *why) {
    for (int i = 0; i < match->seats.native_count; i++) {
        native_seat *seat = &match->seats.natives[i];
        final_standing standing = standing_of(match, seat->index);
        score_card card = match->context.rules->score_card(&standing.points);
        native_seat_end_round(seat, &card, standing.rank);
    }
    for (int i = 0; is_last_round(match) && i < match->seats.robot_count; i++) {
        robot_seat *seat = &match->seats.robots[i];
        final_standing standing = standing_of(match, seat->index);
        if (!seat_end_match(seat, &standing, why)) {
            return false;
        }
    }
    return seating_await_last_words(&match->seats, why);
}

static bool report_round(running_match *match, failure *why) {
    tally points = tally_round(match);
    tally_merge(&match->finished_rounds, &points);
    for (int seat = 0; seat < match->seat_count; seat++) {
        match->seat_points[seat] = points_so_far(match, seat);
    }
    entrant_result entrants[MAX_SEATS];
    tally_rank(&points, match->context.rules, entrants);
    round_result round = {.round = match->context.round,
                          .turns = match->context.turn,
                          .entrant_count = points.entrant_count,
                          .entrants = entrants};
    memcpy(round.faults, match->context.faults, sizeof round.faults);
    round_log_finish(&match->context.log, &round);
    buffer debug_track = {0};
    debug_finish_round(&match->context.sketches, &debug_track);
    round.debug_track = buffer_bytes(&debug_track);
    const match_observer *observer = match->observer;
    if (observer->stats != NULL) {
        stats_count_skipped_turns(observer->stats, match->context.skipped_turns);
    }
    bool going = observer->on_round == NULL || observer->on_round(observer->context, &round, why);
    buffer_free(&debug_track);
    return going;
}

/* It comes before the last round is reported, so that a note about it is in that round's log. */
static bool report_saved_data(running_match *match, failure *why) {
    const match_observer *observer = match->observer;
    const match_plan *plan = match->roster.plan;
    bool going = true;
    for (int i = 0; going && observer->on_saved_data != NULL && i < plan->entrant_count; i++) {
        file_set data = {0};
        file_set_add_all(&data, &plan->saved_data[i]);
        going = seating_save_data(&match->seats, i, &data, why);
        if (going && !saved_data_equal(&data, &plan->saved_data[i])) {
            observer->on_saved_data(observer->context, i, &data);
        }
        file_set_free(&data);
    }
    return going;
}

static bool play_round(running_match *match, failure *why) {
    bool going = start_round(match, why);
    while (going && !match->context.rules->round_is_over(match->context.game)) {
        going = play_turn(match, why);
    }
    return going && announce_result(match, why) &&
           (!is_last_round(match) || report_saved_data(match, why)) && report_round(match, why);
}

/*
 * An outside server goes by its own clock, and a script says itself who is late. Painting takes
 * time, which classic does not count either.
 */
static budget budget_of(const match_plan *plan, const host_supply *supply) {
    const match_settings *settings = &plan->settings;
    if (plan->outside != NULL || plan->script != NULL ||
        (settings->debug && settings->turn_budget_ms == TURN_BUDGET_CALIBRATED)) {
        return (budget){0};
    }
    if (settings->turn_budget_ms == TURN_BUDGET_CALIBRATED) {
        return budget_calibrated(hosts_cpu_constant_ns(supply));
    }
    return (budget){(int64_t)(settings->turn_budget_ms * MILLISECOND_NS + 0.5)};
}

/* A game that our robots are only lent to is its server's to end. */
static int time_limit_of(const match_plan *plan, const host_supply *supply) {
    if (plan->has_strangers || plan->waits_for_debugger) {
        return 0;
    }
    int chosen_s = hosts_match_time_limit_s(supply);
    return chosen_s > 0 ? chosen_s : match_default_time_limit_s(plan->settings.rounds);
}

int match_count_seats(const match_plan *plan) {
    int count = 0;
    for (int i = 0; i < plan->entrant_count; i++) {
        count += plan->entrants[i]->member_count;
    }
    return count;
}

static void begin_stats(stats_counter *stats, const match_plan *plan) {
    stats->width = plan->settings.battlefield.width;
    stats->height = plan->settings.battlefield.height;
    for (int i = 0; i < plan->entrant_count; i++) {
        stats_seat_side(stats, plan->entrants[i]->member_count);
    }
}

static bool open_match(running_match *match, const match_plan *plan, host_supply *supply,
                       failure *why) {
    const referee *rules = plan->outside != NULL ? plan->outside : REFEREES[plan->settings.rules];
    size_t log_limit = match->observer->log_limit;
    match_context *context = &match->context;
    roster_init(&match->roster, plan, rules->has_sentries);
    *context = (match_context){.rules = rules,
                               .allowed = budget_of(plan, supply),
                               .stop = match->observer->stop,
                               .waits_for_debugger = plan->waits_for_debugger,
                               .time_limit_s = time_limit_of(plan, supply),
                               .sketches.seat_count = match->roster.setup.seat_count,
                               .log.limit = log_limit > 0 ? log_limit : MATCH_DEFAULT_LOG_LIMIT};
    context->follows_script = plan->script != NULL;
    context->script = plan->script != NULL ? *plan->script : script_begin(&plan->settings);
    if (match->observer->stats != NULL) {
        begin_stats(match->observer->stats, plan);
    }
    match->seat_count = match->roster.setup.seat_count;
    context->robots_have_deadline = plan->outside != NULL && match->seat_count > 1;
    match->finished_rounds.entrant_count = plan->entrant_count;
    if (!seating_open(&match->seats, context, &match->roster, supply, why)) {
        return false;
    }
    context->game = rules->create(
        &(referee_brief){&match->roster.setup, &context->description, context->stop, plan->venue});
    return true;
}

static void close_match(running_match *match) {
    seating_close(&match->seats);
    round_log_free(&match->context.log);
    debug_recorder_free(&match->context.sketches);
    if (!match->context.follows_script) {
        script_free(&match->context.script);
    }
    if (match->context.game != NULL) {
        match->context.rules->destroy(match->context.game);
    }
    roster_free(&match->roster);
}

bool match_play(host_supply *supply, const match_plan *plan, const match_observer *observer,
                match_result *result, failure *why) {
    running_match match = {.observer = observer};
    int64_t began_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    bool going = open_match(&match, plan, supply, why);
    while (going && !is_last_round(&match)) {
        going = play_round(&match, why);
    }
    if (going) {
        *result = (match_result){
            .turns = match.context.turns,
            .cpu_ns =
                clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - began_ns + seating_cpu_ns(&match.seats),
            .turn_budget_ms = (double)match.context.allowed.turn_ns / MILLISECOND_NS,
            .entrant_count = plan->entrant_count,
        };
        tally_rank(&match.finished_rounds, match.context.rules, result->entrants);
    }
    if (going && observer->on_script != NULL && plan->script == NULL && plan->outside == NULL) {
        observer->on_script(observer->context, &match.context.script);
    }
    close_match(&match);
    return going;
}
