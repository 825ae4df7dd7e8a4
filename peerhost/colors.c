/*
 * Nearly every robot makes a java.awt.Color. That class starts by having Toolkit load AWT, which it
 * has no use for without a display, and which costs 60 ms, as much as starting Java. So as the
 * class is loaded, that one call is pointed at a method that does nothing. Whatever does need AWT
 * still loads it.
 */
#include <jvmti.h>
#include <string.h>

#include "peerhost/setup.h"

#define COLOR "java/awt/Color"

/* Two CONSTANT_Utf8 entries of the class file, and their replacements: a tag, a length, a text. */
static const char TOOLKIT[] = "\1\0\20java/awt/Toolkit", THREAD[] = "\1\0\20java/lang/Thread";
static const char LOAD[] = "\1\0\15loadLibraries", PAUSE[] = "\1\0\12onSpinWait";

static void JNICALL on_class_file(jvmtiEnv *tools, JNIEnv *env, jclass redefined, jobject loader,
                                  const char *name, jobject domain, jint size,
                                  const unsigned char *file, jint *new_size,
                                  unsigned char **new_file) {
    (void)env, (void)redefined, (void)loader, (void)domain;
    const unsigned char *owner = memmem(file, size, TOOLKIT, sizeof TOOLKIT - 1);
    const unsigned char *method = memmem(file, size, LOAD, sizeof LOAD - 1);
    if (name == NULL || strcmp(name, COLOR) != 0 || owner == NULL || method < owner ||
        (*tools)->Allocate(tools, size, new_file) != 0) {
        return;
    }
    const unsigned char *rest = method + sizeof LOAD - 1;
    unsigned char *end = mempcpy(*new_file, file, method - file);
    end = mempcpy(end, PAUSE, sizeof PAUSE - 1);
    end = mempcpy(end, rest, file + size - rest);
    memcpy(*new_file + (owner - file), THREAD, sizeof THREAD - 1);
    *new_size = (jint)(end - *new_file);
}

/* It also asks whether there is a display, and finding out would start up Java's lambdas. */
static void settle_headless(JNIEnv *env) {
    jclass boolean = (*env)->FindClass(env, "java/lang/Boolean");
    jclass graphics = (*env)->FindClass(env, "java/awt/GraphicsEnvironment");
    jvm_check(env, "load AWT");
    jfieldID yes = (*env)->GetStaticFieldID(env, boolean, "TRUE", "Ljava/lang/Boolean;");
    jfieldID headless = (*env)->GetStaticFieldID(env, graphics, "headless", "Ljava/lang/Boolean;");
    if (headless != NULL) {
        (*env)->SetStaticObjectField(env, graphics, headless,
                                     (*env)->GetStaticObjectField(env, boolean, yes));
    }
    (*env)->ExceptionClear(env);
}

void colors_load(JNIEnv *env) {
    settle_headless(env);
    jvmtiEnv *tools = jvm_tools(env, &(jvmtiEventCallbacks){.ClassFileLoadHook = on_class_file});
    (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
    (*env)->FindClass(env, COLOR);
    (*tools)->DisposeEnvironment(tools);
    jvm_check(env, "load " COLOR);
}
