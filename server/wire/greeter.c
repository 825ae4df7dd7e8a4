#include "wire/greeter.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/memory.h"
#include "wire/handshake.h"
#include "wire/messages.h"

enum { CANCEL_CHECK_MS = 50, HANDSHAKE_PATIENCE_S = 60 };

struct greeter {
    int listener_fd;
    pthread_t thread;
    atomic_bool is_cancelled, is_done;
    greeter_result result; /* the thread's, until it is done */
};

static int await_connection(const greeter *self) {
    int socket_fd = -1;
    while (socket_fd < 0 && !self->is_cancelled) {
        poll(&(struct pollfd){.fd = self->listener_fd, .events = POLLIN}, 1, CANCEL_CHECK_MS);
        socket_fd = accept4(self->listener_fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    }
    return socket_fd;
}

static void shake_hands(greeter_result *result) {
    json_t *answer =
        handshake_greet(result->link, clock_now_ns() + HANDSHAKE_PATIENCE_S * SECOND_NS);
    if (answer != NULL && !message_is(answer, "BotHandshake")) {
        link_close(result->link, LINK_REFUSED, "only a bot can take this seat");
    }
    result->is_droid = json_is_true(json_object_get(answer, "isDroid"));
    json_decref(answer);
}

static void *greet(void *argument) {
    greeter *self = argument;
    int socket_fd = await_connection(self);
    self->result.link = socket_fd < 0 ? NULL : link_accept(socket_fd, &self->result.cause);
    if (self->result.link != NULL) {
        shake_hands(&self->result);
    }
    self->is_done = true;
    return NULL;
}

greeter *greeter_start(int listener_fd, failure *why) {
    greeter *self = memory_new(1, sizeof *self);
    self->listener_fd = listener_fd;
    errno = pthread_create(&self->thread, NULL, greet, self);
    if (errno != 0) {
        failure_set_errno(why, "cannot start a thread");
        free(self);
        return NULL;
    }
    return self;
}

bool greeter_is_done(const greeter *self) {
    return self->is_done;
}

greeter_result greeter_finish(greeter *self) {
    self->is_cancelled = true;
    pthread_join(self->thread, NULL);
    greeter_result result = self->result;
    free(self);
    return result;
}
