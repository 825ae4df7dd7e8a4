#include "accounts/sessions.h"

#include <stdlib.h>
#include <string.h>

#include "accounts/accounts.h"
#include "accounts/tokens.h"
#include "base/clock.h"
#include "base/text.h"
#include "http/work_queue.h"

#define SESSION_COOKIE "tankard_session"

enum { SESSION_S = 30 * 24 * 3600 };

/* Other schemes are passed over, since they may be meant for a proxy in front of us. */
static char *bearer_token(const http_request *req) {
    static const char SCHEME[] = "Bearer ";
    const char *header = request_header(req, MHD_HTTP_HEADER_AUTHORIZATION);
    if (header == NULL || strncasecmp(header, SCHEME, strlen(SCHEME)) != 0) {
        return NULL;
    }
    const char *start = header + strlen(SCHEME) + strspn(header + strlen(SCHEME), " ");
    return text_format("%.*s", (int)strcspn(start, " \t"), start);
}

/* Browsers say where a request comes from, in one header or the other; pages cannot forge them. */
static bool is_cross_site(const http_request *req) {
    const char *site = request_header(req, "Sec-Fetch-Site");
    if (site != NULL) {
        return !text_equal(site, "same-origin") && !text_equal(site, "none");
    }
    const char *origin = request_header(req, MHD_HTTP_HEADER_ORIGIN);
    const char *host = request_header(req, MHD_HTTP_HEADER_HOST);
    const char *public_url = req->settings->public_url;
    if (origin == NULL || (public_url != NULL && text_equal(origin, public_url))) {
        return false;
    }
    const char *authority = strstr(origin, "://");
    return authority == NULL || host == NULL || strcasecmp(authority + strlen("://"), host) != 0;
}

/* A session that has ended leaves its browser an anonymous reader, with no error. */
static bool identify_by_cookie(http_request *req) {
    if (!text_equal(req->route->method, "GET") && is_cross_site(req)) {
        return FAIL(&req->why, FAILURE_FORBIDDEN,
                    "a request from another site must carry a token of its own");
    }
    const char *cookie =
        MHD_lookup_connection_value(req->connection, MHD_COOKIE_KIND, SESSION_COOKIE);
    if (cookie == NULL) {
        return true;
    }
    req->credential = text_copy(cookie);
    return token_find(req->db, TOKEN_SESSION, cookie, &req->who, &req->why);
}

bool session_identify(http_request *req) {
    req->credential = bearer_token(req);
    if (req->credential == NULL) {
        return identify_by_cookie(req);
    }
    return token_find(req->db, TOKEN_API, req->credential, &req->who, &req->why) &&
           (req->who.account_id != 0 ||
            FAIL_AS(&req->why, CODE_NOT_SIGNED_IN, "the token is not valid on this server"));
}

static bool answer_session(http_request *req, int64_t account_id) {
    json_t *account = account_id == 0 ? json_null() : account_present(req, account_id);
    return account != NULL &&
           respond_json(req, MHD_HTTP_OK,
                        json_pack("{so ss sb}", "account", account, "registration",
                                  REGISTRATION_NAMES[req->settings->registration], "members_only",
                                  req->settings->members_only));
}

static void set_cookie(http_request *req, const char *value, int lifetime_s) {
    const char *url = req->settings->public_url;
    req->cookie =
        text_format(SESSION_COOKIE "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s", value,
                    lifetime_s, url != NULL && text_starts_with(url, "https:") ? "; Secure" : "");
}

static bool handle_get_session(http_request *req) {
    return answer_session(req, req->who.account_id);
}

/* Whoever deletes the link has used it, so two at once cannot both get in. */
static bool identify_by_link(http_request *req, const char *code, int64_t *account_id) {
    caller who;
    if (!token_find(req->db, TOKEN_LINK, code, &who, &req->why)) {
        return false;
    }
    *account_id = who.account_id;
    return (who.account_id != 0 && account_lock(req->db, who.account_id, &req->why) &&
            token_revoke(req->db, &who, who.token_id, &req->why)) ||
           FAIL_AS(&req->why, CODE_WRONG_PASSWORD, "the link has been used, or is past its time");
}

static bool handle_sign_in(http_request *req) {
    static const char *const FIELDS[] = {"account", "password", "link", NULL};
    const char *link = NULL;
    new_token session = {TOKEN_SESSION, .expires_at_ms = clock_timestamp_ms() + SESSION_S * 1000LL};
    if (!json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_text(req->json, "link", &link, &req->why) ||
        !(link == NULL ? token_identify_by_password(req, &session.account_id)
                       : identify_by_link(req, link, &session.account_id))) {
        return false;
    }
    char *secret = secret_make("session");
    session.secret = secret;
    json_t *added = token_add(req->db, &session, &req->why);
    bool good = added != NULL && answer_session(req, session.account_id);
    if (good) {
        set_cookie(req, secret, SESSION_S);
    }
    json_decref(added);
    free(secret);
    return good;
}

static bool handle_sign_out(http_request *req) {
    if (req->who.is_session && !token_revoke(req->db, &req->who, req->who.token_id, &req->why)) {
        return false;
    }
    set_cookie(req, "", 0);
    return respond_nothing(req);
}

// clang-format off
const route SESSION_ROUTES[] = {
    {"GET",    API_PREFIX "/session", handle_get_session, .action = ACTION_VISIT},
    {"POST",   API_PREFIX "/session", handle_sign_in,     ACTION_VISIT,
     .body = BODY_JSON, .cost = COST_PASSWORD, .is_unrecorded = true},
    {"DELETE", API_PREFIX "/session", handle_sign_out,    ACTION_VISIT, .is_unrecorded = true},
    {0},
};
// clang-format on
