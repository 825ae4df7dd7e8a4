/* The steps that turn a fresh process in bubblewrap into a host. Each ends it on failure. */
#pragma once

#include <jni.h>

/* Prints what failed, with errno's text, where the server will look for it. */
_Noreturn void setup_fail(const char *attempt);

/* Mounts the data folder, caps memory and threads, and gives up every capability. */
void confine_resources(long heap_mb);

/* From here on no thread can start a program, open a socket or change its own confinement. */
void confine_system_calls(void);

/* The same for a native bot, which may replace itself with a program and make connections. */
void confine_native_system_calls(void);

/* Becomes a hosted native bot. The arguments are its folder, and then its command. */
_Noreturn void launch_native(char **arguments);

/* Starts Java on the calling thread. */
JNIEnv *jvm_start(const char *java_home, const char *class_path, long heap_mb);

/* Ends the process if a Java exception is pending. */
void jvm_check(JNIEnv *env, const char *attempt);

/* Maps the hand-off and gives tankard.peer.Native its methods. */
void natives_install(JNIEnv *env);
