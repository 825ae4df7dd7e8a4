#include "hosts/capacity.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "peerhost/placement.h"

#define STOP_CHECK_NS (50 * MILLISECOND_NS)

struct capacity {
    int memory_mb;
    bool may_pin;
    cpu_set_t cores;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    LIST(const capacity_claim *) waiting;
    int used_mb, match_count;
    int matches_on[CPU_SETSIZE];
    bool has_warned;
};

capacity *capacity_create(int memory_mb, bool may_pin) {
    capacity *self = memory_new(1, sizeof *self);
    self->memory_mb = memory_mb;
    self->may_pin = may_pin && sched_getaffinity(0, sizeof self->cores, &self->cores) == 0;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    return self;
}

void capacity_destroy(capacity *self) {
    if (self != NULL) {
        pthread_cond_destroy(&self->changed);
        pthread_mutex_destroy(&self->lock);
        free(self->waiting.items);
        free(self);
    }
}

static bool may_enter(const capacity *self, const capacity_claim *place) {
    return self->waiting.items[0] == place &&
           (self->match_count == 0 || self->used_mb + place->memory_mb <= self->memory_mb);
}

static void stop_waiting(capacity *self, const capacity_claim *place) {
    size_t kept = 0;
    for (size_t i = 0; i < self->waiting.count; i++) {
        if (self->waiting.items[i] != place) {
            self->waiting.items[kept++] = self->waiting.items[i];
        }
    }
    self->waiting.count = kept;
    pthread_cond_broadcast(&self->changed);
}

bool capacity_enter(capacity *self, int memory_mb, const atomic_bool *stop, capacity_claim *place,
                    failure *why) {
    *place = (capacity_claim){.memory_mb = memory_mb};
    pthread_mutex_lock(&self->lock);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    LIST_ADD(&self->waiting, place);
    while (!may_enter(self, place) && (stop == NULL || !*stop)) {
        if (!self->has_warned) {
            self->has_warned = true;
            log_warning("a match waits for memory; to play more at once, raise --total-memory or "
                        "lower --robot-memory");
        }
        struct timespec deadline = clock_timespec(clock_now_ns() + STOP_CHECK_NS);
        pthread_cond_clockwait(&self->changed, &self->lock, CLOCK_MONOTONIC, &deadline);
    }
    if (may_enter(self, place)) {
        place->owner = self;
        self->used_mb += memory_mb;
        self->match_count++;
    }
    stop_waiting(self, place);
    pthread_mutex_unlock(&self->lock);
    return place->owner != NULL || FAIL(why, FAILURE_UNAVAILABLE, "the match was stopped");
}

/* Ties go to where the thread is, which the kernel chose knowing of other processes too. */
static int emptiest_core(const capacity *self) {
    int here = sched_getcpu();
    int best = CAPACITY_ANY_CORE;
    for (int step = 0; step < CPU_SETSIZE; step++) {
        int core = (here + CPU_SETSIZE + step) % CPU_SETSIZE;
        if (CPU_ISSET(core, &self->cores) &&
            (best == CAPACITY_ANY_CORE || self->matches_on[core] < self->matches_on[best])) {
            best = core;
        }
    }
    return best;
}

/* Whether more threads of others want to run right now than half the machine's cores. */
static bool machine_is_busy(void) {
    enum { OWN_THREADS = 2 }; /* the caller, and whichever is storing its last round */
    char runnable[16] = "";
    FILE *loads = fopen("/proc/loadavg", "re");
    bool is_known = loads != NULL && fscanf(loads, "%*s %*s %*s %15[0-9]", runnable) == 1;
    if (loads != NULL) {
        fclose(loads);
    }
    return is_known && strtol(runnable, NULL, 10) - OWN_THREADS > sysconf(_SC_NPROCESSORS_ONLN) / 2;
}

static int cores_due(const capacity *self, int host_count, bool are_light) {
    if (!self->may_pin || host_count == 0) {
        return 0;
    }
    int share = CPU_COUNT(&self->cores) / self->match_count;
    if (share < 2) {
        return 1;
    }
    int wanted = are_light ? 1 : host_count;
    return wanted <= share && !machine_is_busy() ? wanted : 0;
}

static int shared_core(const capacity_claim *place) {
    return place->core_count == 1 ? place->cores[0] : CAPACITY_ANY_CORE;
}

void capacity_settle(capacity_claim *place, int host_count, bool are_light) {
    capacity *self = place->owner;
    int before = shared_core(place);
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < place->core_count; i++) {
        self->matches_on[place->cores[i]]--;
    }
    place->core_count = cores_due(self, host_count, are_light);
    for (int i = 0; i < place->core_count; i++) {
        place->cores[i] = emptiest_core(self);
        self->matches_on[place->cores[i]]++;
    }
    pthread_mutex_unlock(&self->lock);
    if (shared_core(place) != before) {
        placement_move(shared_core(place), &self->cores);
    }
}

int capacity_core_of(const capacity_claim *place, int host) {
    return place->core_count > 1 ? place->cores[host] : shared_core(place);
}

void capacity_leave(capacity_claim *place) {
    capacity *self = place->owner;
    if (self != NULL) {
        capacity_settle(place, 0, false);
        pthread_mutex_lock(&self->lock);
        self->used_mb -= place->memory_mb;
        self->match_count--;
        pthread_cond_broadcast(&self->changed);
        pthread_mutex_unlock(&self->lock);
        place->owner = NULL;
    }
}

int capacity_count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
