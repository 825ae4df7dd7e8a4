#include "league/volunteers.h"

#include "store/bot_changes.h"
#include "store/ladder_entries.h"
#include "store/rumble_keys.h"

/* A result for a bot that has retired is kept, but does not bring it back. */
static bool admit(store *transaction, const ladder_record *ladder, competitor name, int64_t *bot_id,
                  failure *why) {
    rumble_standing found;
    if (!store_look_up_competitor(transaction, ladder, name.name, name.version, &found, why)) {
        return false;
    }
    *bot_id = found.bot_id;
    if (found.is_active || (found.has_entered && !found.may_join)) {
        return true;
    }
    if (found.is_guarded || found.is_too_large || !found.may_join) {
        return FAIL(why, FAILURE_FORBIDDEN, "%s %s is not on %s, and %s", name.name, name.version,
                    ladder->slug,
                    found.is_too_large ? "is too large for it" : "only its owner can enter it");
    }
    fileless_bot named = {name.name, name.version, .is_team = ladder->terms.team_size > 1};
    return (*bot_id != 0 ||
            store_add_fileless_bot(transaction, &FIRST_ADMIN, &named, bot_id, why)) &&
           store_enter_ladder(transaction, ladder, *bot_id, false, why);
}

bool volunteers_record(store *db, ladder_record *ladder, const competitor names[2],
                       uploaded_result *upload, bool *is_new, failure *why) {
    store *transaction = store_begin(db, why);
    bool good = transaction != NULL && store_revise_ladder(transaction, ladder, why) &&
                admit(transaction, ladder, names[0], &upload->sides[0].bot_id, why) &&
                admit(transaction, ladder, names[1], &upload->sides[1].bot_id, why) &&
                store_add_upload(transaction, ladder, upload, is_new, why);
    return store_end(transaction, good, why);
}

bool volunteers_retire(store *db, ladder_record *ladder, competitor name, failure *why) {
    store *transaction = store_begin(db, why);
    rumble_standing found;
    bool good =
        transaction != NULL && store_revise_ladder(transaction, ladder, why) &&
        store_look_up_competitor(transaction, ladder, name.name, name.version, &found, why) &&
        (found.has_entered || FAIL(why, FAILURE_NOT_FOUND, "no such bot is on %s", ladder->slug)) &&
        (!found.is_guarded || FAIL(why, FAILURE_FORBIDDEN, "only its owner can retire %s %s",
                                   name.name, name.version)) &&
        store_retire(transaction, ladder, found.bot_id, true, why);
    return store_end(transaction, good, why);
}
