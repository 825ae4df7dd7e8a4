#include "http/client_limits.h"

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/ticker.h"
#include "http/client_address.h"
#include "http/throttle.h"

enum {
    BURST_S = 10,
    SLOWEST_BYTES_PER_S = 4096,
    MAX_HELD_BYTES = 256 * 1024 * 1024, /* of all the bodies that are being read or handled */
};

struct client_connection {
    client_limits *owner;
    int socket_fd;
    client_address peer;

    /* These are under the owner's lock. */
    client_address counted_as; /* a group; for a proxy, that of its present request */
    bool is_counted;
    int64_t deadline_ns; /* for the request to have arrived */
    bool has_been_answered;
    size_t held_bytes;
};

struct client_limits {
    client_allowance limits;
    throttle *requests; /* or NULL */
    ticker *sweeper;
    atomic_bool has_warned;
    pthread_mutex_t lock;
    client_connection *visits[HTTP_CONNECTION_CAPACITY];
    int count;
    size_t held_bytes;
};

/* libmicrohttpd times out silence only, and can send nothing while a request is coming in. */
static void cut_off(client_connection *connection) {
    static const char LATE[] = "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n"
                               "Content-Type: application/problem+json\r\n\r\n"
                               "{\"type\": \"" PROBLEM_TYPE_PREFIX "too-slow\", "
                               "\"title\": \"Request Timeout\", \"status\": 408, "
                               "\"detail\": \"the request arrived too slowly\"}\n";
    if (!connection->has_been_answered) {
        send(connection->socket_fd, LATE, strlen(LATE), MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    shutdown(connection->socket_fd, SHUT_RDWR);
    connection->deadline_ns = INT64_MAX;
}

static bool sweep(void *context) {
    client_limits *self = context;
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

void client_limits_destroy(client_limits *self) {
    if (self != NULL) {
        ticker_stop(self->sweeper);
        throttle_destroy(self->requests);
        pthread_mutex_destroy(&self->lock);
        free(self);
    }
}

client_limits *client_limits_create(const client_allowance *limits, failure *why) {
    client_limits *self = memory_new(1, sizeof *self);
    self->limits = *limits;
    if (limits->requests_per_s > 0) {
        self->requests =
            throttle_create(SECOND_NS / limits->requests_per_s, BURST_S * limits->requests_per_s);
    }
    pthread_mutex_init(&self->lock, NULL);
    self->sweeper = ticker_start(SECOND_NS, sweep, self, why);
    if (self->sweeper == NULL) {
        client_limits_destroy(self);
        return NULL;
    }
    return self;
}

/* An untrusted proxy on this machine speaks for everyone, so loopback must not be limited. */
static bool is_limited(const client_limits *self, client_address client) {
    return !client_address_is_loopback(client) && !proxy_list_has(&self->limits.proxies, client);
}

/* Returns how many connections the client now has, or 0 if it has no limit. */
static int count_as(client_connection *connection, client_address client) {
    const client_limits *self = connection->owner;
    connection->counted_as = client_address_group(client);
    connection->is_counted = is_limited(self, client);
    int count = 0;
    for (int i = 0; connection->is_counted && i < self->count; i++) {
        count += self->visits[i]->is_counted &&
                 IN6_ARE_ADDR_EQUAL(&self->visits[i]->counted_as, &connection->counted_as);
    }
    return count;
}

static void await_request(client_connection *connection) {
    connection->deadline_ns = clock_now_ns() + connection->owner->limits.timeout_s * SECOND_NS;
}

client_connection *client_limits_connect(client_limits *self, int socket_fd,
                                         const struct sockaddr *peer) {
    client_connection *connection = memory_new(1, sizeof *connection);
    *connection =
        (client_connection){.owner = self, .socket_fd = socket_fd, .peer = client_address_of(peer)};
    await_request(connection);
    pthread_mutex_lock(&self->lock);
    bool has_room = self->count < HTTP_CONNECTION_CAPACITY;
    if (has_room) {
        self->visits[self->count++] = connection;
    }
    /* A client that goes on long after it was refused gets no more explanations. */
    if (!has_room || count_as(connection, connection->peer) > 2 * self->limits.connections) {
        shutdown(socket_fd, SHUT_RDWR);
    }
    pthread_mutex_unlock(&self->lock);
    return connection;
}

void client_limits_disconnect(client_connection *connection) {
    client_limits *self = connection->owner;
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < self->count; i++) {
        if (self->visits[i] == connection) {
            self->visits[i] = self->visits[--self->count];
        }
    }
    pthread_mutex_unlock(&self->lock);
    free(connection);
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

static void find_client(const client_connection *connection, http_request *req) {
    client_limits *self = connection->owner;
    buffer list = {0};
    MHD_get_connection_values(req->connection, MHD_HEADER_KIND, join_forwarded, &list);
    req->is_proxied = proxy_list_has(&self->limits.proxies, connection->peer);
    req->client =
        client_address_behind(connection->peer, buffer_text(&list), &self->limits.proxies);
    req->is_limited = is_limited(self, req->client);
    if (list.size > 0 && self->limits.proxies.count == 0 &&
        !atomic_exchange(&self->has_warned, true)) {
        log_warning("a request has X-Forwarded-For; if there is a proxy, name it with "
                    "--trusted-proxy, so that its clients are told apart");
    }
    buffer_free(&list);
}

static bool check_rate(client_limits *self, http_request *req) {
    if (self->requests == NULL || !req->is_limited) {
        return true;
    }
    client_address group = client_address_group(req->client);
    int64_t wait_ns =
        throttle_take(self->requests, (bytes){group.s6_addr, sizeof group}, clock_now_ns());
    return wait_ns == 0 ||
           REFUSE_FOR(req, CODE_RATE_LIMITED, wait_ns, "an address may make %d requests a second",
                      self->limits.requests_per_s);
}

bool client_limits_begin_request(client_connection *connection, http_request *req) {
    client_limits *self = connection->owner;
    find_client(connection, req);
    pthread_mutex_lock(&self->lock);
    await_request(connection);
    connection->has_been_answered = false;
    bool has_too_many = count_as(connection, req->client) > self->limits.connections;
    bool is_full = self->count > HTTP_MAX_CONNECTIONS;
    pthread_mutex_unlock(&self->lock);

    req->closes = has_too_many || is_full;
    return (!has_too_many ||
            REFUSE_FOR(req, CODE_RATE_LIMITED, SECOND_NS, "an address may have %d connections",
                       self->limits.connections)) &&
           (!is_full || REFUSE_FOR(req, CODE_BUSY, SECOND_NS, "all %d connections are in use",
                                   HTTP_MAX_CONNECTIONS)) &&
           check_rate(self, req);
}

bool client_limits_take_body(client_connection *connection, http_request *req, size_t size) {
    client_limits *self = connection->owner;
    pthread_mutex_lock(&self->lock);
    bool fits = self->held_bytes + size <= MAX_HELD_BYTES;
    if (fits && connection->deadline_ns != INT64_MAX) {
        connection->deadline_ns += (int64_t)size * SECOND_NS / SLOWEST_BYTES_PER_S;
        connection->held_bytes += size;
        self->held_bytes += size;
    }
    pthread_mutex_unlock(&self->lock);
    return fits || REFUSE_FOR(req, CODE_BUSY, 10 * SECOND_NS, "too much is being uploaded at once");
}

void client_limits_begin_answer(client_connection *connection) {
    pthread_mutex_lock(&connection->owner->lock);
    connection->deadline_ns = INT64_MAX;
    connection->has_been_answered = true;
    pthread_mutex_unlock(&connection->owner->lock);
}

void client_limits_end_request(client_connection *connection) {
    client_limits *self = connection->owner;
    pthread_mutex_lock(&self->lock);
    await_request(connection);
    connection->is_counted = is_limited(self, connection->peer);
    self->held_bytes -= connection->held_bytes;
    connection->held_bytes = 0;
    pthread_mutex_unlock(&self->lock);
}

int client_limits_connection_count(client_limits *self) {
    pthread_mutex_lock(&self->lock);
    int count = self->count;
    pthread_mutex_unlock(&self->lock);
    return count;
}
