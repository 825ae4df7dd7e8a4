#include "league/entering.h"

#include "base/text.h"
#include "store/bot_changes.h"
#include "store/ladder_entries.h"

static bool check_permission(const entry_request *request, bool open, failure *why) {
    const bot_record *bot = request->bot;
    if (!caller_may_touch(&request->who, bot->owner_id)) {
        return FAIL(why, FAILURE_FORBIDDEN, "%s is %s's to enter", bot->name, bot->owner);
    }
    if (!open && !request->who.is_admin) {
        return FAIL(why, FAILURE_FORBIDDEN, "only admins make entries here");
    }
    return !bot->privacy.is_private || request->publish ||
           FAIL(why, FAILURE_INVALID,
                "%s is private, and entries are public; publish it first, or send \"publish\": "
                "true, or use --public",
                bot->name);
}

static bool check_trial(const entry_request *request, failure *why) {
    const bot_record *bot = request->bot;
    const char *outcome = bot->trial.finished ? bot->trial.findings.outcome : NULL;
    return request->force || outcome == NULL || text_equal(outcome, "ok") ||
           FAIL(why, FAILURE_CONFLICT,
                "%s %s failed its trial (%s); to enter it anyway, send \"force\": true, or use "
                "--force",
                bot->name, bot->version, outcome);
}

static bool is_on_trial(const entry_request *request) {
    const trial_record *trial = &request->bot->trial;
    return !request->force && trial->match_id != 0 &&
           (text_equal(trial->state, "queued") || text_equal(trial->state, "running"));
}

/* What ladders and tournaments have in common. */
static bool admit(store *transaction, const entry_request *request, const competition_rules *terms,
                  bool open, failure *why) {
    const bot_record *bot = request->bot;
    entry_facts entrant = {bot->name, bot->origin == ORIGIN_CLASSIC || bot->origin == ORIGIN_NAMED,
                           bot->team, (int)json_array_size(bot->members), bot->code_size};
    return check_permission(request, open, why) && competition_rules_admits(terms, &entrant, why) &&
           check_trial(request, why) &&
           (!bot->privacy.is_private ||
            store_set_privacy(transaction, bot, (bot_privacy){0}, why)) &&
           (!is_on_trial(request) || store_hasten_trial(transaction, bot->trial.match_id, why));
}

static bool check_no_rivals(store *transaction, const ladder_record *ladder, const bot_record *bot,
                            failure *why) {
    json_t *rivals = store_list_rival_versions(transaction, ladder, bot->id, why);
    bool good =
        rivals != NULL && (json_array_size(rivals) == 0 ||
                           FAIL(why, FAILURE_CONFLICT,
                                "another version of %s is active, and would retire", bot->name));
    json_decref(rivals);
    return good;
}

bool entering_ladder(store *transaction, ladder_record *ladder, const entry_request *request,
                     failure *why) {
    const bot_record *bot = request->bot;
    if (!store_revise_ladder(transaction, ladder, why) ||
        !store_fit_ladder_rules(transaction, ladder, bot->id, why) ||
        !admit(transaction, request, &ladder->terms, ladder->open, why)) {
        return false;
    }
    /* An author agrees only by entering in person, and only to what the ladder says by then. */
    bool shares_file =
        bot->owner_is_admin || (request->who.account_id == bot->owner_id && ladder->shares_files);
    new_entry entry = {bot->id, shares_file, .on_trial = is_on_trial(request)};
    return (request->keep_others
                ? request->who.is_admin || check_no_rivals(transaction, ladder, bot, why)
                : store_retire_rival_versions(transaction, ladder, bot->id, false, why)) &&
           store_enter_ladder(transaction, ladder, &entry, why);
}

bool entering_tournament(store *transaction, const tournament_record *tournament,
                         const entry_request *request, failure *why) {
    return admit(transaction, request, &tournament->terms, tournament->open, why) &&
           store_apply_tournament_trials(transaction, tournament, why) &&
           store_enter_tournament(transaction, tournament, request->bot->id, request->seed,
                                  is_on_trial(request), why);
}

/* It looks again under the lock, since the entry may have been forced meanwhile. */
static bool apply_one_trial(store *db, ladder_record *root, failure *why) {
    store *transaction = store_begin(db, why);
    json_t *tried = transaction != NULL && store_revise_ladder(transaction, root, why)
                        ? store_find_tried_entry(transaction, root, why)
                        : NULL;
    int64_t bot_id = json_integer_at(tried, "bot_id");
    bool good = tried != NULL && (json_is_true(json_field(tried, "failed"))
                                      ? store_undo_entry(transaction, root, bot_id, why)
                                      : store_confirm_entry(transaction, root, bot_id, why));
    json_decref(tried);
    return store_end(transaction, good, why);
}

bool entering_apply_trials(store *db, ladder_record *root, failure *why) {
    json_t *tried = store_find_tried_entry(db, root, why);
    while (json_is_object(tried)) {
        json_decref(tried);
        tried = apply_one_trial(db, root, why) ? store_find_tried_entry(db, root, why) : NULL;
    }
    return tried != NULL;
}
