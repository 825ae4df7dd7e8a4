#include "sandbox/command.h"

#include <glob.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "peerhost/warden.h"

#define GUEST_PROGRAM "/host/peerhost"

typedef LIST(char *) word_list;

#define ADD_WORDS(list, ...) add_words(list, (const char *const[]){__VA_ARGS__, NULL})

static void add_words(word_list *list, const char *const *words) {
    for (; *words != NULL; words++) {
        LIST_ADD(list, text_copy(*words));
    }
}

/* `binding` is how bubblewrap is to mount it. */
static void show(word_list *command, sandbox_level level, const char *binding, const char *path) {
    if (level == SANDBOX_LANDLOCK) {
        ADD_WORDS(command, "--read", path);
    } else {
        ADD_WORDS(command, binding, path, path);
    }
}

/* All of the machine that a guest can read, at either level. */
static void show_system_files(word_list *command, const sandbox_plan *plan) {
    static const char *const LIBRARIES[] = {"/usr/lib", "/usr/lib64", "/lib", "/lib64"};
    static const char *const DEVICES[] = {"/dev/null", "/dev/random", "/dev/urandom"};
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        show(command, plan->level, "--ro-bind-try", LIBRARIES[i]);
    }
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++) {
        show(command, plan->level, "--dev-bind", DEVICES[i]);
    }
    show(command, plan->level, "--ro-bind", plan->java_home);

    /* Distributions move Java's settings here, and leave links behind. */
    glob_t settings = {0};
    glob("/etc/java*", GLOB_ONLYDIR, NULL, &settings);
    for (size_t i = 0; i < settings.gl_pathc; i++) {
        show(command, plan->level, "--ro-bind", settings.gl_pathv[i]);
    }
    globfree(&settings);
    for (const char *const *path = plan->shown_paths; path != NULL && *path != NULL; path++) {
        show(command, plan->level, "--ro-bind", *path);
    }
}

/* Takes over `path`. */
static void add_file(word_list *command, size_t fd, char *path) {
    ADD_WORDS(command, "--perms", "0555", "--file");
    LIST_ADD(command, text_format("%zu", fd));
    LIST_ADD(command, path);
}

static void add_bubblewrap(word_list *command, const char *bubblewrap, const sandbox_plan *plan) {
    ADD_WORDS(command, "--bubblewrap", bubblewrap, "--info-fd");
    LIST_ADD(command, text_format("%d", WARDEN_INFO_FD));
    ADD_WORDS(command, "--unshare-all", "--unshare-user", "--disable-userns", "--as-pid-1",
              "--die-with-parent", "--hostname", "tankard");
    /* The guest mounts its data folder with this, then drops it. */
    ADD_WORDS(command, "--cap-drop", "ALL", "--cap-add", "CAP_SYS_ADMIN");
    show_system_files(command, plan);
    for (const char *const *pair = plan->environment; pair != NULL && *pair != NULL; pair += 2) {
        ADD_WORDS(command, "--setenv", pair[0], pair[1]);
    }
    add_file(command, WARDEN_PROGRAM_FD, text_copy(GUEST_PROGRAM));
    for (size_t i = 0; i < plan->file_count; i++) {
        add_file(command, WARDEN_FIRST_FILE_FD + i, text_format("/%s", plan->files[i].path));
    }
    ADD_WORDS(command, "--dir", "/data", "--remount-ro", "/", "--chdir", "/", "--", GUEST_PROGRAM);
}

const char *sandbox_scratch_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}

static void add_landlock(word_list *command, const sandbox_plan *plan) {
    ADD_WORDS(command, "--landlock", sandbox_scratch_folder());
    show_system_files(command, plan);
    for (size_t i = 0; i < plan->file_count; i++) {
        ADD_WORDS(command, "--file", plan->files[i].path);
    }
    ADD_WORDS(command, "--");
}

char **sandbox_command_make(const sandbox_plan *plan, failure *why) {
    char *bubblewrap = plan->level == SANDBOX_LANDLOCK ? NULL : file_find_program("bwrap");
    if (plan->level != SANDBOX_LANDLOCK && bubblewrap == NULL) {
        failure_set_code(why, CODE_NO_SANDBOX, "there is no bwrap on PATH");
        return NULL;
    }
    word_list command = {0};
    ADD_WORDS(&command, "peerhost");
    if (bubblewrap == NULL) {
        add_landlock(&command, plan);
    } else {
        add_bubblewrap(&command, bubblewrap, plan);
    }
    free(bubblewrap);
    add_words(&command, plan->arguments);
    LIST_ADD(&command, NULL);
    return command.items;
}

void sandbox_command_free(char **command) {
    for (char **word = command; *word != NULL; word++) {
        free(*word);
    }
    free(command);
}
