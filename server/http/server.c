#include "http/server.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "http/client_limits.h"
#include "http/metrics.h"
#include "http/multipart.h"
#include "http/password_limits.h"
#include "http/request_log.h"
#include "http/response.h"
#include "http/site.h"
#include "http/work_queue.h"
#include "http/writes.h"

/* Closing on a client in mid-send can cost it our answer, so we hear this much out. */
enum { DISCARD_LIMIT_BYTES = 4 * 1024 * 1024 };

/* The clients' limits go first, since they tell a silent client why it is cut off. */
enum { SWEEP_MARGIN_S = 2 };

#define FAREWELL_NS (2 * SECOND_NS)

struct http_server {
    http_settings settings;
    struct MHD_Daemon *daemon;
    client_limits *clients;
    const route_group *groups;
    password_limits *passwords;
    atomic_bool stopping;
    atomic_int requests_in_hand;
};

typedef struct {
    http_server *server;
    client_connection *client;
    http_request req;
    const route *target; /* NULL once it has been refused */
    size_t discarded_bytes;
    uint64_t unread_bytes; /* of a body that was refused before it came */
} request_state;

static bool check_size(request_state *self, uint64_t size, size_t allowance) {
    size_t limit = route_body_limit(self->target);
    return size <= limit + allowance ||
           FAIL(&self->req.why, FAILURE_TOO_LARGE, "the body is larger than the limit of %zu %s",
                limit >> (limit < 1 << 20 ? 10 : 20), limit < 1 << 20 ? "KiB" : "MiB");
}

static bool is_form(const request_state *self) {
    return self->target->body == BODY_FILE && multipart_is_used(&self->req);
}

static void refuse_if_too_large(request_state *self, uint64_t size) {
    if (self->target != NULL &&
        !check_size(self, size, is_form(self) ? MULTIPART_OVERHEAD_BYTES : 0)) {
        self->target = NULL;
    }
}

static bool run_in_turn(request_state *self) {
    http_request *req = &self->req;
    bool is_read = text_equal(req->route->method, "GET");
    work_ticket ticket = {.cost = req->route->cost, .writer = is_read ? (caller){0} : req->who};
    if (ticket.cost == COST_PASSWORD && json_field(req->json, "password") == NULL) {
        ticket.cost = COST_NONE;
    }
    if (is_read && ticket.cost == COST_NONE) {
        return request_handle(req);
    }
    if ((ticket.cost == COST_PASSWORD && !password_limits_check(self->server->passwords, req)) ||
        !work_queue_enter(&ticket, req)) {
        return false;
    }
    bool done = is_read ? request_handle(req) : writes_run(req);
    work_queue_leave(&ticket);
    return done && (req->route->finish == NULL || req->route->finish(req));
}

static bool run_handler(request_state *self) {
    http_request *req = &self->req;
    if (is_form(self) && !(multipart_unwrap(req) && check_size(self, req->content.size, 0))) {
        return false;
    }
    body_kind body = self->target->body;
    if (body == BODY_OPTIONS && req->content.size == 0) {
        req->json = json_object();
    } else if ((body == BODY_JSON || body == BODY_OPTIONS) && !request_read_json(req)) {
        return false;
    }
    return run_in_turn(self);
}

static enum MHD_Result answer(request_state *self) {
    http_request *req = &self->req;
    int64_t began_ns = clock_now_ns();
    client_limits_begin_answer(self->client);
    if (self->target == NULL || !run_handler(self)) {
        respond_problem(req);
    }
    int64_t elapsed_ns = clock_now_ns() - began_ns;
    request_log_answer(req, elapsed_ns);
    metrics_count_answer(req->status, request_parameter(req, "wait") == NULL ? elapsed_ns : -1);
    return response_send(req);
}

static enum MHD_Result take_piece(request_state *self, const char *data, size_t size) {
    refuse_if_too_large(self, self->req.content.size + size);
    if (self->target != NULL && client_limits_take_body(self->client, &self->req, size)) {
        buffer_append(&self->req.content, data, size);
        return MHD_YES;
    }
    self->target = NULL;
    self->discarded_bytes += size;
    return self->discarded_bytes <= DISCARD_LIMIT_BYTES ? MHD_YES : MHD_NO;
}

/* What can be checked before the body is read. A page's parameters are its script's business. */
static bool admit(http_request *req, const route_group *groups) {
    if (site_find_page(req)) {
        return request_identify(req);
    }
    if (!routes_find(req, groups)) {
        return false;
    }
    request_log_route(req);
    return request_identify(req) && request_check_parameters(req);
}

static enum MHD_Result take_headers(request_state *self) {
    http_request *req = &self->req;
    const char *length_header = request_header(req, MHD_HTTP_HEADER_CONTENT_LENGTH);
    uint64_t length = length_header == NULL ? 0 : strtoull(length_header, NULL, 10);
    bool may_enter = client_limits_begin_request(self->client, req);
    request_log_begin(req);
    self->target = may_enter && admit(req, self->server->groups) ? req->route : NULL;
    refuse_if_too_large(self, length);

    bool awaits_leave = request_header(req, MHD_HTTP_HEADER_EXPECT) != NULL;
    if (self->target != NULL || (!awaits_leave && length <= DISCARD_LIMIT_BYTES)) {
        return MHD_YES;
    }
    self->unread_bytes = length;
    return answer(self);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *http_version,
                                  const char *data, size_t *data_size, void **state) {
    (void)http_version;
    http_server *server = context;
    request_state *self = *state;
    if (self == NULL) {
        server->requests_in_hand++;
        *state = self = memory_new(1, sizeof *self);
        self->server = server;
        self->client =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        self->req = (http_request){.connection = connection,
                                   .settings = &server->settings,
                                   .stopping = &server->stopping,
                                   .clients = server->clients,
                                   .method = method,
                                   .path = path,
                                   .db = server->settings.db};
        return take_headers(self);
    }
    size_t size = *data_size;
    *data_size = 0;
    return size > 0 ? take_piece(self, data, size) : answer(self);
}

/*
 * Closing a socket with unread data resets it, and a client that is still sending then never reads
 * our answer. So after an early answer we take what it sends, while it sends briskly.
 */
static void drain_body(struct MHD_Connection *connection, uint64_t size) {
    enum { MAX_SILENCE_MS = 1000, MAX_DRAIN_S = 30 };
    struct pollfd client = {
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd, POLLIN,
        0};
    int64_t deadline_ns = clock_now_ns() + MAX_DRAIN_S * SECOND_NS;
    char piece[16 * 1024];
    while (size > 0 && clock_now_ns() < deadline_ns && poll(&client, 1, MAX_SILENCE_MS) > 0) {
        ssize_t taken = recv(client.fd, piece, sizeof piece, MSG_DONTWAIT);
        size = taken <= 0 || (uint64_t)taken > size ? 0 : size - (uint64_t)taken;
    }
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason) {
    (void)reason;
    http_server *server = context;
    request_state *self = *state;
    if (self != NULL) {
        drain_body(connection, self->unread_bytes);
        request_free(&self->req);
        request_log_forget();
        client_limits_end_request(self->client);
        free(self);
        *state = NULL;
        server->requests_in_hand--;
    }
}

/* The library closes a socket only after it has told us that the connection has ended. */
static void on_connection(void *context, struct MHD_Connection *connection, void **client,
                          enum MHD_ConnectionNotificationCode change) {
    if (change == MHD_CONNECTION_NOTIFY_CLOSED) {
        client_limits_disconnect(*client);
        return;
    }
    int socket_fd =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *client = client_limits_connect(
        context, socket_fd,
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

/* A %00 would cut the text short unnoticed. As a byte that UTF-8 never has, it gets refused. */
static size_t unescape(void *context, struct MHD_Connection *connection, char *text) {
    (void)context, (void)connection;
    size_t size = MHD_http_unescape(text);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\0') {
            text[i] = '\xFF';
        }
    }
    return size;
}

static void release(http_server *server) {
    client_limits_destroy(server->clients);
    password_limits_destroy(server->passwords);
    free(server);
}

http_server *http_server_start(int socket_fd, const http_settings *settings,
                               const route_group *groups, failure *why) {
    http_server *server = memory_new(1, sizeof *server);
    server->settings = *settings;
    server->groups = groups;
    server->passwords = password_limits_create();
    server->clients = client_limits_create(&settings->limits, why);
    if (server->clients == NULL) {
        release(server);
        return NULL;
    }
    // clang-format off
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
        0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, socket_fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)HTTP_CONNECTION_CAPACITY,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)(settings->limits.timeout_s + SWEEP_MARGIN_S),
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server->clients,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL,
        MHD_OPTION_END);
    // clang-format on
    if (server->daemon == NULL) {
        failure_set(why, FAILURE_SYSTEM, "cannot start the HTTP server");
        release(server);
        return NULL;
    }
    return server;
}

void http_server_stop(http_server *server) {
    if (server == NULL) {
        return;
    }
    server->stopping = true;
    int64_t deadline_ns = clock_now_ns() + FAREWELL_NS;
    while (server->requests_in_hand > 0 && clock_now_ns() < deadline_ns) {
        usleep(10000);
    }
    MHD_stop_daemon(server->daemon);
    release(server);
}
