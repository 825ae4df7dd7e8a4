/* The routes that give out secrets and take them back: API tokens, invitations and rumble keys. */
#include "api/handlers.h"

#include <stdlib.h>

#include "api/access.h"
#include "api/listing.h"
#include "api/passwords.h"
#include "base/clock.h"
#include "base/text.h"
#include "store/invitations.h"
#include "store/tokens.h"

enum { NOTE_MAX_BYTES = 200, INVITATION_DAYS = 14 };

static bool read_expiry(exchange *call, int64_t *expires_at_ms) {
    return json_read_time(call->json, "expires_at", expires_at_ms, &call->why) &&
           (*expires_at_ms == 0 || *expires_at_ms > clock_timestamp_ms() ||
            FAIL(&call->why, FAILURE_INVALID, "expires_at must lie in the future"));
}

/* The caller; whoever's password this is; or whom an admin names. */
static bool find_holder(exchange *call, int64_t *account_id) {
    const char *name = NULL;
    if (json_field(call->json, "password") != NULL) {
        return password_identify(call, account_id);
    }
    account_record named = {.id = call->who.account_id};
    if (!json_read_text(call->json, "account", &name, &call->why) ||
        (name != NULL && !store_find_account(call->db, name, &named, &call->why))) {
        return false;
    }
    *account_id = named.id;
    return (caller_may_touch(&call->who, named.id) ||
            access_refuse(call, "that is not your account")) &&
           (named.id != 0 ||
            FAIL(&call->why, FAILURE_INVALID, "there is no account \"%.80s\"", name));
}

bool handle_add_token(exchange *call) {
    static const char *const FIELDS[] = {"name", "expires_at", "account", "password", NULL};
    char *secret = token_make("tankard");
    new_token token = {TOKEN_API, .name = "", .secret = secret};
    bool good =
        json_check_fields(call->json, FIELDS, &call->why) && find_holder(call, &token.account_id) &&
        json_read_short_text(call->json, "name", NOTE_MAX_BYTES, &token.name, &call->why) &&
        (token.name[0] != '\0' ||
         FAIL(&call->why, FAILURE_INVALID, "name is missing; it says what the token is for")) &&
        read_expiry(call, &token.expires_at_ms) &&
        exchange_answer_secret(call, MHD_HTTP_CREATED,
                               store_add_token(call->db, &token, &call->why),
                               json_pack("{ss}", "token", secret));
    free(secret);
    return good;
}

static json_t *read_tokens(exchange *call, store_page page) {
    return store_list_tokens(call->db, &call->who, page, &call->why);
}

bool handle_list_tokens(exchange *call) {
    return listing_answer(call, read_tokens, NULL);
}

bool handle_revoke_token(exchange *call) {
    return store_revoke_token(call->db, &call->who, call->ids[0], &call->why) &&
           exchange_answer_nothing(call);
}

bool handle_add_invitation(exchange *call) {
    static const char *const FIELDS[] = {"note", "expires_at", NULL};
    const char *note = "";
    int64_t expires_at_ms = clock_timestamp_ms() + INVITATION_DAYS * 24 * 3600 * 1000LL;
    char *code = token_make("invitation");
    bool good = json_check_fields(call->json, FIELDS, &call->why) &&
                json_read_short_text(call->json, "note", NOTE_MAX_BYTES, &note, &call->why) &&
                read_expiry(call, &expires_at_ms) &&
                (call->settings->registration != REGISTRATION_CLOSED ||
                 FAIL(&call->why, FAILURE_CONFLICT,
                      "registration is closed; start the server with --registration invitation")) &&
                exchange_answer_secret(
                    call, MHD_HTTP_CREATED,
                    store_add_invitation(call->db, code, note, expires_at_ms, &call->why),
                    json_pack("{ss}", "invitation", code));
    free(code);
    return good;
}

static json_t *read_invitations(exchange *call, store_page page) {
    return store_list_invitations(call->db, page, &call->why);
}

bool handle_list_invitations(exchange *call) {
    return listing_answer(call, read_invitations, NULL);
}

bool handle_delete_invitation(exchange *call) {
    return store_delete_invitation(call->db, call->ids[0], &call->why) &&
           exchange_answer_nothing(call);
}

static bool check_takes_uploads(const ladder_record *ladder, failure *why) {
    if (ladder->id != ladder->root_id) {
        return FAIL(why, FAILURE_CONFLICT, "%s is a weight class; its parent's keys serve it",
                    ladder->slug);
    }
    return ladder->terms.settings.rules == RULES_CLASSIC ||
           FAIL(why, FAILURE_CONFLICT, "only a ladder with classic rules takes uploaded results");
}

bool handle_add_rumble_key(exchange *call) {
    static const char *const FIELDS[] = {"note", NULL};
    const char *note = "";
    char *key = token_make("rumble");
    char *url = rumble_url(call, key);
    bool good =
        json_check_fields(call->json, FIELDS, &call->why) &&
        json_read_short_text(call->json, "note", NOTE_MAX_BYTES, &note, &call->why) &&
        check_takes_uploads(&call->ladder, &call->why) &&
        exchange_answer_secret(call, MHD_HTTP_CREATED,
                               store_add_rumble_key(call->db, &call->ladder, key, note, &call->why),
                               json_pack("{ss s{ss+ ss+ ss+ ss+}}", "key", key, "client_settings",
                                         "PARTICIPANTSURL", url, "/Participants", "RATINGS.URL",
                                         url, "/RatingsFile", "RESULTSURL", url, "/UploadedResults",
                                         "UPDATEBOTSURL", url, "/RemoveOldParticipant"));
    free(url);
    free(key);
    return good;
}

static json_t *read_rumble_keys(exchange *call, store_page page) {
    return store_list_rumble_keys(call->db, &call->ladder, page, &call->why);
}

bool handle_list_rumble_keys(exchange *call) {
    return listing_answer(call, read_rumble_keys, NULL);
}

bool handle_revoke_rumble_key(exchange *call) {
    return store_revoke_rumble_key(call->db, &call->ladder, call->ids[0], &call->why) &&
           exchange_answer_nothing(call);
}
