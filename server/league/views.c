#include "league/views.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "store/ladder_copy.h"

struct ladder_view {
    SLIST_ENTRY(ladder_view) link;
    int64_t ladder_id;
    int rounds;
    pthread_mutex_t lock; /* guards the rest */
    int64_t revision;
    ladder_field copy;
    standings table; /* all zeros until it is asked for */
};

struct ladder_views {
    pthread_mutex_t lock;
    SLIST_HEAD(, ladder_view) all;
};

ladder_views *views_create(void) {
    ladder_views *views = memory_new(1, sizeof *views);
    pthread_mutex_init(&views->lock, NULL);
    return views;
}

void views_destroy(ladder_views *views) {
    for (ladder_view *view = SLIST_FIRST(&views->all), *next = NULL; view != NULL; view = next) {
        next = SLIST_NEXT(view, link);
        standings_free(&view->table);
        field_free(&view->copy);
        pthread_mutex_destroy(&view->lock);
        free(view);
    }
    pthread_mutex_destroy(&views->lock);
    free(views);
}

static ladder_view *find_view(ladder_views *views, const ladder_record *ladder) {
    pthread_mutex_lock(&views->lock);
    ladder_view *view = SLIST_FIRST(&views->all);
    while (view != NULL && view->ladder_id != ladder->id) {
        view = SLIST_NEXT(view, link);
    }
    if (view == NULL) {
        view = memory_new(1, sizeof *view);
        view->ladder_id = ladder->id;
        view->rounds = ladder->terms.settings.rounds;
        pthread_mutex_init(&view->lock, NULL);
        SLIST_INSERT_HEAD(&views->all, view, link);
    }
    pthread_mutex_unlock(&views->lock);
    return view;
}

static bool update_locked(ladder_view *view, store *transaction, const ladder_record *ladder,
                          failure *why) {
    if (view->revision >= ladder->revision) {
        return true;
    }
    standings_free(&view->table);
    bool is_cluttered = view->copy.members.count > view->copy.active_count * 5 / 4 + 50;
    if (is_cluttered || view->revision < ladder->rebuilt_revision) {
        field_free(&view->copy);
        view->revision = 0;
    }
    if (!store_update_field(transaction, ladder, view->revision, &view->copy, why)) {
        return false;
    }
    view->revision = ladder->revision;
    return true;
}

/* The connection comes before the lock: those who wait for the lock may be holding all the others.
 */
static bool update_alone(ladder_view *view, store *db, const ladder_record *ladder, failure *why) {
    pthread_mutex_unlock(&view->lock);
    store *transaction = store_begin(db, why);
    pthread_mutex_lock(&view->lock);
    return store_end(transaction,
                     transaction != NULL && update_locked(view, transaction, ladder, why), why);
}

ladder_view *view_open(ladder_views *views, store *db, const ladder_record *ladder, failure *why) {
    ladder_view *view = find_view(views, ladder);
    pthread_mutex_lock(&view->lock);
    if (view->revision >= ladder->revision ||
        (store_is_transaction(db) ? update_locked(view, db, ladder, why)
                                  : update_alone(view, db, ladder, why))) {
        return view;
    }
    view_close(view);
    return NULL;
}

void view_close(ladder_view *view) {
    if (view != NULL) {
        pthread_mutex_unlock(&view->lock);
    }
}

const ladder_field *view_field(const ladder_view *view) {
    return &view->copy;
}

const standings *view_standings(ladder_view *view) {
    if (view->table.source == NULL) {
        standings_compute(&view->table, &view->copy, view->rounds);
    }
    return &view->table;
}
