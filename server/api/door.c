#include "api/door.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "api/throttle.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/ticker.h"

enum {
    BURST_S = 10,
    SLOWEST_BYTES_PER_S = 4096,
    MAX_HELD_BYTES = 256 * 1024 * 1024, /* of all the bodies that are being read or handled */
};

struct door_visit {
    door *owner;
    int socket_fd;
    client_address peer;

    /* These are under the door's lock. */
    client_address counted_as; /* a group; for a proxy, that of its present request */
    bool is_counted;
    int64_t deadline_ns; /* for the request to have arrived */
    bool has_been_answered;
    size_t held_bytes;
};

struct door {
    client_limits limits;
    throttle *requests; /* or NULL */
    ticker *sweeper;
    atomic_bool has_warned;
    pthread_mutex_t lock;
    door_visit *visits[DOOR_CAPACITY];
    int count;
    size_t held_bytes;
};

/* libmicrohttpd times out silence only, and can send nothing while a request is coming in. */
static void cut_off(door_visit *visit) {
    static const char LATE[] =
        "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n"
        "Content-Type: application/problem+json\r\n\r\n"
        "{\"type\": \"about:blank\", \"title\": \"Request Timeout\", \"status\": 408, "
        "\"detail\": \"the request arrived too slowly\"}\n";
    if (!visit->has_been_answered) {
        send(visit->socket_fd, LATE, strlen(LATE), MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    shutdown(visit->socket_fd, SHUT_RDWR);
    visit->deadline_ns = INT64_MAX;
}

static bool sweep(void *context) {
    door *self = context;
    pthread_mutex_lock(&self->lock);
    int64_t now_ns = clock_now_ns();
    for (int i = 0; i < self->count; i++) {
        if (self->visits[i]->deadline_ns < now_ns) {
            cut_off(self->visits[i]);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return false;
}

door *door_create(const client_limits *limits, failure *why) {
    door *self = memory_new(1, sizeof *self);
    self->limits = *limits;
    if (limits->requests_per_s > 0) {
        self->requests =
            throttle_create(SECOND_NS / limits->requests_per_s, BURST_S * limits->requests_per_s);
    }
    pthread_mutex_init(&self->lock, NULL);
    self->sweeper = ticker_start(SECOND_NS, sweep, self, why);
    if (self->sweeper == NULL) {
        door_destroy(self);
        return NULL;
    }
    return self;
}

void door_destroy(door *self) {
    if (self != NULL) {
        ticker_stop(self->sweeper);
        throttle_destroy(self->requests);
        pthread_mutex_destroy(&self->lock);
        free(self);
    }
}

/* An untrusted proxy on this machine speaks for everyone, so loopback must not be limited. */
static bool is_limited(const door *self, client_address client) {
    return !client_address_is_loopback(client) && !proxy_list_has(&self->limits.proxies, client);
}

/* Returns how many connections the client now has, or 0 if it has no limit. */
static int count_as(door_visit *visit, client_address client) {
    const door *self = visit->owner;
    visit->counted_as = client_address_group(client);
    visit->is_counted = is_limited(self, client);
    int count = 0;
    for (int i = 0; visit->is_counted && i < self->count; i++) {
        count += self->visits[i]->is_counted &&
                 IN6_ARE_ADDR_EQUAL(&self->visits[i]->counted_as, &visit->counted_as);
    }
    return count;
}

static void await_request(door_visit *visit) {
    visit->deadline_ns = clock_now_ns() + visit->owner->limits.timeout_s * SECOND_NS;
}

door_visit *door_enter(door *self, int socket_fd, const struct sockaddr *peer) {
    door_visit *visit = memory_new(1, sizeof *visit);
    *visit = (door_visit){.owner = self, .socket_fd = socket_fd, .peer = client_address_of(peer)};
    await_request(visit);
    pthread_mutex_lock(&self->lock);
    bool has_room = self->count < DOOR_CAPACITY;
    if (has_room) {
        self->visits[self->count++] = visit;
    }
    /* A client that goes on long after it was refused gets no more explanations. */
    if (!has_room || count_as(visit, visit->peer) > 2 * self->limits.connections) {
        shutdown(socket_fd, SHUT_RDWR);
    }
    pthread_mutex_unlock(&self->lock);
    return visit;
}

void door_leave(door_visit *visit) {
    door *self = visit->owner;
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < self->count; i++) {
        if (self->visits[i] == visit) {
            self->visits[i] = self->visits[--self->count];
        }
    }
    pthread_mutex_unlock(&self->lock);
    free(visit);
}

/* Several headers of one name are one list. */
static enum MHD_Result join_forwarded(void *list, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    if (value != NULL && strcasecmp(name, "X-Forwarded-For") == 0) {
        buffer_printf(list, "%s%s", ((buffer *)list)->size > 0 ? "," : "", value);
    }
    return MHD_YES;
}

static void find_client(const door_visit *visit, exchange *call) {
    door *self = visit->owner;
    buffer list = {0};
    MHD_get_connection_values(call->connection, MHD_HEADER_KIND, join_forwarded, &list);
    call->is_proxied = proxy_list_has(&self->limits.proxies, visit->peer);
    call->client = client_address_behind(visit->peer, buffer_text(&list), &self->limits.proxies);
    call->is_limited = is_limited(self, call->client);
    if (list.size > 0 && self->limits.proxies.count == 0 &&
        !atomic_exchange(&self->has_warned, true)) {
        log_warning("a request has X-Forwarded-For; if there is a proxy, name it with "
                    "--trusted-proxy, so that its clients are told apart");
    }
    buffer_free(&list);
}

static bool check_rate(door *self, exchange *call) {
    if (self->requests == NULL || !call->is_limited) {
        return true;
    }
    client_address group = client_address_group(call->client);
    int64_t wait_ns =
        throttle_take(self->requests, (bytes){group.s6_addr, sizeof group}, clock_now_ns());
    return wait_ns == 0 ||
           PUT_OFF(call, MHD_HTTP_TOO_MANY_REQUESTS, wait_ns,
                   "an address may make %d requests a second", self->limits.requests_per_s);
}

bool door_begin_request(door_visit *visit, exchange *call) {
    door *self = visit->owner;
    find_client(visit, call);
    pthread_mutex_lock(&self->lock);
    await_request(visit);
    visit->has_been_answered = false;
    bool has_too_many = count_as(visit, call->client) > self->limits.connections;
    bool is_full = self->count > DOOR_CONNECTIONS;
    pthread_mutex_unlock(&self->lock);

    call->closes = has_too_many || is_full;
    return (!has_too_many ||
            PUT_OFF(call, MHD_HTTP_TOO_MANY_REQUESTS, SECOND_NS,
                    "an address may have %d connections", self->limits.connections)) &&
           (!is_full || PUT_OFF(call, MHD_HTTP_SERVICE_UNAVAILABLE, SECOND_NS,
                                "all %d connections are in use", DOOR_CONNECTIONS)) &&
           check_rate(self, call);
}

bool door_take_body(door_visit *visit, exchange *call, size_t size) {
    door *self = visit->owner;
    pthread_mutex_lock(&self->lock);
    bool fits = self->held_bytes + size <= MAX_HELD_BYTES;
    if (fits && visit->deadline_ns != INT64_MAX) {
        visit->deadline_ns += (int64_t)size * SECOND_NS / SLOWEST_BYTES_PER_S;
        visit->held_bytes += size;
        self->held_bytes += size;
    }
    pthread_mutex_unlock(&self->lock);
    return fits || PUT_OFF(call, MHD_HTTP_SERVICE_UNAVAILABLE, 10 * SECOND_NS,
                           "too much is being uploaded at once");
}

void door_begin_answer(door_visit *visit) {
    pthread_mutex_lock(&visit->owner->lock);
    visit->deadline_ns = INT64_MAX;
    visit->has_been_answered = true;
    pthread_mutex_unlock(&visit->owner->lock);
}

void door_end_request(door_visit *visit) {
    door *self = visit->owner;
    pthread_mutex_lock(&self->lock);
    await_request(visit);
    visit->is_counted = is_limited(self, visit->peer);
    self->held_bytes -= visit->held_bytes;
    visit->held_bytes = 0;
    pthread_mutex_unlock(&self->lock);
}

int door_connection_count(door *self) {
    pthread_mutex_lock(&self->lock);
    int count = self->count;
    pthread_mutex_unlock(&self->lock);
    return count;
}
