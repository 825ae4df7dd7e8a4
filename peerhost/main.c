/*
 * The peer host: one process that runs one classic robot for one match.
 *
 * The server starts this program as a warden (see warden.h), which has bubblewrap start it again,
 * or forks it under Landlock. That guest, with the hand-off on a known descriptor, tightens the
 * sandbox, starts a JVM, tightens it further, and only then lets the Java peer take requests. It is
 * ended with SIGKILL. Its working directory holds `host`, with its jars, and `data`.
 *
 * A guest's arguments are one of:
 *   JAVA_HOME BOOT_PATH CLASS_PATH HEAP_MB
 *   --native HEAP_MB FOLDER COMMAND...     to become a native bot instead
 *   --probe                                only to show that the sandbox can be built
 */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#include "peerhost/handoff.h"
#include "peerhost/scratch.h"
#include "peerhost/setup.h"

void setup_fail_with(int status, const char *attempt) {
    fprintf(stderr, "cannot %s%s%s\n", attempt, errno ? ": " : "", errno ? strerror(errno) : "");
    scratch_remove();
    _exit(status);
}

void setup_fail(const char *attempt) {
    setup_fail_with(HOST_EXIT_SETUP_FAILED, attempt);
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
    JNIEnv *env = jvm_start(context);
    natives_install(env);
    call_host(env, "prepare");
    colors_load(env);
    meter_install(env);
    confine_system_calls();
    call_host(env, "serve");
    return NULL;
}

static int run_robot_host(char **words) {
    jvm_arguments arguments = {words[0], words[1], words[2], strtol(words[3], NULL, 10)};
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

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("peerhost is for tankard to start\n", stderr);
        return HOST_EXIT_SETUP_FAILED;
    }
    prctl(PR_SET_NAME, "peerhost"); /* or ps would show the number of a descriptor */
    char **words = argv + 1;
    if (strcmp(words[0], "--bubblewrap") == 0) {
        warden_run_bubblewrap(words + 1);
    }
    if (strcmp(words[0], "--landlock") == 0) {
        words = landlock_enter(words + 1);
    } else {
        confine_in_namespaces();
    }
    if (strcmp(words[0], "--native") == 0) {
        confine_resources(strtol(words[1], NULL, 10));
        launch_native(words + 2);
    }
    return strcmp(words[0], "--probe") == 0 ? EXIT_SUCCESS : run_robot_host(words);
}
