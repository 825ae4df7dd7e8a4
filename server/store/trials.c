#include "store/trials.h"

#include "store/matches.h"
#include "store/sql.h"

enum {
    TRIAL_ROUNDS = 2, /* many faults show only when a round inherits another's statics */
    /* A trial lets pass the matches queued this soon after it, but no long queue can starve it. */
    TRIAL_COURTESY_S = 30,
};

bool store_queue_trial(store *transaction, int64_t owner_id, int64_t bot_id, const bot_package *bot,
                       failure *why) {
    bool has_trial = false;
    if (!sql_take_any(SQL(transaction, why, "SELECT FROM trial WHERE bot_id = $1", sql_int(bot_id)),
                      &has_trial)) {
        return false;
    }
    if (has_trial || 2 * bot->member_count > MAX_SEATS) {
        return true;
    }
    match_order order = {.settings = match_default_settings(), .owner_id = owner_id};
    fixture match = {.entrant_count = 2, .bot_ids = {bot_id, bot_id}, .seed = order.settings.seed};
    order.settings.rules = bot->origin == ORIGIN_CLASSIC ? RULES_CLASSIC : RULES_TANK_ROYALE;
    order.settings.rounds = TRIAL_ROUNDS;
    int64_t match_id = 0;
    return store_add_matches(transaction, &order, &match, 1, &match_id, why) &&
           sql_done(SQL(transaction, why,
                        "WITH marked AS ("
                        "  UPDATE match SET purpose = 'trial',"
                        "                   queue_time = queue_time + make_interval(secs => $3)"
                        "   WHERE id = $2"
                        ") INSERT INTO trial (bot_id, match_id) VALUES ($1, $2)",
                        sql_int(bot_id), sql_int(match_id), sql_int(TRIAL_COURTESY_S)));
}

bool store_hasten_trial(store *transaction, int64_t match_id, failure *why) {
    return sql_done(
        SQL(transaction, why,
            "UPDATE match SET queue_time = '-infinity' WHERE id = $1 AND state = 'queued'",
            sql_int(match_id)));
}

bool store_add_findings(store *db, match_claim claim, const trial_findings *findings,
                        failure *why) {
    return sql_done(SQL(db, why,
                        "UPDATE trial SET outcome = $3, skipped_turns = $4, stack_trace = $5,"
                        "                 notes = $6"
                        " WHERE match_id = (SELECT id FROM match WHERE id = $1 AND attempt = $2"
                        "                      AND state = 'running' FOR SHARE)",
                        sql_int(claim.match_id), sql_int(claim.attempt),
                        sql_text(findings->outcome), sql_int(findings->skipped_turns),
                        sql_text(findings->stack_trace), sql_text(findings->notes)));
}
