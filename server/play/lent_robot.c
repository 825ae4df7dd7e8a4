#include "play/lent_robot.h"

#include <sodium.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "play/referee_outbound.h"
#include "play/roster.h"

enum { LONGEST_PAUSE_S = 30 };

static bool log_notes(void *context, const round_result *round, failure *why) {
    (void)why;
    const bot_package *bot = context;
    for (const log_entry *entry = round->log; entry < round->log + round->log_count; entry++) {
        if (entry->from_server) {
            log_warning("%s, round %d: %.*s", bot->name, round->round, (int)entry->text.size - 1,
                        entry->text.data);
        }
    }
    return true;
}

static match_plan plan_for(const lent_robot_settings *settings, outbound_bot *party) {
    return (match_plan){.settings = match_default_settings(),
                        .entrant_count = 1,
                        .entrants = {settings->bot},
                        .outside = &OUTBOUND_REFEREE,
                        .venue = party,
                        .has_strangers = true};
}

static bool join(const lent_robot_settings *settings, outbound_bot *party, failure *why) {
    match_plan plan = plan_for(settings, party);
    roster list;
    wire_game game;
    roster_init(&list, &plan, false);
    roster_describe(&list, &game);
    /* The server makes one team of all bots with the same team id, whoever brought them. */
    int side = (int)randombytes_uniform(1000000000) + 1000000;
    for (int i = 0; i < game.seat_count; i++) {
        game.players[i].side = side;
    }
    bool joined = outbound_bot_join(party, settings->url, settings->secret, game.players, why);
    roster_free(&list);
    return joined;
}

/* Each game has hosts of its own, and so fresh statics. False if it is time to connect again. */
static bool play_next_game(const lent_robot_settings *settings, outbound_bot *party, failure *why) {
    const char *name = settings->bot->name;
    match_plan plan = plan_for(settings, party);
    wire_game game = {.battlefield = plan.settings.battlefield};
    if (!outbound_bot_await_game(party, &game, why)) {
        return false;
    }
    plan.settings.battlefield = game.battlefield;
    plan.settings.rounds = game.rounds;
    plan.settings.turn_timeout_ms = game.turn_timeout_ms;
    log_info("%s: starting a game of %d rounds", name, game.rounds);
    match_observer observer = {
        .context = (void *)settings->bot, .on_round = log_notes, .stop = settings->stop};
    match_result result;
    if (match_play(settings->supply, &plan, &observer, &result, why)) {
        log_info("%s: finished with %lld points and %d skipped turns", name,
                 (long long)result.entrants[0].card.total, result.entrants[0].skipped_turns);
        return true;
    }
    if (why->kind == FAILURE_CONFLICT) {
        log_info("%s: %s", name, why->message);
    }
    return why->kind == FAILURE_CONFLICT;
}

static void pause_for(int seconds, const atomic_bool *stop) {
    for (int tenths = 0; tenths < 10 * seconds && !*stop; tenths++) {
        usleep(100000);
    }
}

void lent_robot_run(const lent_robot_settings *settings) {
    int pause_s = 1;
    while (!*settings->stop) {
        outbound_bot party = {.stop = settings->stop, .member_count = settings->bot->member_count};
        int64_t began_ns = clock_now_ns();
        failure why;
        if (join(settings, &party, &why)) {
            log_info("%s: connected to %s", settings->bot->name, settings->url);
            while (play_next_game(settings, &party, &why)) {
            }
        }
        outbound_bot_leave(&party);
        if (!*settings->stop) {
            /* Only a connection that lasted shows that the trouble is over. */
            pause_s = clock_now_ns() - began_ns > LONGEST_PAUSE_S * SECOND_NS ? 1 : pause_s;
            log_warning("%s: %s; trying again in %d s", settings->bot->name, why.message, pause_s);
            pause_for(pause_s, settings->stop);
            pause_s = 2 * pause_s < LONGEST_PAUSE_S ? 2 * pause_s : LONGEST_PAUSE_S;
        }
    }
}
