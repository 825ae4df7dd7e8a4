/* The routes by which a browser signs in and out. */
#include "api/handlers.h"

#include <stdlib.h>

#include "api/access.h"
#include "api/passwords.h"
#include "base/clock.h"
#include "base/text.h"
#include "store/tokens.h"

enum { SESSION_S = 30 * 24 * 3600 };

static bool answer_session(exchange *call, int64_t account_id) {
    json_t *account = account_id == 0 ? json_null() : accounts_describe(call, account_id);
    return account != NULL &&
           exchange_answer_json(call, MHD_HTTP_OK,
                                json_pack("{so ss sb}", "account", account, "registration",
                                          REGISTRATION_NAMES[call->settings->registration],
                                          "members_only", call->settings->members_only));
}

static void set_cookie(exchange *call, const char *value, int lifetime_s) {
    const char *url = call->settings->public_url;
    call->cookie =
        text_format(SESSION_COOKIE "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s", value,
                    lifetime_s, url != NULL && text_starts_with(url, "https:") ? "; Secure" : "");
}

bool handle_get_session(exchange *call) {
    return answer_session(call, call->who.account_id);
}

/* Whoever deletes the link has used it, so two at once cannot both get in. */
static bool identify_by_link(exchange *call, const char *code, int64_t *account_id) {
    caller who;
    if (!store_find_token(call->db, TOKEN_LINK, code, &who, &call->why)) {
        return false;
    }
    *account_id = who.account_id;
    return (who.account_id != 0 && store_revoke_token(call->db, &who, who.token_id, &call->why)) ||
           REFUSE(call, MHD_HTTP_UNAUTHORIZED, "the link has been used, or is past its time");
}

bool handle_sign_in(exchange *call) {
    static const char *const FIELDS[] = {"account", "password", "link", NULL};
    const char *link = NULL;
    new_token session = {TOKEN_SESSION, .expires_at_ms = clock_timestamp_ms() + SESSION_S * 1000LL};
    if (!json_check_fields(call->json, FIELDS, &call->why) ||
        !json_read_text(call->json, "link", &link, &call->why) ||
        !(link == NULL ? password_identify(call, &session.account_id)
                       : identify_by_link(call, link, &session.account_id))) {
        return false;
    }
    char *secret = token_make("session");
    session.secret = secret;
    json_t *added = store_add_token(call->db, &session, &call->why);
    bool good = added != NULL && answer_session(call, session.account_id);
    if (good) {
        set_cookie(call, secret, SESSION_S);
    }
    json_decref(added);
    free(secret);
    return good;
}

bool handle_sign_out(exchange *call) {
    if (call->who.is_session &&
        !store_revoke_token(call->db, &call->who, call->who.token_id, &call->why)) {
        return false;
    }
    set_cookie(call, "", 0);
    return exchange_answer_nothing(call);
}
