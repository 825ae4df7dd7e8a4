#include "api/access.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "store/tokens.h"

bool access_refuse(exchange *call, const char *what) {
    return call->who.account_id != 0
               ? FAIL(&call->why, FAILURE_FORBIDDEN, "%s", what)
               : REFUSE(call, MHD_HTTP_UNAUTHORIZED,
                        "this needs a token, sent as the header \"Authorization: Bearer TOKEN\"");
}

/* Other schemes are passed over, since they may be meant for a proxy in front of us. */
static char *bearer_token(const exchange *call) {
    static const char SCHEME[] = "Bearer ";
    const char *header = exchange_header(call, MHD_HTTP_HEADER_AUTHORIZATION);
    if (header == NULL || strncasecmp(header, SCHEME, strlen(SCHEME)) != 0) {
        return NULL;
    }
    const char *start = header + strlen(SCHEME) + strspn(header + strlen(SCHEME), " ");
    return text_format("%.*s", (int)strcspn(start, " \t"), start);
}

/* Browsers say where a request comes from, in one header or the other; pages cannot forge them. */
static bool is_cross_site(const exchange *call) {
    const char *site = exchange_header(call, "Sec-Fetch-Site");
    if (site != NULL) {
        return !text_equal(site, "same-origin") && !text_equal(site, "none");
    }
    const char *origin = exchange_header(call, MHD_HTTP_HEADER_ORIGIN);
    const char *host = exchange_header(call, MHD_HTTP_HEADER_HOST);
    const char *public_url = call->settings->public_url;
    if (origin == NULL || (public_url != NULL && text_equal(origin, public_url))) {
        return false;
    }
    const char *authority = strstr(origin, "://");
    return authority == NULL || host == NULL || strcasecmp(authority + strlen("://"), host) != 0;
}

/* A session that has ended leaves its browser an anonymous reader, with no error. */
static bool identify_by_cookie(exchange *call, const route *target) {
    if (!text_equal(target->method, "GET") && is_cross_site(call)) {
        return FAIL(&call->why, FAILURE_FORBIDDEN,
                    "a request from another site must carry a token of its own");
    }
    const char *cookie =
        MHD_lookup_connection_value(call->connection, MHD_COOKIE_KIND, SESSION_COOKIE);
    if (cookie == NULL) {
        return true;
    }
    call->credential = text_copy(cookie);
    return store_find_token(call->db, TOKEN_SESSION, cookie, &call->who, &call->why);
}

static bool identify(exchange *call, const route *target) {
    call->credential = bearer_token(call);
    if (call->credential == NULL) {
        return identify_by_cookie(call, target);
    }
    return store_find_token(call->db, TOKEN_API, call->credential, &call->who, &call->why) &&
           (call->who.account_id != 0 ||
            REFUSE(call, MHD_HTTP_UNAUTHORIZED, "the token is not valid on this server"));
}

static bool is_among(const exchange *call, audience welcome) {
    switch (welcome) {
    case FOR_READERS:
        return !call->settings->members_only || call->who.account_id != 0;
    case FOR_MEMBERS:
        return call->who.account_id != 0;
    case FOR_ADMINS:
        return call->who.is_admin;
    default:
        return true;
    }
}

bool access_check(exchange *call, const route *target) {
    if (target->audience == FOR_PROBES) {
        return true;
    }
    if (target->audience == FOR_KEY_HOLDERS) {
        return store_find_rumble_key(call->db, call->word, &call->key, &call->why);
    }
    return identify(call, target) &&
           (is_among(call, target->audience) || access_refuse(call, "this is for admins only"));
}
