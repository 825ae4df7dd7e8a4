#include "matches/entry_request.h"

#include "archive/package.h"
#include "http/routes.h"
#include "matches/trials.h"

bool entry_request_read(http_request *req, bool is_open, entry_request *entry) {
    *entry = (entry_request){.who = req->who};
    if (!json_read_bool(req->json, "force", &entry->force, &req->why) ||
        !json_read_bool(req->json, "publish", &entry->publish, &req->why) ||
        !bot_resolve(req->db, &req->who, json_field(req->json, "bot"), &entry->bot, &req->why)) {
        return false;
    }
    if (!bot_lock(req->db, &req->who, entry->bot.id, &entry->bot, &req->why)) {
        failure_blame_input(&req->why);
        return false;
    }
    return request_authorize(req,
                             (policy_facts){.owner_id = entry->bot.owner_id, .is_open = is_open});
}

bool entry_is_on_trial(const entry_request *entry) {
    return !entry->force && entry->bot.trial.is_pending;
}

static bool check_is_public(const entry_request *entry, failure *why) {
    return !entry->bot.privacy.is_private || entry->publish ||
           FAIL_AS(why, CODE_BOT_IS_PRIVATE,
                   "%s is private, and entries are public; publish it first, or send \"publish\": "
                   "true, or use --public",
                   entry->bot.name);
}

static bool check_trial(const entry_request *entry, failure *why) {
    const bot_record *bot = &entry->bot;
    return entry->force || bot->trial.failure[0] == '\0' ||
           FAIL_AS(why, CODE_TRIAL_FAILED,
                   "%s %s failed its trial (%s); to enter it anyway, send \"force\": true, or use "
                   "--force",
                   bot->name, bot->version, bot->trial.failure);
}

bool entry_admit(database *transaction, const entry_request *entry, const competition_rules *terms,
                 failure *why) {
    const bot_record *bot = &entry->bot;
    entry_facts facts = {bot->name, bot->origin == ORIGIN_CLASSIC || bot->origin == ORIGIN_NAMED,
                         bot->team, bot->member_count, bot->code_size};
    return check_is_public(entry, why) && competition_rules_admits(terms, &facts, why) &&
           check_trial(entry, why) &&
           (!bot->privacy.is_private || bot_set_privacy(transaction, bot, (bot_privacy){0}, why)) &&
           (!entry_is_on_trial(entry) || trial_hasten(transaction, bot->trial.match_id, why));
}
