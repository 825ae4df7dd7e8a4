/* The steps that turn a fresh process into a host. Each ends it on failure. */
#pragma once

#include <jni.h>
#include <jvmti.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>

#include "peerhost/scratch.h"
#include "peerhost/syscall_quota.h"

enum {
    MAX_THREADS = 48, /* the JVM has about 15 of its own */
    MAX_DATA_ENTRIES = 4096,
};

/* Prints what failed, with errno's text, where the server will look for it. */
_Noreturn void setup_fail(const char *attempt);
_Noreturn void setup_fail_with(int status, const char *attempt);

/* Forks a child that leads a process group, and dies if we do. */
pid_t warden_fork(void);

/* Returns the exit status, once the child's whole group is gone. `allowed` may be NULL. */
int warden_guard(pid_t child, syscall_quota *allowed);

_Noreturn void warden_run_bubblewrap(char **command);

/* Becomes a warden, and returns only in its guest, with the arguments that follow the "--". */
char **landlock_enter(char **arguments);

/* Inside bubblewrap: mounts the data folder, and caps threads. */
void confine_in_namespaces(void);

/* Caps memory and descriptors, and gives up every capability. */
void confine_resources(long heap_mb);

/* For good: the hard limit too. */
void confine_limit(int resource, rlim_t limit);

/* From here on no thread can start a program, open a socket or change its own confinement. */
void confine_system_calls(void);

/* The same for a native bot, which may replace itself with a program and make connections. */
void confine_native_system_calls(void);

/* Becomes a hosted native bot. The arguments are its folder, and then its command. */
_Noreturn void launch_native(char **arguments);

typedef struct {
    const char *java_home, *boot_path, *class_path;
    long heap_mb;
} jvm_arguments;

/* Starts Java on the calling thread. */
JNIEnv *jvm_start(const jvm_arguments *given);

/* A new JVMTI environment with these callbacks, none of them enabled yet. */
jvmtiEnv *jvm_tools(JNIEnv *env, const jvmtiEventCallbacks *calls);

/* Loads java.awt.Color, cheaply. */
void colors_load(JNIEnv *env);

/* Ends the process if a Java exception is pending. */
void jvm_check(JNIEnv *env, const char *attempt);

/* From here on each new Java thread counts as the robot's. */
void meter_install(JNIEnv *env);

/* As a request comes, and as it is answered. The second returns the CPU time to charge. */
void meter_begin_turn(void);
int64_t meter_end_turn_ns(void);

/* The robot's threads other than the caller. The list is of global references, for it to delete. */
bool meter_has_helpers(void);
int meter_list_helpers(JNIEnv *env, jthread helpers[MAX_THREADS]);

/* The second does nothing if none is paused. */
void pause_helpers(JNIEnv *env);
void resume_helpers(JNIEnv *env);

/* Maps the hand-off and gives tankard.peer.Native its methods. */
void natives_install(JNIEnv *env);
