#include "api/port.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "api/observer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "store/remote_bots.h"
#include "wire/handshake.h"

enum {
    MAX_ARRIVALS = 64, /* connections not yet admitted; a newcomer then displaces one */
    MAX_CONNECTIONS =
        PORT_MAX_ADMITTED + 2 * MAX_ARRIVALS, /* with room for the displaced to leave */
    HANDSHAKE_PATIENCE_S = 10,
    MAX_STRANGERS_MESSAGE_BYTES = 64 * 1024, /* from all but admitted bots */
};

typedef struct {
    wire_port *port;
    pthread_t thread;
    int socket_fd; /* our own copy, open until the thread has been joined */
    uint64_t origin;
    int64_t arrived_ns;
    admission claim;
    bool is_used, is_displaced;
    atomic_bool has_ended;
} connection;

struct wire_port {
    api_settings settings;
    lobby *guests;
    int socket_fd;
    atomic_bool stopping;
    pthread_t acceptor; /* which alone manages the connections */
    connection connections[MAX_CONNECTIONS];
    port_places places;
};

static void serve_bot(wire_port *port, admission *claim, wire_link *link, const json_t *handshake) {
    const char *secret = json_string_value(json_object_get(handshake, "secret"));
    int64_t bot_id = 0;
    failure why;
    if (secret != NULL && !store_find_remote_bot(port->settings.db, secret, &bot_id, &why)) {
        link_close(link, LINK_TRY_LATER, "the database is away");
    } else if (bot_id == 0) {
        link_close(link, LINK_REFUSED, "wrong secret; registering a remote bot gives it its own");
    } else if (port->guests == NULL) {
        link_close(link, LINK_REFUSED, "this server has no workers, so it cannot seat a bot");
    } else if (admission_ask(claim, ROLE_BOT, link)) {
        link_limit(link, LINK_MAX_MESSAGE_BYTES);
        bool is_droid = json_is_true(json_object_get(handshake, "isDroid"));
        lobby_host(port->guests, (remote_bot){bot_id, link, is_droid}, &port->stopping);
    }
}

static void serve_link(wire_port *port, admission *claim, wire_link *link) {
    link_limit(link, MAX_STRANGERS_MESSAGE_BYTES);
    json_t *handshake = handshake_greet(link, clock_now_ns() + HANDSHAKE_PATIENCE_S * SECOND_NS);
    if (message_is(handshake, "BotHandshake")) {
        serve_bot(port, claim, link, handshake);
    } else if (message_is(handshake, "ObserverHandshake")) {
        observer_serve(&port->settings, claim, link,
                       json_string_value(json_field(handshake, "secret")), &port->stopping);
    } else if (!handshake_refuse_control(link, handshake)) {
        link_close(link, LINK_REFUSED, "the handshake must be a bot's or an observer's");
    }
    json_decref(handshake);
    link_close(link, LINK_GOING_AWAY, "the server is stopping");
}

static void *run_connection(void *argument) {
    connection *self = argument;
    failure ignored;
    int copy_fd = fcntl(self->socket_fd, F_DUPFD_CLOEXEC, 0);
    wire_link *link = copy_fd < 0 ? NULL : link_accept(copy_fd, &ignored);
    if (link != NULL) {
        serve_link(self->port, &self->claim, link);
        link_free(link);
    }
    admission_end(&self->claim);
    shutdown(self->socket_fd, SHUT_RDWR);
    self->has_ended = true;
    return NULL;
}

static void release(connection *slot) {
    pthread_join(slot->thread, NULL);
    close(slot->socket_fd);
    slot->is_used = false;
}

/* Returns a free slot, or NULL. */
static connection *reap(wire_port *port) {
    connection *vacant = NULL;
    for (connection *slot = port->connections; slot < port->connections + MAX_CONNECTIONS; slot++) {
        if (slot->is_used && slot->has_ended) {
            release(slot);
        }
        vacant = slot->is_used ? vacant : slot;
    }
    return vacant;
}

/* An IPv4 address, or the half of an IPv6 one that a household has to itself. */
static uint64_t origin_of(int socket_fd) {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } peer = {.v6 = {0}};
    getpeername(socket_fd, &peer.any, &(socklen_t){sizeof peer});
    uint64_t halves[2];
    memcpy(halves, &peer.v6.sin6_addr, sizeof halves);
    return peer.any.sa_family == AF_INET ? peer.v4.sin_addr.s_addr
                                         : halves[IN6_IS_ADDR_V4MAPPED(&peer.v6.sin6_addr)];
}

/*
 * An honest client is admitted within moments, so silent ones cannot keep it out. The oldest from
 * the newcomer's own origin goes first, so that a flood from one place displaces only itself.
 */
static void make_room(wire_port *port, uint64_t origin) {
    connection *loser = NULL;
    int count = 0;
    for (connection *slot = port->connections; slot < port->connections + MAX_CONNECTIONS; slot++) {
        if (!slot->is_used || slot->is_displaced || slot->claim.counted > 0) {
            continue;
        }
        int kinship = loser == NULL ? 1 : (slot->origin == origin) - (loser->origin == origin);
        if (kinship > 0 || (kinship == 0 && slot->arrived_ns < loser->arrived_ns)) {
            loser = slot;
        }
        count++;
    }
    if (count >= MAX_ARRIVALS) {
        loser->is_displaced = true;
        shutdown(loser->socket_fd, SHUT_RDWR);
    }
}

static void take_on(wire_port *port, connection *slot, int socket_fd) {
    static const char BUSY[] = "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 10\r\n"
                               "Connection: close\r\n\r\nThere are too many connections.\n";
    if (slot != NULL) {
        *slot = (connection){.port = port,
                             .socket_fd = socket_fd,
                             .origin = origin_of(socket_fd),
                             .arrived_ns = clock_now_ns(),
                             .claim.places = &port->places};
        make_room(port, slot->origin);
        slot->is_used = pthread_create(&slot->thread, NULL, run_connection, slot) == 0;
    }
    if (slot == NULL || !slot->is_used) {
        send(socket_fd, BUSY, sizeof BUSY - 1, MSG_NOSIGNAL);
        close(socket_fd);
    }
}

/* Those that have not left after a moment are stuck in a handshake, and are cut off. */
static void see_everyone_out(wire_port *port) {
    int64_t deadline_ns = clock_now_ns() + 2 * SECOND_NS;
    for (connection *slot = port->connections; slot < port->connections + MAX_CONNECTIONS; slot++) {
        while (slot->is_used && !slot->has_ended && clock_now_ns() < deadline_ns) {
            usleep(10000);
        }
        if (slot->is_used) {
            shutdown(slot->socket_fd, SHUT_RDWR);
            release(slot);
        }
    }
}

static void *run_acceptor(void *argument) {
    wire_port *port = argument;
    while (!port->stopping) {
        int ready = poll(&(struct pollfd){.fd = port->socket_fd, .events = POLLIN}, 1, 5000);
        connection *slot = reap(port);
        int socket_fd = accept4(port->socket_fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (socket_fd >= 0) {
            take_on(port, slot, socket_fd);
        } else if (ready > 0) {
            usleep(10000); /* out of descriptors, most likely, and spinning would not help */
        }
    }
    see_everyone_out(port);
    return NULL;
}

wire_port *port_start(int socket_fd, const api_settings *settings, lobby *guests, failure *why) {
    wire_port *port = memory_new(1, sizeof *port);
    port->settings = *settings;
    port->guests = guests;
    port->socket_fd = socket_fd;
    if (pthread_create(&port->acceptor, NULL, run_acceptor, port) != 0) {
        failure_set(why, FAILURE_SYSTEM, "cannot start the WebSocket port's thread");
        close(socket_fd);
        free(port);
        return NULL;
    }
    return port;
}

void port_stop(wire_port *port) {
    if (port != NULL) {
        port->stopping = true;
        shutdown(port->socket_fd, SHUT_RDWR); /* which wakes the acceptor */
        pthread_join(port->acceptor, NULL);
        close(port->socket_fd);
        free(port);
    }
}
