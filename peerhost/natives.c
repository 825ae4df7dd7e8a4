/* The methods of tankard.peer.Native. Java sees copies of messages, never the shared memory. */
#include <sys/mman.h>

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

static void wait_for_next_request(void) {
    if (shared->placement.yields) {
        handoff_yield(&shared->requests, current_request);
    }
    while (atomic_load(&shared->requests) == current_request) {
        atomic_store(&shared->host_sleeps, true);
        handoff_sleep(&shared->requests, current_request, NULL);
        atomic_store(&shared->host_sleeps, false);
    }
    current_request++;
}

static jbyteArray JNICALL await_request(JNIEnv *env, jclass native, jdoubleArray numbers) {
    (void)native;
    wait_for_next_request();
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

static void JNICALL limit_file_size(JNIEnv *env, jclass native) {
    (void)env;
    (void)native;
    rations_limit_file_size();
}

void natives_install(JNIEnv *env) {
    static const JNINativeMethod METHODS[] = {
        {"reply", "([DI[BI)V", (void *)reply},
        {"awaitRequest", "([D)[B", (void *)await_request},
        {"print", "([BII)V", (void *)print},
        {"mathRandom", "()Ljava/util/Random;", (void *)math_random},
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
