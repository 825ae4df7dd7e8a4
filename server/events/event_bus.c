#include "events/event_bus.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "db/db_pool.h"
#include "db/sql.h"
#include "events/wakeup.h"
#include "play/summary.h"

#define EVENT_RESET "{\"type\": \"reset\"}"

enum { RECONNECT_DELAY_MS = 500, CHECK_INTERVAL_MS = 5000 };

/* A reader that falls further behind gets a reset instead. */
enum { MAX_UNREAD = 500 };

struct event_reader {
    TAILQ_ENTRY(event_reader) link;
    pthread_cond_t changed;
    json_t *unread; /* the events, still as text */
};

/* An item that is still unread moves to the end, and is read only once. */
static void deliver_locked(event_reader *reader, const char *item) {
    for (size_t i = json_array_size(reader->unread); i-- > 0;) {
        if (text_equal(json_string_value(json_array_get(reader->unread, i)), item)) {
            json_array_remove(reader->unread, i);
            break;
        }
    }
    if (json_array_size(reader->unread) == MAX_UNREAD) {
        json_array_clear(reader->unread);
        item = EVENT_RESET;
    }
    json_array_append_new(reader->unread, json_string(item));
    pthread_cond_signal(&reader->changed);
}

/* The lock guards the list, and each reader in it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TAILQ_HEAD(, event_reader) readers = TAILQ_HEAD_INITIALIZER(readers);

event_reader *event_reader_open(void) {
    event_reader *reader = memory_new(1, sizeof *reader);
    *reader = (event_reader){.unread = json_array()};
    pthread_cond_init(&reader->changed, NULL);
    pthread_mutex_lock(&lock);
    TAILQ_INSERT_TAIL(&readers, reader, link);
    pthread_mutex_unlock(&lock);
    return reader;
}

void event_reader_close(event_reader *reader) {
    pthread_mutex_lock(&lock);
    TAILQ_REMOVE(&readers, reader, link);
    pthread_mutex_unlock(&lock);
    pthread_cond_destroy(&reader->changed);
    json_decref(reader->unread);
    free(reader);
}

json_t *event_reader_wait(event_reader *reader, int64_t timeout_ns) {
    struct timespec deadline = clock_timespec(clock_now_ns() + timeout_ns);
    pthread_mutex_lock(&lock);
    for (int error = 0; json_array_size(reader->unread) == 0 && error == 0;) {
        error = pthread_cond_clockwait(&reader->changed, &lock, CLOCK_MONOTONIC, &deadline);
    }
    json_t *texts = reader->unread;
    reader->unread = json_array();
    pthread_mutex_unlock(&lock);

    json_t *items = json_array();
    for (size_t i = 0; i < json_array_size(texts); i++) {
        json_array_append_new(items,
                              json_loads(json_string_value(json_array_get(texts, i)), 0, NULL));
    }
    json_decref(texts);
    return items;
}

void event_reader_interrupt(event_reader *reader) {
    pthread_mutex_lock(&lock);
    deliver_locked(reader, EVENT_RESET);
    pthread_mutex_unlock(&lock);
}

static void publish(const char *event) {
    event_reader *reader = NULL;
    pthread_mutex_lock(&lock);
    TAILQ_FOREACH(reader, &readers, link) {
        deliver_locked(reader, event);
    }
    pthread_mutex_unlock(&lock);
}

typedef struct {
    db_pool *pool;
    PGconn *connection; /* the thread's own; NULL while the database is away */
    pthread_t thread;
    int stop_fd;
} listener;

static listener bus = {.stop_fd = -1};

/* The announcements come from the schema's triggers. */
static void relay_announcements(listener *self) {
    for (PGnotify *notice = NULL; (notice = PQnotifies(self->connection)) != NULL;
         PQfreemem(notice)) {
        char *rest = NULL;
        int64_t match_id = strtoll(notice->extra, &rest, 10);
        match_state state = MATCH_QUEUED;
        failure ignored;
        if (text_equal(notice->relname, "tankard_news")) {
            publish(notice->extra);
        } else if (text_equal(notice->relname, "tankard_build")) {
            wakeup_announce(WAKEUP_ANY_MATCH, WAKEUP_BUILD);
        } else if (*rest == ' ' && match_state_parse(rest + 1, &state, &ignored)) {
            wakeup_announce(match_id, WAKEUP_STATE(state));
        }
    }
}

static void disconnect(listener *self) {
    PQfinish(self->connection);
    self->connection = NULL;
}

static bool connect_and_listen(listener *self, failure *why) {
    self->connection = db_pool_open(self->pool, why);
    database dedicated = {.transaction = self->connection};
    if (self->connection == NULL ||
        !sql_script(&dedicated, "LISTEN tankard_match; LISTEN tankard_build; LISTEN tankard_news",
                    why)) {
        disconnect(self);
        return false;
    }
    return true;
}

/* Nothing is announced on a server that cannot write, and another may have taken its place. */
static bool can_write(const listener *self, failure *why) {
    database dedicated = {.transaction = self->connection};
    return db_ping(&dedicated, why);
}

static void reconnect(listener *self) {
    failure ignored;
    if (!connect_and_listen(self, &ignored) || !can_write(self, &ignored)) {
        disconnect(self);
        return;
    }
    log_info("the database is back");
    wakeup_announce(WAKEUP_ANY_MATCH, ~0U);
    publish(EVENT_RESET);
    relay_announcements(self);
}

static void *listen_until_stopped(void *argument) {
    listener *self = argument;
    for (;;) {
        struct pollfd sources[] = {{.fd = self->stop_fd, .events = POLLIN},
                                   {.fd = PQsocket(self->connection), .events = POLLIN}};
        bool is_quiet =
            poll(sources, COUNT_OF(sources),
                 self->connection == NULL ? RECONNECT_DELAY_MS : CHECK_INTERVAL_MS) == 0;
        failure ignored;
        if (sources[0].revents != 0) {
            return NULL;
        }
        if (self->connection == NULL) {
            reconnect(self);
        } else if (is_quiet ? can_write(self, &ignored) : PQconsumeInput(self->connection) != 0) {
            relay_announcements(self);
        } else {
            log_warning("%s; reconnecting", connection_is_read_only(self->connection)
                                                ? "the database is read-only"
                                                : "lost the database");
            disconnect(self);
        }
    }
}

static void release(listener *self) {
    disconnect(self);
    if (self->stop_fd >= 0) {
        close(self->stop_fd);
    }
    self->stop_fd = -1;
}

bool event_bus_start(database *db, failure *why) {
    bus = (listener){.pool = db->pool, .stop_fd = eventfd(0, EFD_CLOEXEC)};
    bool started = (bus.stop_fd >= 0 || FAIL_ERRNO(why, "cannot make an eventfd")) &&
                   connect_and_listen(&bus, why) &&
                   (pthread_create(&bus.thread, NULL, listen_until_stopped, &bus) == 0 ||
                    FAIL(why, FAILURE_SYSTEM, "cannot start a thread"));
    if (!started) {
        release(&bus);
    }
    return started;
}

void event_bus_stop(void) {
    if (bus.stop_fd >= 0) {
        eventfd_write(bus.stop_fd, 1);
        pthread_join(bus.thread, NULL);
        release(&bus);
    }
}
