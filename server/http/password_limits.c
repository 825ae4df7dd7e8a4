#include "http/password_limits.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "http/client_address.h"
#include "http/throttle.h"

/* An account is allowed more than an address, so that no one address can lock it. */
enum { ADDRESS_PER_MINUTE = 10, ACCOUNT_PER_MINUTE = 30, BURST_MINUTES = 2 };

struct password_limits {
    throttle *addresses, *accounts;
};

static throttle *per_minute(int count) {
    return throttle_create(60 * SECOND_NS / count, BURST_MINUTES * count);
}

password_limits *password_limits_create(void) {
    password_limits *self = memory_new(1, sizeof *self);
    self->addresses = per_minute(ADDRESS_PER_MINUTE);
    self->accounts = per_minute(ACCOUNT_PER_MINUTE);

    return self;
}

void password_limits_destroy(password_limits *self) {
    throttle_destroy(self->addresses);
    throttle_destroy(self->accounts);

    free(self);
}

static bool check_address(password_limits *self, http_request *req) {
    if (!req->is_limited || policy_allows(&req->who, ACTION_EXCEED_QUOTA, NO_FACTS)) {
        return true;
    }
    client_address group = client_address_group(req->client);
    int64_t wait_ns =
        throttle_take(self->addresses, (bytes){group.s6_addr, sizeof group}, clock_now_ns());
    return wait_ns == 0 ||
           REFUSE_FOR(req, CODE_RATE_LIMITED, wait_ns, "an address may send %d passwords a minute",
                      ADDRESS_PER_MINUTE);
}

/* Names that do not exist are counted alike, so a refusal gives nothing away. */
static bool check_account(password_limits *self, http_request *req) {
    char *name = text_copy(json_text_at(req->json, "account"));
    for (char *c = name; *c != '\0'; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    int64_t wait_ns =
        name[0] == '\0' ? 0 : throttle_take(self->accounts, bytes_of_text(name), clock_now_ns());
    free(name);
    return wait_ns == 0 ||
           REFUSE_FOR(req, CODE_RATE_LIMITED, wait_ns,
                      "an account's password may be tried %d times a minute", ACCOUNT_PER_MINUTE);
}

bool password_limits_check(password_limits *self, http_request *req) {
    return check_address(self, req) && check_account(self, req);
}
