#include "store/listener.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "store/sql.h"
#include "store/watch.h"

enum { RECONNECT_DELAY_MS = 500, CHECK_INTERVAL_MS = 5000 };

struct match_watch {
    listener *owner;
    TAILQ_ENTRY(match_watch) link;
    int64_t match_id;
    unsigned states;
    pthread_cond_t bell;
    bool rung;
};

struct listener {
    connection_pool *pool;
    PGconn *connection; /* the thread's own; NULL while the database is away */
    pthread_t thread;
    int stop_fd;
    pthread_mutex_t lock; /* guards the list and each watch in it */
    TAILQ_HEAD(, match_watch) watches;
    newsroom *news;
};

newsroom *listener_newsroom(const listener *self) {
    return self->news;
}

match_watch *watch_open(store *db, int64_t match_id, unsigned states) {
    match_watch *watch = memory_new(1, sizeof *watch);
    *watch = (match_watch){.owner = db->listener, .match_id = match_id, .states = states};
    pthread_cond_init(&watch->bell, NULL);
    pthread_mutex_lock(&watch->owner->lock);
    TAILQ_INSERT_TAIL(&watch->owner->watches, watch, link);
    pthread_mutex_unlock(&watch->owner->lock);
    return watch;
}

void watch_close(match_watch *watch) {
    pthread_mutex_lock(&watch->owner->lock);
    TAILQ_REMOVE(&watch->owner->watches, watch, link);
    pthread_mutex_unlock(&watch->owner->lock);
    pthread_cond_destroy(&watch->bell);
    free(watch);
}

bool watch_wait(match_watch *watch, int64_t timeout_ns) {
    struct timespec deadline = clock_timespec(clock_now_ns() + timeout_ns);
    pthread_mutex_t *lock = &watch->owner->lock;
    pthread_mutex_lock(lock);
    for (int error = 0; !watch->rung && error == 0;) {
        error = pthread_cond_clockwait(&watch->bell, lock, CLOCK_MONOTONIC, &deadline);
    }
    bool rung = watch->rung;
    watch->rung = false;
    pthread_mutex_unlock(lock);
    return rung;
}

static void ring_locked(match_watch *watch) {
    watch->rung = true;
    pthread_cond_signal(&watch->bell);
}

void watch_ring(match_watch *watch) {
    pthread_mutex_lock(&watch->owner->lock);
    ring_locked(watch);
    pthread_mutex_unlock(&watch->owner->lock);
}

static void ring_watches(listener *self, int64_t match_id, unsigned states) {
    pthread_mutex_lock(&self->lock);
    match_watch *watch = NULL;
    TAILQ_FOREACH(watch, &self->watches, link) {
        bool concerned = watch->match_id == match_id || watch->match_id == WATCH_ANY_MATCH ||
                         match_id == WATCH_ANY_MATCH;
        if (concerned && (watch->states & states) != 0) {
            ring_locked(watch);
        }
    }
    pthread_mutex_unlock(&self->lock);
}

/* The announcements come from the schema's triggers. */
static void relay_announcements(listener *self) {
    for (PGnotify *news = NULL; (news = PQnotifies(self->connection)) != NULL; PQfreemem(news)) {
        char *rest = NULL;
        int64_t match_id = strtoll(news->extra, &rest, 10);
        match_state state = MATCH_QUEUED;
        failure ignored;
        if (text_equal(news->relname, "tankard_news")) {
            newsroom_publish(self->news, news->extra);
        } else if (*rest == ' ' && match_state_parse(rest + 1, &state, &ignored)) {
            ring_watches(self, match_id, WATCH_STATE(state));
        }
    }
}

static void disconnect(listener *self) {
    PQfinish(self->connection);
    self->connection = NULL;
}

static bool connect_and_listen(listener *self, failure *why) {
    self->connection = connections_open(self->pool, why);
    store dedicated = {.transaction = self->connection};
    if (self->connection == NULL ||
        !sql_script(&dedicated, "LISTEN tankard_match; LISTEN tankard_news", why)) {
        disconnect(self);
        return false;
    }
    return true;
}

/* Nothing is announced on a server that cannot write, and another may have taken its place. */
static bool can_write(const listener *self, failure *why) {
    store dedicated = {.transaction = self->connection};
    return store_ping(&dedicated, why);
}

static void reconnect(listener *self) {
    failure ignored;
    if (!connect_and_listen(self, &ignored) || !can_write(self, &ignored)) {
        disconnect(self);
        return;
    }
    log_info("the database is back");
    ring_watches(self, WATCH_ANY_MATCH, ~0U);
    newsroom_publish(self->news, NEWS_RESET);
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

static void destroy(listener *self) {
    disconnect(self);
    if (self->stop_fd >= 0) {
        close(self->stop_fd);
    }
    pthread_mutex_destroy(&self->lock);
    newsroom_destroy(self->news);
    free(self);
}

listener *listener_start(connection_pool *pool, failure *why) {
    listener *self = memory_new(1, sizeof *self);
    self->pool = pool;
    self->news = newsroom_create();
    pthread_mutex_init(&self->lock, NULL);
    TAILQ_INIT(&self->watches);
    self->stop_fd = eventfd(0, EFD_CLOEXEC);
    bool started = (self->stop_fd >= 0 || FAIL_ERRNO(why, "cannot make an eventfd")) &&
                   connect_and_listen(self, why) &&
                   (pthread_create(&self->thread, NULL, listen_until_stopped, self) == 0 ||
                    FAIL(why, FAILURE_SYSTEM, "cannot start a thread"));
    if (!started) {
        destroy(self);
        return NULL;
    }
    return self;
}

void listener_stop(listener *self) {
    if (self != NULL) {
        eventfd_write(self->stop_fd, 1);
        pthread_join(self->thread, NULL);
        destroy(self);
    }
}
