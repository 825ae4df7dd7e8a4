#include "api/password_queue.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>

#include "api/throttle.h"
#include "base/clock.h"
#include "base/text.h"

/* An account is allowed more than an address, so that no one address can lock it. */
enum { ADDRESS_PER_MINUTE = 10, ACCOUNT_PER_MINUTE = 30, BURST_MINUTES = 2, MAX_WAITING = 64 };

struct password_queue {
    throttle *addresses, *accounts;
    atomic_int waiting;
    pthread_mutex_t turn;
};

static throttle *per_minute(int count) {
    return throttle_create(60 * SECOND_NS / count, BURST_MINUTES * count);
}

password_queue *password_queue_create(void) {
    password_queue *self = memory_new(1, sizeof *self);
    self->addresses = per_minute(ADDRESS_PER_MINUTE);
    self->accounts = per_minute(ACCOUNT_PER_MINUTE);
    pthread_mutex_init(&self->turn, NULL);
    return self;
}

void password_queue_destroy(password_queue *self) {
    throttle_destroy(self->addresses);
    throttle_destroy(self->accounts);
    pthread_mutex_destroy(&self->turn);
    free(self);
}

static bool check_address(password_queue *self, exchange *call) {
    if (!call->is_limited || call->who.is_admin) {
        return true;
    }
    client_address group = client_address_group(call->client);
    int64_t wait_ns =
        throttle_take(self->addresses, (bytes){group.s6_addr, sizeof group}, clock_now_ns());
    return wait_ns == 0 || PUT_OFF(call, MHD_HTTP_TOO_MANY_REQUESTS, wait_ns,
                                   "an address may send %d passwords a minute", ADDRESS_PER_MINUTE);
}

/* Names that do not exist are counted alike, so a refusal gives nothing away. */
static bool check_account(password_queue *self, exchange *call) {
    char *name = text_copy(json_text_at(call->json, "account"));
    for (char *c = name; *c != '\0'; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    int64_t wait_ns =
        name[0] == '\0' ? 0 : throttle_take(self->accounts, bytes_of_text(name), clock_now_ns());
    free(name);
    return wait_ns == 0 ||
           PUT_OFF(call, MHD_HTTP_TOO_MANY_REQUESTS, wait_ns,
                   "an account's password may be tried %d times a minute", ACCOUNT_PER_MINUTE);
}

bool password_queue_begin_turn(password_queue *self, exchange *call) {
    if (!check_address(self, call) || !check_account(self, call)) {
        return false;
    }
    bool has_room = ++self->waiting <= MAX_WAITING;
    if (has_room) {
        pthread_mutex_lock(&self->turn);
    }
    self->waiting--;
    return has_room || PUT_OFF(call, MHD_HTTP_SERVICE_UNAVAILABLE, 5 * SECOND_NS,
                               "too many are signing in at once");
}

void password_queue_end_turn(password_queue *self) {
    pthread_mutex_unlock(&self->turn);
}
