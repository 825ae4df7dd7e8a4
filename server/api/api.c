/*
 * A request's life in libmicrohttpd, which calls on_request() once with the headers, once for each
 * piece of the body, and once at its end. It lets us answer in the first call and the last only.
 */
#include "api/api.h"

#include <errno.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/door.h"
#include "api/metrics.h"
#include "api/multipart.h"
#include "api/password_queue.h"
#include "api/request_log.h"
#include "api/respond.h"
#include "api/writes.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

/* Closing on a client in mid-send can cost it our answer, so we hear this much out. */
enum { DISCARD_LIMIT_BYTES = 4 * 1024 * 1024 };

/* The door goes first, since it tells a silent client why it is cut off. */
enum { SWEEP_MARGIN_S = 2 };

enum { BULKY_AT_ONCE = 4 };

#define FAREWELL_NS (2 * SECOND_NS)

struct api_server {
    api_settings settings;
    struct MHD_Daemon *daemon;
    door *entrance;
    password_queue *passwords;
    sem_t bulky_places;
    atomic_bool stopping;
    atomic_int requests_in_hand;
};

typedef struct {
    api_server *server;
    door_visit *visit;
    exchange call;
    const route *target; /* NULL once it has been refused */
    size_t discarded_bytes;
} request;

static bool check_size(request *self, uint64_t size, size_t allowance) {
    size_t limit = route_body_limit(self->target);
    return size <= limit + allowance ||
           FAIL(&self->call.why, FAILURE_TOO_LARGE, "the body is larger than the limit of %zu %s",
                limit >> (limit < 1 << 20 ? 10 : 20), limit < 1 << 20 ? "KiB" : "MiB");
}

static bool is_form(const request *self) {
    return self->target->body == BODY_FILE && multipart_is_used(&self->call);
}

static void refuse_if_too_large(request *self, uint64_t size) {
    if (self->target != NULL &&
        !check_size(self, size, is_form(self) ? MULTIPART_OVERHEAD_BYTES : 0)) {
        self->target = NULL;
    }
}

static bool dispatch(request *self) {
    bool is_plain = self->target->is_plain || text_equal(self->target->method, "GET");
    return is_plain ? self->target->handle(&self->call) : writes_run(&self->call, self->target);
}

static bool dispatch_in_turn(request *self) {
    if (!password_queue_begin_turn(self->server->passwords, &self->call)) {
        return false;
    }
    bool done = dispatch(self);
    password_queue_end_turn(self->server->passwords);
    return done;
}

static bool dispatch_with_room(request *self) {
    TEMP_FAILURE_RETRY(sem_wait(&self->server->bulky_places));
    bool done = dispatch(self);
    sem_post(&self->server->bulky_places);
    return done;
}

static bool run_handler(request *self) {
    exchange *call = &self->call;
    if (is_form(self) && !(multipart_unwrap(call) && check_size(self, call->content.size, 0))) {
        return false;
    }
    body_kind body = self->target->body;
    if (body == BODY_OPTIONS && call->content.size == 0) {
        call->json = json_object();
    } else if ((body == BODY_JSON || body == BODY_OPTIONS) && !exchange_read_json(call)) {
        return false;
    }
    if (self->target->is_bulky) {
        return dispatch_with_room(self);
    }
    bool has_password = self->target->takes_password && json_field(call->json, "password") != NULL;
    return has_password ? dispatch_in_turn(self) : dispatch(self);
}

static enum MHD_Result answer(request *self) {
    exchange *call = &self->call;
    int64_t began_ns = clock_now_ns();
    door_begin_answer(self->visit);
    if (self->target == NULL || !run_handler(self)) {
        exchange_answer_problem(call);
    }
    int64_t elapsed_ns = clock_now_ns() - began_ns;
    request_log_answer(call, elapsed_ns);
    metrics_count_answer(call->status, exchange_parameter(call, "wait") == NULL ? elapsed_ns : -1);
    return respond(call);
}

static enum MHD_Result take_headers(request *self) {
    const char *length_header = exchange_header(&self->call, MHD_HTTP_HEADER_CONTENT_LENGTH);
    uint64_t length = length_header == NULL ? 0 : strtoull(length_header, NULL, 10);
    bool may_enter = door_begin_request(self->visit, &self->call);
    request_log_begin(&self->call);
    self->target = may_enter ? routes_admit(&self->call) : NULL;
    refuse_if_too_large(self, length);

    bool awaits_leave = exchange_header(&self->call, MHD_HTTP_HEADER_EXPECT) != NULL;
    bool answer_now = self->target == NULL && (awaits_leave || length > DISCARD_LIMIT_BYTES);
    return answer_now ? answer(self) : MHD_YES;
}

static enum MHD_Result take_piece(request *self, const char *data, size_t size) {
    refuse_if_too_large(self, self->call.content.size + size);
    if (self->target != NULL && door_take_body(self->visit, &self->call, size)) {
        buffer_append(&self->call.content, data, size);
        return MHD_YES;
    }
    self->target = NULL;
    self->discarded_bytes += size;
    return self->discarded_bytes <= DISCARD_LIMIT_BYTES ? MHD_YES : MHD_NO;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *http_version,
                                  const char *data, size_t *data_size, void **state) {
    (void)http_version;
    api_server *server = context;
    request *self = *state;
    if (self == NULL) {
        server->requests_in_hand++;
        *state = self = memory_new(1, sizeof *self);
        self->server = server;
        self->visit =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        self->call = (exchange){.connection = connection,
                                .settings = &server->settings,
                                .stopping = &server->stopping,
                                .entrance = server->entrance,
                                .method = method,
                                .path = path,
                                .db = server->settings.db};
        return take_headers(self);
    }
    size_t size = *data_size;
    *data_size = 0;
    return size > 0 ? take_piece(self, data, size) : answer(self);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason) {
    (void)connection, (void)reason;
    api_server *server = context;
    request *self = *state;
    if (self != NULL) {
        exchange_free(&self->call);
        request_log_forget();
        door_end_request(self->visit);
        free(self);
        *state = NULL;
        server->requests_in_hand--;
    }
}

/* The library closes a socket only after it has told us that the connection has ended. */
static void on_connection(void *context, struct MHD_Connection *connection, void **visit,
                          enum MHD_ConnectionNotificationCode change) {
    if (change == MHD_CONNECTION_NOTIFY_CLOSED) {
        door_leave(*visit);
        return;
    }
    int socket_fd =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *visit = door_enter(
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

static void release(api_server *server) {
    door_destroy(server->entrance);
    sem_destroy(&server->bulky_places);
    password_queue_destroy(server->passwords);
    free(server);
}

api_server *api_start(int socket_fd, const api_settings *settings, failure *why) {
    api_server *server = memory_new(1, sizeof *server);
    server->settings = *settings;
    sem_init(&server->bulky_places, 0, BULKY_AT_ONCE);
    server->passwords = password_queue_create();
    server->entrance = door_create(&settings->limits, why);
    if (server->entrance == NULL) {
        release(server);
        return NULL;
    }
    // clang-format off
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
        0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, socket_fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)DOOR_CAPACITY,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)(settings->limits.timeout_s + SWEEP_MARGIN_S),
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server->entrance,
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

void api_stop(api_server *server) {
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
