#include "league/steward.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "league/comparison.h"
#include "league/ladder_care.h"
#include "league/tournament_care.h"
#include "store/news.h"

/* Nothing announces a deadline, or that a chart is due, so now and then it looks at everything. */
#define SWEEP_NS (5 * SECOND_NS)
#define LONGEST_REST_NS (200 * MILLISECOND_NS)

struct steward {
    store *db;
    ladder_views *views;
    news_reader *news;
    pthread_t thread;
    atomic_bool stopping;
};

/* Lists of slugs and ids; NULL if one could not be read. */
typedef struct {
    json_t *ladders, *tournaments, *batches;
} chores;

static void add_once(json_t *list, json_t *item) {
    for (size_t i = 0; item != NULL && i < json_array_size(list); i++) {
        item = json_equal(json_array_get(list, i), item) ? NULL : item;
    }
    if (item != NULL) {
        json_array_append(list, item);
    }
}

static chores chores_in(const json_t *news) {
    chores found = {json_array(), json_array(), json_array()};
    for (size_t i = 0; i < json_array_size(news); i++) {
        const json_t *item = json_array_get(news, i);
        add_once(found.ladders, json_field(item, "ladder"));
        add_once(found.tournaments, json_field(item, "tournament"));
        add_once(found.batches, json_field(item, "batch_id"));
    }
    return found;
}

/* The store itself reports that the database is away. What is not found has just been deleted. */
static void complain_unless(bool went_well, const char *task, const failure *why) {
    if (!went_well && why->kind != FAILURE_UNAVAILABLE && why->kind != FAILURE_NOT_FOUND) {
        log_error("cannot %s: %s", task, why->message);
    }
}

static chores all_chores(store *db) {
    failure why;
    chores found = {store_list_ladder_slugs(db, &why), store_list_live_tournaments(db, &why),
                    store_list_running_comparisons(db, 0, &why)};
    complain_unless(found.ladders != NULL && found.tournaments != NULL && found.batches != NULL,
                    "list what is running", &why);
    return found;
}

static void do_chores(steward *self, chores todo) {
    failure why;
    for (size_t i = 0; i < json_array_size(todo.ladders); i++) {
        const char *slug = json_string_value(json_array_get(todo.ladders, i));
        complain_unless(ladder_tend(self->db, self->views, slug, &why), "tend a ladder", &why);
    }
    for (size_t i = 0; i < json_array_size(todo.tournaments); i++) {
        const char *slug = json_string_value(json_array_get(todo.tournaments, i));
        complain_unless(tournament_tend(self->db, self->views, slug, &why), "tend a tournament",
                        &why);
    }
    for (size_t i = 0; i < json_array_size(todo.batches); i++) {
        int64_t id = json_integer_value(json_array_get(todo.batches, i));
        complain_unless(comparison_tend(self->db, id, &why), "tend a comparison", &why);
    }
    json_decref(todo.ladders);
    json_decref(todo.tournaments);
    json_decref(todo.batches);
}

/* The news of a trial's end does not say where its bot has entered. */
static bool calls_for_sweep(const json_t *news) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(news); i++) {
        const json_t *item = json_array_get(news, i);
        found = found || text_equal(json_text_at(item, "type"), "reset") ||
                (text_equal(json_text_at(item, "purpose"), "trial") &&
                 text_equal(json_text_at(item, "state"), "finished"));
    }
    return found;
}

static void *run_steward(void *argument) {
    steward *self = argument;
    for (int64_t sweep_ns = 0; !self->stopping;) {
        int64_t wait_ns = sweep_ns - clock_now_ns();
        json_t *news = news_wait(self->news, wait_ns > 0 ? wait_ns : 0);
        int64_t began_ns = clock_now_ns();
        if (!self->stopping && (began_ns >= sweep_ns || calls_for_sweep(news))) {
            sweep_ns = began_ns + SWEEP_NS;
            do_chores(self, all_chores(self->db));
        } else if (!self->stopping) {
            do_chores(self, chores_in(news));
        }
        json_decref(news);
        /* In a flood of results it works a tenth of the time, and takes the news in bundles. */
        int64_t rest_ns = 9 * (clock_now_ns() - began_ns);
        usleep((useconds_t)((rest_ns < LONGEST_REST_NS ? rest_ns : LONGEST_REST_NS) / 1000));
    }
    return NULL;
}

steward *steward_start(store *db, ladder_views *views, failure *why) {
    steward *self = memory_new(1, sizeof *self);
    self->db = db;
    self->views = views;
    self->news = news_open(db);
    if (pthread_create(&self->thread, NULL, run_steward, self) != 0) {
        failure_set(why, FAILURE_SYSTEM, "cannot start the steward's thread");
        news_close(self->news);
        free(self);
        return NULL;
    }
    return self;
}

void steward_stop(steward *self) {
    if (self != NULL) {
        self->stopping = true;
        news_interrupt(self->news);
        pthread_join(self->thread, NULL);
        news_close(self->news);
        free(self);
    }
}
