#include "db/data_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <libpq-fe.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#define PREDECESSOR_TIMEOUT_NS (60 * SECOND_NS)
#define POLL_INTERVAL_US 10000

static const char DRAFT[] = POSTGRES_FOLDER "/draft";

static bool make_folders(const char *path) {
    char *parent = text_copy(path);
    for (char *slash = strchr(parent + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, 0755); /* a failure that matters shows below */
        *slash = '/';
    }
    free(parent);
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

bool data_folder_open(data_folder *self, const char *path, failure *why) {
    *self = (data_folder){.path = text_copy(path),
                          .data_fd = -1,
                          .lock_fd = -1,
                          .setup = {.folder_fd = -1, .log_fd = -1}};
    if (make_folders(path)) {
        self->data_fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    return self->data_fd >= 0 || FAIL_ERRNO(why, "cannot use %s as the data folder", path);
}

void data_folder_close(data_folder *self) {
    const int descriptors[] = {self->setup.log_fd, self->setup.folder_fd, self->lock_fd,
                               self->data_fd};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
        if (descriptors[i] >= 0) {
            close(descriptors[i]);
        }
    }
    free(self->setup.programs);
    free(self->path);
}

bool data_folder_adopt_owner(data_folder *self, failure *why) {
    struct stat owned;
    bool is_known = fstatat(self->data_fd, "postgres", &owned, AT_SYMLINK_NOFOLLOW) == 0 ||
                    fstat(self->data_fd, &owned) == 0;
    if (geteuid() != 0 || !is_known || owned.st_uid == 0) {
        return postgres_choose_account(&self->setup, why);
    }
    self->setup.uid = owned.st_uid;
    self->setup.gid = owned.st_gid;
    return true;
}

/* A file that root makes in another's folder goes to its owner, who could not open it otherwise. */
static bool open_or_make_file(const data_folder *self, const char *name, int flags, int *fd,
                              failure *why) {
    flags |= O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    struct stat folder;
    *fd = openat(self->data_fd, name, flags | O_CREAT | O_EXCL, 0600);
    if (*fd >= 0 && geteuid() == 0) {
        return (fstat(self->data_fd, &folder) == 0 &&
                fchown(*fd, folder.st_uid, folder.st_gid) == 0) ||
               FAIL_ERRNO(why, "cannot hand %s/%s to the folder's owner", self->path, name);
    }
    if (*fd < 0 && errno == EEXIST) {
        *fd = openat(self->data_fd, name, flags);
    }
    return *fd >= 0 || FAIL_ERRNO(why, "cannot open %s/%s", self->path, name);
}

bool data_folder_lock(data_folder *self, failure *why) {
    if (!open_or_make_file(self, "lock", 0, &self->lock_fd, why)) {
        return false;
    }
    /* Unlike flock(), this kind of lock names its holder, and no child inherits it. */
    struct flock lock = {.l_type = F_WRLCK};
    if (fcntl(self->lock_fd, F_SETLK, &lock) == 0) {
        return true;
    }
    if (errno != EAGAIN && errno != EACCES) {
        return FAIL_ERRNO(why, "cannot lock %s", self->path);
    }
    fcntl(self->lock_fd, F_GETLK, &lock);
    return FAIL(why, FAILURE_CONFLICT,
                "another Tankard (process %d) is using %s; stop it, or choose another --data",
                (int)lock.l_pid, self->path);
}

/* The lock on the old descriptor is left to whichever processes have inherited it. */
bool data_folder_open_socket_folder(data_folder *self, failure *why) {
    int fresh = openat(self->data_fd, "postgres", O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fresh < 0) {
        return FAIL_ERRNO(why, "cannot open %s/postgres", self->path);
    }
    if (self->setup.folder_fd < 0) {
        self->setup.folder_fd = fresh;
    } else {
        dup3(fresh, self->setup.folder_fd, O_CLOEXEC);
        close(fresh);
    }
    return true;
}

static bool hand_to_postgres(const data_folder *self, failure *why) {
    const postgres_setup *setup = &self->setup;
    struct stat folder;
    if (fstat(setup->folder_fd, &folder) != 0 ||
        (folder.st_uid != setup->uid && folder.st_uid != geteuid())) {
        return FAIL(why, FAILURE_SYSTEM, "%s belongs to another user; run Tankard as that user",
                    self->path);
    }
    return (fchown(setup->folder_fd, setup->uid, setup->gid) == 0 &&
            fchmod(setup->folder_fd, 0700) == 0) ||
           FAIL_ERRNO(why, "cannot hand %s/postgres to PostgreSQL's account", self->path);
}

/* After a Tankard is killed, its PostgreSQL takes a moment to shut down. */
static bool outwait_predecessor(const data_folder *self, failure *why) {
    int64_t deadline_ns = clock_now_ns() + PREDECESSOR_TIMEOUT_NS;
    while (flock(self->setup.folder_fd, LOCK_EX | LOCK_NB) != 0) {
        if (clock_now_ns() > deadline_ns) {
            return FAIL(why, FAILURE_SYSTEM, "an earlier PostgreSQL is still running in %s",
                        self->path);
        }
        usleep(POLL_INTERVAL_US);
    }
    return true;
}

bool data_folder_take_over(data_folder *self, failure *why) {
    mkdirat(self->data_fd, "postgres", 0700);
    return data_folder_open_socket_folder(self, why) && hand_to_postgres(self, why) &&
           (self->setup.log_fd >= 0 ||
            open_or_make_file(self, "postgres.log", O_APPEND, &self->setup.log_fd, why)) &&
           outwait_predecessor(self, why);
}

/* The number that a file of a cluster starts with, or 0. */
static int read_number(const data_folder *self, const char *name, const char *file) {
    char text[16] = "";
    char *path = text_format("%s/%s", name, file);
    int fd = openat(self->setup.folder_fd, path, O_RDONLY | O_CLOEXEC);
    free(path);
    if (fd < 0) {
        return 0;
    }
    bool has_text = read(fd, text, sizeof text - 1) > 0;
    close(fd);
    return has_text ? (int)strtol(text, NULL, 10) : 0;
}

int data_folder_version(const data_folder *self, const char *name) {
    return read_number(self, name, "PG_VERSION");
}

bool data_folder_rename(const data_folder *self, const char *name, const char *new_name,
                        failure *why) {
    int folder_fd = self->setup.folder_fd;
    return (renameat(folder_fd, name, folder_fd, new_name) == 0 && fsync(folder_fd) == 0) ||
           FAIL_ERRNO(why, "cannot rename %s/postgres/%s to %s", self->path, name, new_name);
}

bool data_folder_delete_draft(const data_folder *self, failure *why) {
    return postgres_run(&self->setup, (const char *[]){"/bin/rm", "-rf", DRAFT, NULL}, why) ||
           data_folder_explain(self, why);
}

bool data_folder_make_draft(const data_folder *self, failure *why) {
    const char *const arguments[] = {"initdb",
                                     "--pgdata",
                                     DRAFT,
                                     "--username=tankard",
                                     "--encoding=UTF8",
                                     "--locale=C",
                                     "--auth=trust",
                                     "--data-checksums",
                                     "--no-instructions",
                                     NULL};
    return data_folder_delete_draft(self, why) &&
           (postgres_run(&self->setup, arguments, why) || data_folder_explain(self, why));
}

/*
 * PostgreSQL takes any process with its predecessor's id for that predecessor, be it a zombie or
 * a stranger after a reboot. A real one has the cluster as its working folder.
 */
static void clear_stale_locks(const data_folder *self, const char *name, int port) {
    char *link = text_format("/proc/%d/cwd", read_number(self, name, "postmaster.pid"));
    char *cluster_lock = text_format("%s/postmaster.pid", name);
    char *socket_lock = text_format(".s.PGSQL.%d.lock", port);
    struct stat theirs;
    struct stat ours;
    bool alive = stat(link, &theirs) == 0 && fstatat(self->setup.folder_fd, name, &ours, 0) == 0 &&
                 theirs.st_dev == ours.st_dev && theirs.st_ino == ours.st_ino;
    if (!alive) {
        unlinkat(self->setup.folder_fd, cluster_lock, 0);
        unlinkat(self->setup.folder_fd, socket_lock, 0);
    }
    free(socket_lock);
    free(cluster_lock);
    free(link);
}

char *data_folder_url(const data_folder *self, int port, const char *database) {
    return text_format(
        "host=/proc/self/fd/%d hostaddr='' port=%d user=tankard dbname=%s options=''",
        self->setup.folder_fd, port, database);
}

/* No deadline: recovery after a crash takes as long as it takes. */
static bool await_server(const data_folder *self, pid_t server, int port, failure *why) {
    char *url = data_folder_url(self, port, "postgres");
    bool alive = true;
    while (alive && PQping(url) != PQPING_OK) {
        usleep(POLL_INTERVAL_US);
        alive = waitpid(server, NULL, WNOHANG) == 0;
    }
    free(url);
    if (!alive) {
        failure_set(why, FAILURE_SYSTEM, "PostgreSQL did not start");
    }
    return alive || data_folder_explain(self, why);
}

pid_t data_folder_start_server(const data_folder *self, const char *name, int port, failure *why) {
    static const char SOCKET_OPTION[] = "--unix_socket_directories=" POSTGRES_FOLDER;
    char *folder_option = text_format("-D" POSTGRES_FOLDER "/%s", name);
    char *port_option = text_format("--port=%d", port);
    const char *const arguments[] = {"postgres",
                                     folder_option,
                                     SOCKET_OPTION,
                                     port_option,
                                     "--listen_addresses=",
                                     "--log_checkpoints=off",
                                     "--jit=off",
                                     NULL};
    clear_stale_locks(self, name, port);
    pid_t server = postgres_spawn(&self->setup, arguments, -1, -1, why);
    free(port_option);
    free(folder_option);
    return server >= 0 && await_server(self, server, port, why) ? server : -1;
}

bool data_folder_stop_server(pid_t server, failure *why) {
    kill(server, SIGINT); /* a fast shutdown */
    return postgres_wait(server, "PostgreSQL's shutdown", why);
}

uint64_t data_folder_free_bytes(const data_folder *self) {
    struct statvfs disk;
    if (fstatvfs(self->setup.folder_fd, &disk) != 0) {
        return UINT64_MAX;
    }
    return disk.f_files > 0 && disk.f_favail < 16 ? 0 : disk.f_bavail * disk.f_frsize;
}

/* To start, PostgreSQL may need a new segment of its journal, of 16 MiB, and some small files. */
bool data_folder_is_full(const data_folder *self) {
    return data_folder_free_bytes(self) < 20 * 1024 * 1024;
}

/* PostgreSQL will have said in its log what is wrong, if it had the room. */
bool data_folder_explain(const data_folder *self, failure *why) {
    if (data_folder_is_full(self)) {
        return FAIL(why, FAILURE_SYSTEM, "%s: the disk that holds %s is full", why->message,
                    self->path);
    }
    failure_set(why, FAILURE_SYSTEM, "%s; %s/postgres.log ends", why->message, self->path);
    postgres_quote_log(&self->setup, why);
    return false;
}
