#include "jobs/scheduler.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "db/sql.h"
#include "events/event_bus.h"
#include "jobs/lease.h"

/* Nothing announces a deadline, or that a chart is due, so now and then it looks at everything. */
#define SWEEP_NS (5 * SECOND_NS)
#define LONGEST_REST_NS (200 * MILLISECOND_NS)

static void add_once(json_t *list, json_t *item) {
    for (size_t i = 0; item != NULL && i < json_array_size(list); i++) {
        item = json_equal(json_array_get(list, i), item) ? NULL : item;
    }
    if (item != NULL) {
        json_array_append(list, item);
    }
}

/* The event of a trial's end does not say where its bot has entered. */
static bool calls_for_sweep(const json_t *events) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *item = json_array_get(events, i);
        found = found || text_equal(json_text_at(item, "type"), "reset") ||
                (text_equal(json_text_at(item, "purpose"), "trial") &&
                 text_equal(json_text_at(item, "state"), "finished"));
    }
    return found;
}

struct scheduler {
    database *db;
    const scheduled_task *const *tasks;
    event_reader *events;
    pthread_t thread;
    atomic_bool stopping;
};

void scheduler_stop(scheduler *self) {
    if (self != NULL) {
        self->stopping = true;
        event_reader_interrupt(self->events);
        pthread_join(self->thread, NULL);
        event_reader_close(self->events);
        free(self);
    }
}

static json_t *keys_in(const json_t *events, const char *field) {
    json_t *keys = json_array();
    for (size_t i = 0; i < json_array_size(events); i++) {
        add_once(keys, json_field(json_array_get(events, i), field));
    }
    return keys;
}

/* Without events, it looks at everything. What is not found has just been deleted. */
static void run_task(database *db, const scheduled_task *task, const json_t *events) {
    if (events != NULL && task->wants_events != NULL && !task->wants_events()) {
        return;
    }
    failure why;
    json_t *keys = events == NULL ? sql_take_column(sql_query(db, task->list, NULL, 0, &why))
                                  : keys_in(events, task->event_field);
    if (keys == NULL) {
        job_log_failure(task->name, &why);
    }
    for (size_t i = 0; i < json_array_size(keys); i++) {
        if (!task->advance(db, json_array_get(keys, i), &why) && why.kind != FAILURE_NOT_FOUND) {
            job_log_failure(task->name, &why);
        }
    }
    json_decref(keys);
}

static void *run(void *argument) {
    scheduler *self = argument;
    for (int64_t sweep_ns = 0; !self->stopping;) {
        int64_t wait_ns = sweep_ns - clock_now_ns();
        json_t *events = event_reader_wait(self->events, wait_ns > 0 ? wait_ns : 0);
        int64_t began_ns = clock_now_ns();
        bool sweeps = began_ns >= sweep_ns || calls_for_sweep(events);
        sweep_ns = sweeps ? began_ns + SWEEP_NS : sweep_ns;
        for (size_t i = 0; !self->stopping && self->tasks[i] != NULL; i++) {
            run_task(self->db, self->tasks[i], sweeps ? NULL : events);
        }
        json_decref(events);
        /* In a flood of results it works a tenth of the time, and takes the events in bundles. */
        int64_t rest_ns = 9 * (clock_now_ns() - began_ns);
        usleep((useconds_t)((rest_ns < LONGEST_REST_NS ? rest_ns : LONGEST_REST_NS) / 1000));
    }
    return NULL;
}

scheduler *scheduler_start(database *db, const scheduled_task *const *tasks, failure *why) {
    scheduler *self = memory_new(1, sizeof *self);
    *self = (scheduler){.db = db, .tasks = tasks, .events = event_reader_open()};
    if (pthread_create(&self->thread, NULL, run, self) != 0) {
        failure_set(why, FAILURE_SYSTEM, "cannot start the scheduler's thread");
        event_reader_close(self->events);
        free(self);
        return NULL;
    }
    return self;
}
