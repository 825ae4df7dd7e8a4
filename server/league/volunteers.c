#include "league/volunteers.h"

#include <string.h>

#include "store/bot_changes.h"
#include "store/ladder_entries.h"
#include "store/rumble_keys.h"

static bool check_may_enter(const ladder_record *ladder, competitor name,
                            const rumble_standing *found, failure *why) {
    const char *reason = NULL;
    if (found->is_too_large) {
        reason = "is too large for it";
    } else if (found->is_guarded) {
        reason = "only its owner can enter it";
    } else if (!found->may_join) {
        reason = "it has retired";
    } else if (found->failed_trial && !found->is_active_on_root) {
        reason = "it failed its trial";
    }
    return reason == NULL || FAIL(why, FAILURE_FORBIDDEN, "%s %s is not on %s, and %s", name.name,
                                  name.version, ladder->slug, reason);
}

/* Versions are free text, so "later" is a guess, which an admin's entry corrects. */
static bool supersedes(const char *version, const json_t *rivals) {
    bool does = true;
    for (size_t i = 0; i < json_array_size(rivals); i++) {
        const json_t *rival = json_array_get(rivals, i);
        does = does && json_is_true(json_field(rival, "entered_by_key")) &&
               strverscmp(version, json_text_at(rival, "version")) > 0;
    }
    return does;
}

/*
 * A key never makes a second version of a bot active. One that is new to the ladder replaces
 * earlier ones that keys brought in; any other is entered as retired, so that its results are kept.
 */
static bool enter(store *transaction, const ladder_record *ladder, competitor name,
                  const rumble_standing *found, failure *why) {
    new_entry entry = {found->bot_id, .by_key = true};
    if (found->is_active_on_root) {
        return store_enter_ladder(transaction, ladder, &entry, why);
    }
    json_t *rivals = store_list_rival_versions(transaction, ladder, found->bot_id, why);
    if (rivals == NULL) {
        return false;
    }
    bool takes_the_place = json_array_size(rivals) == 0 ||
                           (!found->has_entered_root && supersedes(name.version, rivals));
    json_decref(rivals);
    if (takes_the_place) {
        return store_retire_rival_versions(transaction, ladder, found->bot_id, true, why) &&
               store_enter_ladder(transaction, ladder, &entry, why);
    }
    ladder_record root = *ladder;
    root.id = root.root_id;
    return found->has_entered || (store_enter_ladder(transaction, ladder, &entry, why) &&
                                  store_retire(transaction, &root, found->bot_id, true, why));
}

/* A result for a bot that has retired is kept, but does not bring it back. */
static bool admit(store *transaction, const ladder_record *ladder, competitor name, int64_t *bot_id,
                  failure *why) {
    rumble_standing found;
    if (!store_look_up_competitor(transaction, ladder, name.name, name.version, &found, why)) {
        return false;
    }
    fileless_bot named = {name.name, name.version, .is_team = ladder->terms.team_size > 1,
                          .privacy = PRIVACY_PUBLIC};
    bool good = found.is_active || (found.has_entered && !found.may_join) ||
                (check_may_enter(ladder, name, &found, why) &&
                 (found.bot_id != 0 ||
                  store_add_fileless_bot(transaction, &FIRST_ADMIN, &named, &found.bot_id, why)) &&
                 enter(transaction, ladder, name, &found, why));
    *bot_id = found.bot_id;
    return good;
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
        ((found.entered_by_key && !found.is_guarded) ||
         FAIL(why, FAILURE_FORBIDDEN, "only its owner can retire %s %s", name.name,
              name.version)) &&
        store_retire(transaction, ladder, found.bot_id, true, why);
    return store_end(transaction, good, why);
}
