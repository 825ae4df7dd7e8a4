/*
 * Pauses a robot's helper threads while its host waits long for the next request. The server
 * charges for all their CPU time, so without this a slow opponent would run up the robot's bill.
 */
#include "peerhost/setup.h"

static jvmtiEnv *tools;
static jthread paused[MAX_THREADS];
static int paused_count;

/* A failure only leaves a thread running, as when it has just ended. */
void pause_helpers(JNIEnv *env) {
    if (tools == NULL) {
        tools = jvm_tools(env, &(jvmtiEventCallbacks){0});
        (*tools)->AddCapabilities(tools, &(jvmtiCapabilities){.can_suspend = 1});
    }
    paused_count = meter_list_helpers(env, paused);
    for (int i = 0; i < paused_count; i++) {
        (*tools)->SuspendThread(tools, paused[i]);
    }
}

void resume_helpers(JNIEnv *env) {
    for (int i = 0; i < paused_count; i++) {
        (*tools)->ResumeThread(tools, paused[i]);
        (*env)->DeleteGlobalRef(env, paused[i]);
    }
    paused_count = 0;
}
