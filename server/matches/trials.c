#include "matches/trials.h"

#include "db/sql.h"
#include "engine/frame.h"
#include "matches/orders.h"
#include "matches/trial_report.h"
#include "matches/trials.sql.h"
#include "play/settings.h"
#include "rating/fixture.h"

enum {
    TRIAL_ROUNDS = 2, /* many faults show only when a round inherits another's statics */
    /* A trial lets pass the matches queued this soon after it, but no long queue can starve it. */
    TRIAL_COURTESY_S = 30,
};

bool trial_queue(database *transaction, const bot_record *bot, failure *why) {
    if (bot->trial.match_id != 0 || 2 * bot->member_count > MAX_SEATS) {
        return true;
    }
    match_order order = {.settings = match_default_settings(), .owner_id = bot->owner_id};
    fixture match = {
        .entrant_count = 2, .bot_ids = {bot->id, bot->id}, .seed = order.settings.seed};
    order.settings.rules = bot->origin == ORIGIN_CLASSIC ? RULES_CLASSIC : RULES_TANK_ROYALE;
    order.settings.rounds = TRIAL_ROUNDS;
    int64_t match_id = 0;
    return matches_add(transaction, &order, &match, 1, &match_id, why) &&
           sql_done(SQL(transaction, why, SQL_ADD_TRIAL, sql_int(bot->id), sql_int(match_id),
                        sql_int(TRIAL_COURTESY_S)));
}

bool trial_record_findings(database *transaction, const finished_match *match, failure *why) {
    const trial_findings *findings = match->findings;
    return findings == NULL ||
           sql_done(SQL(transaction, why, SQL_RECORD_FINDINGS, sql_int(match->claim.match_id),
                        sql_text(findings->outcome), sql_int(findings->skipped_turns),
                        sql_text(findings->stack_trace), sql_text(findings->notes)));
}
