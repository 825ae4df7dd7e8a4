/* The methods of tankard.peer.Native. Java sees copies of messages, never the shared memory. */
#include <sys/mman.h>

#include "base/clock.h"
#include "base/memory.h"
#include "peerhost/handoff.h"
#include "peerhost/placement.h"
#include "peerhost/setup.h"

static handoff *shared;
static uint32_t current_request = 1;
static cpu_set_t all_cores;

static void JNICALL reply(JNIEnv *env, jclass native, jdoubleArray numbers, jint number_count,
                          jbyteArray bytes, jint byte_count) {
    (void)native;
    if (number_count > HANDOFF_MAX_NUMBERS || byte_count > HANDOFF_MAX_REPLY_BYTES) {
        /* The peer keeps within the limits, so the robot has reached in. Let the server see it. */
        number_count = byte_count = 0;
    }
    (*env)->GetDoubleArrayRegion(env, numbers, 0, number_count, shared->reply.numbers);
    if (byte_count > 0 && !(*env)->ExceptionCheck(env)) {
        (*env)->GetByteArrayRegion(env, bytes, 0, byte_count, (jbyte *)shared->reply_bytes);
    }
    shared->reply.number_count = (uint32_t)number_count;
    shared->reply.byte_count = (uint32_t)byte_count;
    shared->spent_ns = meter_end_turn_ns();
    atomic_store(&shared->replies, current_request);
    if (atomic_load(&shared->server_sleeps)) {
        handoff_wake(&shared->replies);
    }
}

/* Only the threads that take requests move. Java's compilers go wherever there is room. */
static void follow_the_match(void) {
    enum { INHERITED = INT16_MIN };
    static _Thread_local int core = INHERITED;
    int wanted = shared->placement.core;
    if (wanted != core) {
        core = wanted;
        placement_move(wanted, &all_cores);
    }
}

static bool has_next_request(void) {
    return atomic_load(&shared->requests) != current_request;
}

static void sleep_until_request(const struct timespec *timeout) {
    atomic_store(&shared->host_sleeps, true);
    handoff_sleep(&shared->requests, current_request, timeout);
    atomic_store(&shared->host_sleeps, false);
}

static void wait_for_next_request(JNIEnv *env) {
    static const struct timespec HELPERS_RUN_ON = {.tv_nsec = MILLISECOND_NS};
    if (shared->placement.yields) {
        handoff_yield(&shared->requests, current_request);
    }
    if (!has_next_request() && meter_has_helpers()) {
        sleep_until_request(&HELPERS_RUN_ON);
        if (!has_next_request()) {
            pause_helpers(env);
        }
    }
    while (!has_next_request()) {
        sleep_until_request(NULL);
    }
    resume_helpers(env);
    current_request++;
}

static jbyteArray JNICALL await_request(JNIEnv *env, jclass native, jdoubleArray numbers) {
    (void)native;
    wait_for_next_request(env);
    follow_the_match();
    meter_begin_turn();

    const handoff_message *request = &shared->request;
    (*env)->SetDoubleArrayRegion(env, numbers, 0, (jsize)request->number_count, request->numbers);
    jsize size = (jsize)request->byte_count;
    if (size == 0 || (*env)->ExceptionCheck(env)) {
        return NULL;
    }
    jbyteArray bytes = (*env)->NewByteArray(env, size);
    if (bytes != NULL) {
        (*env)->SetByteArrayRegion(env, bytes, 0, size, (const jbyte *)shared->request_bytes);
    }
    return bytes;
}

/* Goes straight to shared memory, so that a robot's last words outlive its JVM. */
static void JNICALL print(JNIEnv *env, jclass native, jbyteArray text, jint offset, jint length) {
    (void)native;
    while (length > 0) {
        uint32_t at = atomic_load(&shared->console_written) % HANDOFF_CONSOLE_BYTES;
        jint room = (jint)(HANDOFF_CONSOLE_BYTES - at);
        jint part = length < room ? length : room;
        (*env)->GetByteArrayRegion(env, text, offset, part, (jbyte *)shared->console + at);
        if ((*env)->ExceptionCheck(env)) {
            return;
        }
        atomic_fetch_add(&shared->console_written, (uint32_t)part);
        offset += part;
        length -= part;
    }
}

/* JNI may read this private field; reflection would need java.lang opened to robots as well. */
static jobject JNICALL math_random(JNIEnv *env, jclass native) {
    (void)native;
    jclass holder = (*env)->FindClass(env, "java/lang/Math$RandomNumberGeneratorHolder");
    jvm_check(env, "find Math.random's generator");
    jfieldID field =
        (*env)->GetStaticFieldID(env, holder, "randomNumberGenerator", "Ljava/util/Random;");
    jvm_check(env, "find Math.random's generator");
    return (*env)->GetStaticObjectField(env, holder, field);
}

static jboolean JNICALL must_stop(JNIEnv *env, jclass native) {
    (void)env, (void)native;
    return shared->given_up == atomic_load(&shared->requests);
}

/* Thread.stop() is gone from newer Javas, but a debugger's way of doing it is not. */
static void JNICALL throw_in_thread(JNIEnv *env, jclass native, jthread thread, jthrowable error) {
    (void)native;
    jvmtiEnv *tools = jvm_tools(env, &(jvmtiEventCallbacks){0});
    (*tools)->AddCapabilities(tools, &(jvmtiCapabilities){.can_signal_thread = 1});
    (*tools)->StopThread(tools, thread, error); /* a failure shows as a thread that lives on */
    (*tools)->DisposeEnvironment(tools);
}

static jlong JNICALL thread_cpu_nanos(JNIEnv *env, jclass native) {
    (void)env, (void)native;
    return clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
}

static void JNICALL limit_file_size(JNIEnv *env, jclass native) {
    (void)env;
    (void)native;
    syscall_quota_limit_file_size();
}

void natives_install(JNIEnv *env) {
    static const JNINativeMethod METHODS[] = {
        {"reply", "([DI[BI)V", (void *)reply},
        {"awaitRequest", "([D)[B", (void *)await_request},
        {"print", "([BII)V", (void *)print},
        {"mathRandom", "()Ljava/util/Random;", (void *)math_random},
        {"mustStop", "()Z", (void *)must_stop},
        {"throwInThread", "(Ljava/lang/Thread;Ljava/lang/Throwable;)V", (void *)throw_in_thread},
        {"threadCpuNanos", "()J", (void *)thread_cpu_nanos},
        {"limitFileSize", "()V", (void *)limit_file_size},
    };
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, HANDOFF_FD, 0);
    if (shared == MAP_FAILED) {
        setup_fail("map the hand-off");
    }
    close(HANDOFF_FD);
    sched_getaffinity(0, sizeof all_cores, &all_cores);

    jclass native = (*env)->FindClass(env, "tankard/peer/Native");
    jvm_check(env, "load the Java peer");
    (*env)->RegisterNatives(env, native, METHODS, COUNT_OF(METHODS));
    jvm_check(env, "register native methods");
}
