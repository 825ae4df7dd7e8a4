/*
 * Counts the CPU time of a robot's turn. Its helpers are the Java threads started after
 * meter_install(), which leaves out the JVM's own. As under classic's wall clock, they run free
 * beside the robot's thread, but a turn in which that thread waits pays for them too. The server
 * bounds them over the match: see server/play/cpu_account.h.
 */
#include <errno.h>
#include <jvmti.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "peerhost/setup.h"

typedef struct thread_meter {
    jthread thread; /* NULL for one that is not listed */
    clockid_t clock;
    int64_t billed_ns;
    int64_t turn_began_ns; /* by the wall clock */
    int unread_turns;
    long waits; /* as its turn began, or -1 if it had no helpers then */
    LIST_ENTRY(thread_meter) link;
} thread_meter;

static _Thread_local thread_meter own = {.clock = CLOCK_THREAD_CPUTIME_ID, .waits = -1};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, thread_meter) running;
static int64_t ended_ns; /* not yet billed, of threads that are gone */

static int64_t bill(thread_meter *meter) {
    int64_t before_ns = meter->billed_ns;
    meter->billed_ns = clock_read_ns(meter->clock);
    return meter->billed_ns - before_ns;
}

static void JNICALL on_thread_start(jvmtiEnv *tools, JNIEnv *env, jthread thread) {
    (void)tools;
    own.thread = (*env)->NewGlobalRef(env, thread);
    pthread_getcpuclockid(pthread_self(), &own.clock);
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&running, &own, link);
    pthread_mutex_unlock(&lock);
}

static void JNICALL on_thread_end(jvmtiEnv *tools, JNIEnv *env, jthread thread) {
    (void)tools, (void)thread;
    if (own.thread != NULL) {
        pthread_mutex_lock(&lock);
        ended_ns += bill(&own);
        LIST_REMOVE(&own, link);
        pthread_mutex_unlock(&lock);
        (*env)->DeleteGlobalRef(env, own.thread);
    }
}

void meter_install(JNIEnv *env) {
    jvmtiEventCallbacks calls = {.ThreadStart = on_thread_start, .ThreadEnd = on_thread_end};
    jvmtiEnv *tools = jvm_tools(env, &calls);
    if ((*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE, JVMTI_EVENT_THREAD_END, NULL) !=
            0 ||
        (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE, JVMTI_EVENT_THREAD_START, NULL) !=
            0) {
        errno = 0;
        setup_fail("watch Java's threads");
    }
}

static int64_t bill_helpers(void) {
    pthread_mutex_lock(&lock);
    int64_t spent_ns = ended_ns;
    ended_ns = 0;
    for (thread_meter *meter = LIST_FIRST(&running); meter != NULL;
         meter = LIST_NEXT(meter, link)) {
        spent_ns += meter == &own ? 0 : bill(meter);
    }
    pthread_mutex_unlock(&lock);
    return spent_ns;
}

bool meter_has_helpers(void) {
    pthread_mutex_lock(&lock);
    thread_meter *first = LIST_FIRST(&running);
    bool found = first != NULL && (first != &own || LIST_NEXT(first, link) != NULL);
    pthread_mutex_unlock(&lock);
    return found;
}

int meter_list_helpers(JNIEnv *env, jthread helpers[MAX_THREADS]) {
    int count = 0;
    pthread_mutex_lock(&lock);
    for (thread_meter *meter = LIST_FIRST(&running); meter != NULL && count < MAX_THREADS;
         meter = LIST_NEXT(meter, link)) {
        if (meter != &own) {
            helpers[count++] = (*env)->NewGlobalRef(env, meter->thread);
        }
    }
    pthread_mutex_unlock(&lock);
    return count;
}

/* Being put aside by a busy machine is not among them. */
static long count_waits(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

/*
 * Reading a thread's clock is a system call, and as dear as a light robot's whole turn. So a short
 * turn is billed by the wall clock. The hand-offs around a few of those, some microseconds each,
 * go on the bill of the next turn that is read.
 */
static int64_t bill_own_turn(void) {
    enum { SHORT_TURN_NS = 100000, MOST_UNREAD_TURNS = 8 };
    int64_t wall_ns = clock_now_ns() - own.turn_began_ns;
    if (wall_ns < SHORT_TURN_NS && ++own.unread_turns <= MOST_UNREAD_TURNS) {
        own.billed_ns += wall_ns;
        return wall_ns;
    }
    own.unread_turns = 0;
    int64_t spent_ns = bill(&own);
    return spent_ns < 0 ? 0 : spent_ns < wall_ns ? spent_ns : wall_ns;
}

void meter_begin_turn(void) {
    own.turn_began_ns = clock_now_ns();
    bill_helpers();
    own.waits = meter_has_helpers() ? count_waits() : -1;
}

int64_t meter_end_turn_ns(void) {
    int64_t helpers_ns = bill_helpers();
    return bill_own_turn() + (helpers_ns > 0 && count_waits() != own.waits ? helpers_ns : 0);
}
