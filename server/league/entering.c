#include "league/entering.h"

#include "store/ladder_entries.h"

bool entering_check(const caller *who, const bot_record *bot, const contest *terms, bool open,
                    failure *why) {
    if (!caller_may_touch(who, bot->owner_id)) {
        return FAIL(why, FAILURE_FORBIDDEN, "%s is %s's to enter", bot->name, bot->owner);
    }
    if (!open && !who->is_admin) {
        return FAIL(why, FAILURE_FORBIDDEN, "only admins make entries here");
    }
    if (bot->privacy.is_private) {
        return FAIL(why, FAILURE_INVALID, "%s is private, and entries are public; publish it first",
                    bot->name);
    }
    contestant entrant = {bot->name, bot->origin == ORIGIN_CLASSIC || bot->origin == ORIGIN_NAMED,
                          bot->team, (int)json_array_size(bot->members), bot->code_size};
    return contest_admits(terms, &entrant, why);
}

static bool retire_rivals(store *transaction, const caller *who, const ladder_record *ladder,
                          const bot_record *bot, bool replace, failure *why) {
    json_t *rival_ids = store_list_rival_versions(transaction, ladder, bot->id, why);
    ladder_record root = *ladder;
    root.id = root.root_id;
    bool good =
        rival_ids != NULL && (replace || who->is_admin || json_array_size(rival_ids) == 0 ||
                              FAIL(why, FAILURE_CONFLICT,
                                   "another version of %s is active, and would retire", bot->name));
    for (size_t i = 0; good && replace && i < json_array_size(rival_ids); i++) {
        good = store_retire(transaction, &root, json_integer_value(json_array_get(rival_ids, i)),
                            false, why);
    }
    json_decref(rival_ids);
    return good;
}

bool entering_ladder(store *transaction, const caller *who, ladder_record *ladder,
                     const bot_record *bot, bool replace, failure *why) {
    if (!store_revise_ladder(transaction, ladder, why) ||
        !store_fit_ladder_rules(transaction, ladder, bot->id, why) ||
        !entering_check(who, bot, &ladder->terms, ladder->open, why)) {
        return false;
    }
    /* An author agrees only by entering in person, and only to what the ladder says by then. */
    bool shares_file =
        bot->owner_is_admin || (who->account_id == bot->owner_id && ladder->shares_files);
    return retire_rivals(transaction, who, ladder, bot, replace, why) &&
           store_enter_ladder(transaction, ladder, bot->id, shares_file, why);
}
