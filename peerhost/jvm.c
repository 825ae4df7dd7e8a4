/* Loads whichever JVM the machine has, and starts it with the options that robots run under. */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>

#include "base/memory.h"
#include "peerhost/handoff.h"
#include "peerhost/setup.h"

typedef jint (*create_vm_function)(JavaVM **vm, void **env, void *arguments);

/*
 * To compare options, play the same seeded match under each at once, on one core, and compare CPU
 * times. The machine's drift then falls on all alike, and equal options agree within a percent or
 * two. Tune on some pairings and check on others. Biased locking, huge pages, other heap sizes and
 * other thresholds for the quick compiler gain nothing beyond that noise.
 */
static char *const FIXED_OPTIONS[] = {
    /*
     * Few threads and small reservations, the same on every machine. The parallel collector would
     * save the heaviest robots about 3% at best.
     */
    "-XX:+UseSerialGC",
    "-XX:ActiveProcessorCount=2",
    "-XX:-UseContainerSupport",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:ReservedCodeCacheSize=64m",
    "-XX:CompressedClassSpaceSize=32m",
    "-XX:MaxMetaspaceSize=96m",
    "-Xms24m",
    "-Xrs",
    /* A robot that has run out of memory cannot be trusted to carry on, nor can its peer. */
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-CreateCoredumpOnCrash",
    /* Authors need the trace of the thousandth exception too. */
    "-XX:-OmitStackTraceInFastThrow",
    /* Or the compiler would copy the whole peer into every robot method that takes a turn. */
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=dontinline,tankard.peer.Turns::*",
    "-XX:CompileCommand=dontinline,tankard.peer.EventQueue::*",
    "-XX:CompileCommand=dontinline,tankard.peer.EventReader::*",
    /*
     * A host plays one match, which is too short to repay optimising what runs once a turn, such
     * as the peer. Optimising late, together with pinning to a core, saves a fifth of the CPU time
     * of random pairings. The optimiser must stay, and must speculate on untaken branches: without
     * either, pattern matchers take half as long again.
     */
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:CompilerDirectivesFile=host/compiler.json",
    "-XX:Tier4InvocationThreshold=30000",
    "-XX:Tier4MinInvocationThreshold=3600",
    "-XX:Tier4CompileThreshold=1000000",
    "-XX:Tier4BackEdgeThreshold=2000000",
    /*
     * Less inlining saves about 5%. Less still would save random pairings 9%, but slow Diamond by a
     * sixth. Loops keep every optimisation: simpler ones would save 2%, but cost a robot near its
     * budget up to a fifth, and make it skip turns.
     */
    "-XX:FreqInlineSize=120",
    "-XX:InlineSmallCode=1000",
    "-XX:MaxInlineLevel=9",
    /*
     * Most code never gets past the quick compiler, so it should gather little for the slow one.
     * With the high threshold for loops and no conditional moves, this saves 4 to 5%.
     */
    "-XX:TypeProfileLevel=0",
    "-XX:-C1ProfileCheckcasts",
    "-XX:-C1ProfileInlinedCalls",
    /* Chosen while a robot has little data, conditional moves can halve the speed of its search. */
    "-XX:ConditionalMoveLimit=0",
    /* What a robot keeps for a few turns, it mostly keeps for the match. */
    "-XX:MaxTenuringThreshold=2",
    /* Left where they were made, the JDK's archived classes are shared by all hosts. */
    "-XX:ArchiveRelocationMode=0",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    /* Naming a launcher stops HotSpot from looking for the first thread's stack in /proc. */
    "-Dsun.java.launcher=tankard",
};

/* Keeps a robot from choosing an exit status, and so from passing its exit off as our failure. */
static void JNICALL on_exit_request(jint status) {
    fprintf(stderr, "it asked to exit with status %d\n", (int)status);
    _exit(HOST_EXIT_BY_ROBOT);
}

static create_vm_function load_jvm(const char *java_home) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/server/libjvm.so", java_home);
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    void *create = library == NULL ? NULL : dlsym(library, "JNI_CreateJavaVM");
    if (create == NULL) {
        fprintf(stderr, "%s\n", dlerror());
        errno = 0;
        setup_fail("load Java");
    }
    return (create_vm_function)create;
}

/* Java announces its directives, which would stand before the cause of any later failure. */
static void forget_output(void) {
    static const char NOTHING[1024];
    fflush(stdout);
    if (pwrite(STDOUT_FILENO, NOTHING, sizeof NOTHING, 0) > 0) {
        lseek(STDOUT_FILENO, 0, SEEK_SET);
    }
}

JNIEnv *jvm_start(const jvm_arguments *given) {
    char heap_option[32];
    char boot_path_option[PATH_MAX];
    char class_path_option[PATH_MAX];
    snprintf(heap_option, sizeof heap_option, "-Xmx%ldm", given->heap_mb);
    /*
     * Having the peer and the API on the boot path saves 35 ms a host. A class-data archive would
     * save 45 ms, but needs files that outlast a host.
     */
    snprintf(boot_path_option, PATH_MAX, "-Xbootclasspath/a:%s", given->boot_path);
    snprintf(class_path_option, PATH_MAX, "-Djava.class.path=%s", given->class_path);

    enum { OWN_OPTIONS = 4 };
    JavaVMOption options[OWN_OPTIONS + COUNT_OF(FIXED_OPTIONS)] = {
        {.optionString = heap_option},
        {.optionString = boot_path_option},
        {.optionString = class_path_option},
        {.optionString = "exit", .extraInfo = (void *)on_exit_request},
    };
    for (size_t i = 0; i < COUNT_OF(FIXED_OPTIONS); i++) {
        options[OWN_OPTIONS + i].optionString = FIXED_OPTIONS[i];
    }
    JavaVMInitArgs arguments = {
        .version = JNI_VERSION_10, .nOptions = COUNT_OF(options), .options = options};
    JavaVM *vm = NULL;
    void *env = NULL;
    if (load_jvm(given->java_home)(&vm, &env, &arguments) != JNI_OK) {
        errno = 0;
        setup_fail("start Java");
    }
    forget_output();
    return env;
}

jvmtiEnv *jvm_tools(JNIEnv *env, const jvmtiEventCallbacks *calls) {
    JavaVM *vm = NULL;
    jvmtiEnv *tools = NULL;
    if ((*env)->GetJavaVM(env, &vm) != JNI_OK ||
        (*vm)->GetEnv(vm, (void **)&tools, JVMTI_VERSION_1_2) != JNI_OK ||
        (*tools)->SetEventCallbacks(tools, calls, sizeof *calls) != 0) {
        errno = 0;
        setup_fail("reach Java's tool interface");
    }
    return tools;
}

void jvm_check(JNIEnv *env, const char *attempt) {
    if ((*env)->ExceptionCheck(env)) {
        (*env)->ExceptionDescribe(env);
        errno = 0;
        setup_fail(attempt);
    }
}
