#include "http/websocket_server.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "wire/handshake.h"
#include "wire/parsing.h"

enum {
    WEBSOCKET_MAX_CLIENTS = 256,
    WEBSOCKET_MAX_OBSERVERS = 128,
    WEBSOCKET_MAX_ANONYMOUS_OBSERVERS = 96
};

enum {
    MAX_ARRIVALS = 64, /* connections not yet admitted; a newcomer then displaces one */
    MAX_CONNECTIONS =
        WEBSOCKET_MAX_CLIENTS + 2 * MAX_ARRIVALS, /* with room for the displaced to leave */
    HANDSHAKE_PATIENCE_S = 10,
    MAX_STRANGERS_MESSAGE_BYTES = 64 * 1024, /* from all but admitted bots */
};

static const struct {
    int limit;
    const char *who;
} SHARES[WEBSOCKET_ROLE_COUNT] = {
    [ROLE_BOT] = {WEBSOCKET_MAX_CLIENTS, "bots and observers"},
    [ROLE_OBSERVER] = {WEBSOCKET_MAX_OBSERVERS, "observers"},
    [ROLE_ANONYMOUS_OBSERVER] = {WEBSOCKET_MAX_ANONYMOUS_OBSERVERS,
                                 "observers without an API token"},
};

static void give_back(websocket_slots *slots, int from, int to) {
    for (int share = from; share < to; share++) {
        slots->counts[share]--;
    }
}

/* The narrowest share first, so that those who are turned away never hold a bot's place. */
bool websocket_slot_take(websocket_slot *slot, websocket_role role, wire_link *link) {
    for (int share = (int)role; share >= 0; share--) {
        if (++slot->slots->counts[share] > SHARES[share].limit) {
            give_back(slot->slots, share, (int)role + 1);
            link_close(link, LINK_TRY_LATER, "the server has its limit of %d %s; try again later",
                       SHARES[share].limit, SHARES[share].who);
            return false;
        }
    }
    slot->counted = (int)role + 1;
    return true;
}

static void websocket_slot_release(websocket_slot *slot) {
    give_back(slot->slots, 0, atomic_exchange(&slot->counted, 0));
}

typedef struct {
    websocket_server *server;
    pthread_t thread;
    int socket_fd; /* our own copy, open until the thread has been joined */
    uint64_t origin;
    int64_t arrived_ns;
    websocket_slot place;
    bool is_used, is_displaced;
    atomic_bool has_ended;
} connection;

struct websocket_server {
    http_settings settings;
    websocket_handlers handlers;
    int socket_fd;
    atomic_bool stopping;
    pthread_t acceptor; /* which alone manages the connections */
    connection connections[MAX_CONNECTIONS];
    websocket_slots slots;
};

static void serve_link(websocket_server *server, websocket_slot *place, wire_link *link) {
    link_limit(link, MAX_STRANGERS_MESSAGE_BYTES);
    json_t *handshake = handshake_greet(link, clock_now_ns() + HANDSHAKE_PATIENCE_S * SECOND_NS);
    websocket_client client = {&server->settings, link, handshake, place, &server->stopping};
    if (message_is(handshake, "BotHandshake")) {
        server->handlers.serve_bot(server->handlers.bot_context, &client);
    } else if (message_is(handshake, "ObserverHandshake")) {
        server->handlers.serve_observer(&client);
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
        serve_link(self->server, &self->place, link);
        link_free(link);
    }
    websocket_slot_release(&self->place);
    shutdown(self->socket_fd, SHUT_RDWR);
    self->has_ended = true;
    return NULL;
}

static void release(connection *entry) {
    pthread_join(entry->thread, NULL);
    close(entry->socket_fd);
    entry->is_used = false;
}

/* Returns a free slot, or NULL. */
static connection *reap(websocket_server *server) {
    connection *vacant = NULL;
    for (connection *entry = server->connections; entry < server->connections + MAX_CONNECTIONS;
         entry++) {
        if (entry->is_used && entry->has_ended) {
            release(entry);
        }
        vacant = entry->is_used ? vacant : entry;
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
static void make_room(websocket_server *server, uint64_t origin) {
    connection *loser = NULL;
    int count = 0;
    for (connection *entry = server->connections; entry < server->connections + MAX_CONNECTIONS;
         entry++) {
        if (!entry->is_used || entry->is_displaced || entry->place.counted > 0) {
            continue;
        }
        int kinship = loser == NULL ? 1 : (entry->origin == origin) - (loser->origin == origin);
        if (kinship > 0 || (kinship == 0 && entry->arrived_ns < loser->arrived_ns)) {
            loser = entry;
        }
        count++;
    }
    if (count >= MAX_ARRIVALS) {
        loser->is_displaced = true;
        shutdown(loser->socket_fd, SHUT_RDWR);
    }
}

static void take_on(websocket_server *server, connection *entry, int socket_fd) {
    static const char BUSY[] = "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 10\r\n"
                               "Connection: close\r\n\r\nThere are too many connections.\n";
    if (entry != NULL) {
        *entry = (connection){.server = server,
                              .socket_fd = socket_fd,
                              .origin = origin_of(socket_fd),
                              .arrived_ns = clock_now_ns(),
                              .place.slots = &server->slots};
        make_room(server, entry->origin);
        entry->is_used = pthread_create(&entry->thread, NULL, run_connection, entry) == 0;
    }
    if (entry == NULL || !entry->is_used) {
        send(socket_fd, BUSY, sizeof BUSY - 1, MSG_NOSIGNAL);
        close(socket_fd);
    }
}

/* Those that have not left after a moment are stuck in a handshake, and are cut off. */
static void see_everyone_out(websocket_server *server) {
    int64_t deadline_ns = clock_now_ns() + 2 * SECOND_NS;
    for (connection *entry = server->connections; entry < server->connections + MAX_CONNECTIONS;
         entry++) {
        while (entry->is_used && !entry->has_ended && clock_now_ns() < deadline_ns) {
            usleep(10000);
        }
        if (entry->is_used) {
            shutdown(entry->socket_fd, SHUT_RDWR);
            release(entry);
        }
    }
}

static void *run_acceptor(void *argument) {
    websocket_server *server = argument;
    while (!server->stopping) {
        int ready = poll(&(struct pollfd){.fd = server->socket_fd, .events = POLLIN}, 1, 5000);
        connection *entry = reap(server);
        int socket_fd = accept4(server->socket_fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (socket_fd >= 0) {
            take_on(server, entry, socket_fd);
        } else if (ready > 0) {
            usleep(10000); /* out of descriptors, most likely, and spinning would not help */
        }
    }
    see_everyone_out(server);
    return NULL;
}

websocket_server *websocket_server_start(int socket_fd, const http_settings *settings,
                                         const websocket_handlers *handlers, failure *why) {
    websocket_server *server = memory_new(1, sizeof *server);
    server->settings = *settings;
    server->handlers = *handlers;
    server->socket_fd = socket_fd;
    if (pthread_create(&server->acceptor, NULL, run_acceptor, server) != 0) {
        failure_set(why, FAILURE_SYSTEM, "cannot start the WebSocket port's thread");
        close(socket_fd);
        free(server);
        return NULL;
    }
    return server;
}

void websocket_server_stop(websocket_server *server) {
    if (server != NULL) {
        server->stopping = true;
        shutdown(server->socket_fd, SHUT_RDWR); /* which wakes the acceptor */
        pthread_join(server->acceptor, NULL);
        close(server->socket_fd);
        free(server);
    }
}
