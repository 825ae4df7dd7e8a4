#include "peerhost/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "peerhost/setup.h"
#include "peerhost/warden.h"

#define PREFIX "tankard-host-"

/* A new folder is unlocked for a moment, so only older ones can be taken for abandoned. */
enum { YOUNG_S = 60 };

static char own_name[] = PREFIX "XXXXXX";
static pid_t owner;

static FTS *open_tree(const char *path) {
    return fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_XDEV, NULL);
}

static void remove_tree(const char *path) {
    FTS *tree = open_tree(path);
    for (FTSENT *entry = NULL; tree != NULL && (entry = fts_read(tree)) != NULL;) {
        if (entry->fts_info != FTS_D) {
            unlinkat(AT_FDCWD, entry->fts_accpath, entry->fts_info == FTS_DP ? AT_REMOVEDIR : 0);
        }
    }
    if (tree != NULL) {
        fts_close(tree);
    }
}

/* -1 if another process has it. */
static int lock_folder(const char *name) {
    int fd = open(name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

static void remove_if_abandoned(const char *name) {
    struct stat folder;
    if (lstat(name, &folder) != 0 || folder.st_uid != geteuid() ||
        time(NULL) - folder.st_mtime < YOUNG_S) {
        return;
    }
    int fd = lock_folder(name);
    if (fd >= 0) {
        remove_tree(name);
        close(fd);
    }
}

/* They are left by a power cut, or when a warden is itself killed. */
static void clear_abandoned_folders(void) {
    DIR *parent = opendir(".");
    for (struct dirent *entry = NULL; parent != NULL && (entry = readdir(parent)) != NULL;) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) == 0 &&
            strlen(entry->d_name) == strlen(own_name)) {
            remove_if_abandoned(entry->d_name);
        }
    }
    if (parent != NULL) {
        closedir(parent);
    }
}

void scratch_enter(const char *parent) {
    static const char ATTEMPT[] = "make a robot's folder in TMPDIR, or else /tmp";
    umask(077);
    if (chdir(parent) != 0) {
        setup_fail_with(WARDEN_EXIT_NO_SCRATCH_FOLDER, ATTEMPT);
    }
    clear_abandoned_folders();
    if (!scratch_has_room(".") || mkdtemp(own_name) == NULL || chdir(own_name) != 0) {
        setup_fail_with(WARDEN_EXIT_NO_SCRATCH_FOLDER, ATTEMPT);
    }
    owner = getpid();
    if (lock_folder(".") < 0 || mkdir("host", 0700) != 0 || mkdir("data", 0700) != 0) {
        setup_fail_with(WARDEN_EXIT_NO_SCRATCH_FOLDER, ATTEMPT);
    }
}

void scratch_remove(void) {
    if (owner == getpid() && chdir("..") == 0) {
        remove_tree(own_name);
    }
}

bool scratch_measure(scratch_usage *usage) {
    *usage = (scratch_usage){0};
    FTS *tree = open_tree("data");
    if (tree == NULL) {
        return false;
    }
    for (FTSENT *entry = NULL; (entry = fts_read(tree)) != NULL;) {
        usage->entries += entry->fts_info != FTS_DP;
        if (entry->fts_info == FTS_F) {
            usage->bytes += (entry->fts_statp->st_size + 4095) / 4096 * 4096;
        }
    }
    bool is_whole = errno == 0;
    fts_close(tree);
    return is_whole;
}
