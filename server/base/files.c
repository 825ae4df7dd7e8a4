#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static bool unreadable(const char *path, failure *why) {
    failure_kind kind = errno == ENOENT ? FAILURE_NOT_FOUND : FAILURE_INVALID;
    failure_set_errno(why, "cannot read %s", path);
    why->kind = kind;
    return false;
}

static bool read_to_end(int fd, const char *path, size_t size_limit, buffer *out, failure *why) {
    for (size_t total = 0; total <= size_limit;) {
        uint8_t block[16384];
        ssize_t got = read(fd, block, sizeof block);
        if (got == 0) {
            return true;
        }
        if (got > 0) {
            buffer_append(out, block, (size_t)got);
            total += (size_t)got;
        } else if (errno != EINTR) {
            return unreadable(path, why);
        }
    }
    return FAIL(why, FAILURE_TOO_LARGE, "%s is larger than the limit of %zu bytes", path,
                size_limit);
}

bool file_read(const char *path, size_t size_limit, buffer *out, failure *why) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return unreadable(path, why);
    }
    bool done = read_to_end(fd, path, size_limit, out, why);
    close(fd);
    return done;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_write_all(int fd, bytes content) {
    for (size_t at = 0; at < content.size;) {
        ssize_t written = write(fd, content.data + at, content.size - at);
        if (written >= 0) {
            at += (size_t)written;
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

char *file_find_program(const char *name) {
    const char *folders = getenv("PATH");
    if (folders == NULL) {
        folders = "/usr/local/bin:/usr/bin:/bin";
    }
    while (*folders != '\0') {
        size_t length = strcspn(folders, ":");
        char *path = text_format("%.*s/%s", (int)length, folders, name);
        if (path[0] == '/' && length > 0 && access(path, X_OK) == 0) {
            return path;
        }
        free(path);
        folders += length + (folders[length] == ':');
    }
    return NULL;
}

static void make_folders_for(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777); /* if that fails and matters, so will opening the file */
        *slash = '/';
    }
}

bool file_replace(const char *path, bytes content, failure *why) {
    char *folder = text_folder(path);
    char *draft = text_format("%s.draft-%d", folder, (int)gettid());
    make_folders_for(draft);
    int fd = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool written = fd >= 0 && file_write_all(fd, content);
    written = fd >= 0 && close(fd) == 0 && written && rename(draft, path) == 0;
    if (!written) {
        failure_set_errno(why, "cannot write %s", path);
        unlink(draft);
    }
    free(draft);
    free(folder);
    return written;
}

char *file_cache_folder(void) {
    const char *chosen = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return chosen != NULL && chosen[0] == '/'
               ? text_format("%s/tankard", chosen)
               : text_format("%s/.cache/tankard", home == NULL ? "." : home);
}
