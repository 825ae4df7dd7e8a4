#include "store/news.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "base/text.h"
#include "store/listener.h"
#include "store/sql.h"

/* A reader that falls further behind gets a reset instead. */
enum { MAX_UNREAD = 500 };

struct news_reader {
    newsroom *room;
    TAILQ_ENTRY(news_reader) link;
    pthread_cond_t bell;
    json_t *unread; /* the items, still as text */
};

struct newsroom {
    pthread_mutex_t lock; /* guards the list and each reader in it */
    TAILQ_HEAD(, news_reader) readers;
};

newsroom *newsroom_create(void) {
    newsroom *self = memory_new(1, sizeof *self);
    pthread_mutex_init(&self->lock, NULL);
    TAILQ_INIT(&self->readers);
    return self;
}

void newsroom_destroy(newsroom *self) {
    pthread_mutex_destroy(&self->lock);
    free(self);
}

/* An item that is still unread moves to the end, and is read only once. */
static void deliver_locked(news_reader *reader, const char *item) {
    for (size_t i = json_array_size(reader->unread); i-- > 0;) {
        if (text_equal(json_string_value(json_array_get(reader->unread, i)), item)) {
            json_array_remove(reader->unread, i);
            break;
        }
    }
    if (json_array_size(reader->unread) == MAX_UNREAD) {
        json_array_clear(reader->unread);
        item = NEWS_RESET;
    }
    json_array_append_new(reader->unread, json_string(item));
    pthread_cond_signal(&reader->bell);
}

void newsroom_publish(newsroom *self, const char *item) {
    news_reader *reader = NULL;
    pthread_mutex_lock(&self->lock);
    TAILQ_FOREACH(reader, &self->readers, link) {
        deliver_locked(reader, item);
    }
    pthread_mutex_unlock(&self->lock);
}

news_reader *news_open(store *db) {
    news_reader *reader = memory_new(1, sizeof *reader);
    *reader = (news_reader){.room = listener_newsroom(db->listener), .unread = json_array()};
    pthread_cond_init(&reader->bell, NULL);
    pthread_mutex_lock(&reader->room->lock);
    TAILQ_INSERT_TAIL(&reader->room->readers, reader, link);
    pthread_mutex_unlock(&reader->room->lock);
    return reader;
}

void news_close(news_reader *reader) {
    pthread_mutex_lock(&reader->room->lock);
    TAILQ_REMOVE(&reader->room->readers, reader, link);
    pthread_mutex_unlock(&reader->room->lock);
    pthread_cond_destroy(&reader->bell);
    json_decref(reader->unread);
    free(reader);
}

json_t *news_wait(news_reader *reader, int64_t timeout_ns) {
    struct timespec deadline = clock_timespec(clock_now_ns() + timeout_ns);
    pthread_mutex_t *lock = &reader->room->lock;
    pthread_mutex_lock(lock);
    for (int error = 0; json_array_size(reader->unread) == 0 && error == 0;) {
        error = pthread_cond_clockwait(&reader->bell, lock, CLOCK_MONOTONIC, &deadline);
    }
    json_t *texts = reader->unread;
    reader->unread = json_array();
    pthread_mutex_unlock(lock);

    json_t *items = json_array();
    for (size_t i = 0; i < json_array_size(texts); i++) {
        json_array_append_new(items,
                              json_loads(json_string_value(json_array_get(texts, i)), 0, NULL));
    }
    json_decref(texts);
    return items;
}

void news_interrupt(news_reader *reader) {
    pthread_mutex_lock(&reader->room->lock);
    deliver_locked(reader, NEWS_RESET);
    pthread_mutex_unlock(&reader->room->lock);
}
