/*
 * The peer host: one process that runs one classic robot for one match.
 *
 * The server starts it inside bubblewrap, with the hand-off on a known descriptor. It tightens the
 * sandbox, starts a JVM, tightens it further, and only then lets the Java peer take requests. The
 * server ends it with SIGKILL.
 *
 * As `peerhost --native HEAP_MB FOLDER COMMAND...` it prepares the sandbox for a native bot
 * instead.
 */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "peerhost/handoff.h"
#include "peerhost/setup.h"

typedef struct {
    const char *java_home;
    const char *class_path;
    long heap_mb;
} host_arguments;

void setup_fail(const char *attempt) {
    fprintf(stderr, "cannot %s%s%s\n", attempt, errno ? ": " : "", errno ? strerror(errno) : "");
    _exit(HOST_EXIT_SETUP_FAILED);
}

static void call_host(JNIEnv *env, const char *method_name) {
    jclass host = (*env)->FindClass(env, "tankard/peer/Host");
    jvm_check(env, "load the Java peer");
    jmethodID method = (*env)->GetStaticMethodID(env, host, method_name, "()V");
    jvm_check(env, "find the Java peer's entry");
    (*env)->CallStaticVoidMethod(env, host, method);
    jvm_check(env, "run the Java peer");
}

static void *run_java(void *context) {
    const host_arguments *arguments = context;
    JNIEnv *env = jvm_start(arguments->java_home, arguments->class_path, arguments->heap_mb);
    natives_install(env);
    call_host(env, "prepare");
    confine_system_calls();
    call_host(env, "serve");
    return NULL;
}

int main(int argc, char **argv) {
    if (argc > 4 && strcmp(argv[1], "--native") == 0) {
        confine_resources(strtol(argv[2], NULL, 10));
        launch_native(argv + 3);
    }
    if (argc != 4) {
        fputs("usage: peerhost JAVA_HOME CLASS_PATH HEAP_MB (tankard starts this)\n", stderr);
        return HOST_EXIT_SETUP_FAILED;
    }
    host_arguments arguments = {argv[1], argv[2], strtol(argv[3], NULL, 10)};
    confine_resources(arguments.heap_mb);

    /* HotSpot cannot guard the stack of a process's first thread. */
    pthread_t thread;
    errno = pthread_create(&thread, NULL, run_java, &arguments);
    if (errno != 0) {
        setup_fail("start a thread");
    }
    pthread_join(thread, NULL);
    return EXIT_SUCCESS;
}
