#include "http/work_queue.h"

#include <pthread.h>

#include "base/clock.h"

/* An author's writes would mostly wait for each other's lock on the account in any case. */
enum { WRITES_AT_ONCE = 1, ADMIN_WRITES_AT_ONCE = 4, MAX_WAITING_PASSWORDS = 64 };

/* How often to see whether the client is still there. */
#define GLANCE_NS (100 * MILLISECOND_NS)

/* An upload unpacks to 64 MiB. An export and a password's hash each take that too, and a core. */
static const int AT_ONCE[COST_COUNT] = {
    [COST_NONE] = INT32_MAX, [COST_UPLOAD] = 4,  [COST_BATCH] = 2,
    [COST_EXPORT] = 1,       [COST_PREVIEW] = 1, [COST_PASSWORD] = 1};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static TAILQ_HEAD(, work_ticket) waiting = TAILQ_HEAD_INITIALIZER(waiting);
static TAILQ_HEAD(, work_ticket) running = TAILQ_HEAD_INITIALIZER(running);

static bool is_same_writer(const caller *a, const caller *b) {
    return (a->account_id != 0 && a->account_id == b->account_id) ||
           (a->key_id != 0 && a->key_id == b->key_id);
}

static bool has_room(const work_ticket *ticket) {
    int of_cost = 0;
    int of_writer = 0;
    const work_ticket *other = NULL;
    TAILQ_FOREACH(other, &running, link) {
        of_cost += other->cost == ticket->cost;
        of_writer += is_same_writer(&other->writer, &ticket->writer);
    }
    return of_cost < AT_ONCE[ticket->cost] &&
           of_writer < (ticket->writer.is_admin ? ADMIN_WRITES_AT_ONCE : WRITES_AT_ONCE);
}

/* First come, first served, but a ticket that has no room does not block those behind it. */
static void start_those_with_room(void) {
    for (work_ticket *ticket = TAILQ_FIRST(&waiting), *next = NULL; ticket != NULL; ticket = next) {
        next = TAILQ_NEXT(ticket, link);
        if (has_room(ticket)) {
            TAILQ_REMOVE(&waiting, ticket, link);
            TAILQ_INSERT_TAIL(&running, ticket, link);
            ticket->is_running = true;
            pthread_cond_broadcast(&changed);
        }
    }
}

static int count_waiting(work_cost cost) {
    int count = 0;
    const work_ticket *other = NULL;
    TAILQ_FOREACH(other, &waiting, link) {
        count += other->cost == cost;
    }
    return count;
}

static bool await_turn(work_ticket *ticket, http_request *req) {
    TAILQ_INSERT_TAIL(&waiting, ticket, link);
    start_those_with_room();
    while (!ticket->is_running && !request_is_abandoned(req)) {
        struct timespec until = clock_timespec(clock_now_ns() + GLANCE_NS);
        pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &until);
    }
    if (!ticket->is_running) {
        TAILQ_REMOVE(&waiting, ticket, link);
    }
    return ticket->is_running ||
           FAIL_AS(&req->why, CODE_BUSY, "the request was dropped while it waited for its turn");
}

bool work_queue_enter(work_ticket *ticket, http_request *req) {
    pthread_mutex_lock(&lock);
    bool entered =
        (ticket->cost != COST_PASSWORD || count_waiting(COST_PASSWORD) < MAX_WAITING_PASSWORDS ||
         REFUSE_FOR(req, CODE_BUSY, 5 * SECOND_NS, "too many are signing in at once")) &&
        await_turn(ticket, req);
    pthread_mutex_unlock(&lock);
    return entered;
}

void work_queue_leave(work_ticket *ticket) {
    pthread_mutex_lock(&lock);
    TAILQ_REMOVE(&running, ticket, link);
    start_those_with_room();
    pthread_mutex_unlock(&lock);
}
