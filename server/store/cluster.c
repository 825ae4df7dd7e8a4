/*
 * The data folder holds:
 *   lock            locked by the Tankard that uses the folder
 *   postgres.log
 *   postgres/       the socket; locked as long as any process of PostgreSQL lives
 *   postgres/data/  the cluster
 * The socket asks for no password: only the owner of postgres/ and root can reach it.
 */
#include "store/cluster.h"

#include <errno.h>
#include <fcntl.h>
#include <libpq-fe.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/postgres.h"

#define PREDECESSOR_TIMEOUT_NS (60 * SECOND_NS)
#define POLL_INTERVAL_US 10000

struct cluster {
    char *path;
    int data_fd, lock_fd;
    postgres_setup setup;
    char *url;
    pid_t server;     /* or -1 */
    bool awaits_room; /* it has died, and cannot start on a full disk */
};

char *cluster_default_folder(failure *why) {
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (geteuid() == 0) {
        return text_copy("/var/lib/tankard");
    }
    if (data_home != NULL && data_home[0] == '/') {
        return text_format("%s/tankard", data_home);
    }
    if (home != NULL && home[0] != '\0') {
        return text_format("%s/.local/share/tankard", home);
    }
    failure_set(why, FAILURE_INVALID, "HOME is not set, so name a folder with --data");
    return NULL;
}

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

static bool open_file(const cluster *self, const char *name, int flags, int *fd, failure *why) {
    *fd = openat(self->data_fd, name, flags | O_CLOEXEC, 0600);
    return *fd >= 0 || FAIL_ERRNO(why, "cannot open %s/%s", self->path, name);
}

static bool take_data_folder(cluster *self, failure *why) {
    if (make_folders(self->path)) {
        self->data_fd = open(self->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    if (self->data_fd < 0) {
        return FAIL_ERRNO(why, "cannot use %s as the data folder", self->path);
    }
    if (!open_file(self, "lock", O_RDWR | O_CREAT | O_NOFOLLOW, &self->lock_fd, why)) {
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
    return FAIL(why, FAILURE_SYSTEM,
                "another Tankard (process %d) is using %s; stop it, or choose another --data",
                (int)lock.l_pid, self->path);
}

static bool open_cluster_folder(cluster *self, failure *why) {
    postgres_setup *setup = &self->setup;
    struct stat folder;
    mkdirat(self->data_fd, "postgres", 0700);
    if (!open_file(self, "postgres", O_RDONLY | O_DIRECTORY | O_NOFOLLOW, &setup->folder_fd, why)) {
        return false;
    }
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
static bool outwait_predecessor(const cluster *self, failure *why) {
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

/* The number that a file in the cluster's folder starts with, or 0. */
static int read_number(const cluster *self, const char *name) {
    char text[16] = "";
    int fd = openat(self->setup.folder_fd, name, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return 0;
    }
    bool has_text = read(fd, text, sizeof text - 1) > 0;
    close(fd);
    return has_text ? (int)strtol(text, NULL, 10) : 0;
}

/*
 * PostgreSQL takes any process with its predecessor's id for that predecessor, be it a zombie or
 * a stranger after a reboot. A real one has the cluster as its working folder.
 */
static void clear_stale_locks(const cluster *self) {
    char *link = text_format("/proc/%d/cwd", read_number(self, "data/postmaster.pid"));
    struct stat theirs;
    struct stat ours;
    bool alive = stat(link, &theirs) == 0 &&
                 fstatat(self->setup.folder_fd, "data", &ours, 0) == 0 &&
                 theirs.st_dev == ours.st_dev && theirs.st_ino == ours.st_ino;
    free(link);
    if (!alive) {
        unlinkat(self->setup.folder_fd, "data/postmaster.pid", 0);
        unlinkat(self->setup.folder_fd, ".s.PGSQL.5432.lock", 0);
    }
}

/* To start, PostgreSQL may need a new segment of its journal, of 16 MiB, and some small files. */
static bool lacks_room(const cluster *self) {
    struct statvfs disk;
    return fstatvfs(self->setup.folder_fd, &disk) == 0 &&
           (disk.f_bavail * disk.f_frsize < 20 * 1024 * 1024 ||
            (disk.f_files > 0 && disk.f_favail < 16));
}

/* Adds the end of the log, where PostgreSQL will have said what is wrong, if it had the room. */
static bool explain(const cluster *self, failure *why) {
    if (lacks_room(self)) {
        return FAIL(why, FAILURE_SYSTEM, "%s: the disk that holds %s is full", why->message,
                    self->path);
    }
    char tail[400] = "";
    off_t size = lseek(self->setup.log_fd, 0, SEEK_END);
    off_t start = size < (off_t)sizeof tail ? 0 : size - (off_t)sizeof tail + 1;
    ssize_t got = pread(self->setup.log_fd, tail, sizeof tail - 1, start);
    if (got > 0 && tail[got - 1] == '\n') {
        tail[got - 1] = '\0';
    }
    const char *line_end = start == 0 ? NULL : strchr(tail, '\n');
    return FAIL(why, FAILURE_SYSTEM, "%s; %s/postgres.log ends:\n%s", why->message, self->path,
                line_end == NULL ? tail : line_end + 1);
}

/* Works under another name, so that being interrupted leaves nothing that looks like a cluster. */
static bool create_cluster(const cluster *self, failure *why) {
    static const char DRAFT[] = POSTGRES_FOLDER "/draft";
    const char *const clear[] = {"/bin/rm", "-rf", DRAFT, NULL};
    const char *const initialise[] = {"initdb",
                                      "--pgdata",
                                      DRAFT,
                                      "--username=tankard",
                                      "--encoding=UTF8",
                                      "--locale=C",
                                      "--auth=trust",
                                      "--data-checksums",
                                      "--no-instructions",
                                      NULL};
    const char *const single_user[] = {"postgres", "--single",         "-D",       DRAFT,
                                       "-c",       "exit_on_error=on", "postgres", NULL};
    const postgres_setup *setup = &self->setup;
    log_info("creating a database in %s", self->path);
    if (!postgres_run(setup, clear, "", why) || !postgres_run(setup, initialise, "", why) ||
        !postgres_run(setup, single_user, "CREATE DATABASE tankard\n", why)) {
        return explain(self, why);
    }
    return (renameat(setup->folder_fd, "draft", setup->folder_fd, "data") == 0 &&
            fsync(setup->folder_fd) == 0) ||
           FAIL_ERRNO(why, "cannot create %s/postgres/data", self->path);
}

static bool has_died(cluster *self) {
    if (self->server >= 0 && waitpid(self->server, NULL, WNOHANG) != 0) {
        self->server = -1;
    }
    return self->server < 0;
}

static bool start_server(cluster *self, failure *why) {
    const char *const arguments[] = {"postgres",
                                     "-D" POSTGRES_FOLDER "/data",
                                     "--unix_socket_directories=" POSTGRES_FOLDER,
                                     "--port=5432",
                                     "--listen_addresses=",
                                     "--log_checkpoints=off",
                                     "--jit=off",
                                     NULL};
    clear_stale_locks(self);
    self->server = postgres_spawn(&self->setup, arguments, "", why);
    if (self->server < 0) {
        return false;
    }
    /* No deadline: recovery after a crash takes as long as it takes. */
    while (PQping(self->url) != PQPING_OK) {
        if (has_died(self)) {
            failure_set(why, FAILURE_SYSTEM, "PostgreSQL did not start");
            return explain(self, why);
        }
        usleep(POLL_INTERVAL_US);
    }
    return true;
}

static bool bring_up(cluster *self, failure *why) {
    if (!outwait_predecessor(self, why)) {
        return false;
    }
    int version = read_number(self, "data/PG_VERSION");
    return postgres_find_programs(&self->setup, version, why) &&
           (version != 0 || create_cluster(self, why)) && start_server(self, why);
}

cluster *cluster_start(const char *data_folder, failure *why) {
    cluster *self = memory_new(1, sizeof *self);
    *self = (cluster){.path = text_copy(data_folder),
                      .data_fd = -1,
                      .lock_fd = -1,
                      .setup = {.folder_fd = -1, .log_fd = -1},
                      .server = -1};
    if (postgres_choose_account(&self->setup, why) && take_data_folder(self, why) &&
        open_cluster_folder(self, why) &&
        open_file(self, "postgres.log", O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW,
                  &self->setup.log_fd, why)) {
        self->url = text_format("host=/proc/self/fd/%d hostaddr='' port=5432 user=tankard "
                                "dbname=tankard options=''",
                                self->setup.folder_fd);
        if (bring_up(self, why)) {
            return self;
        }
    }
    cluster_stop(self);
    return NULL;
}

void cluster_stop(cluster *self) {
    if (self == NULL) {
        return;
    }
    if (!has_died(self)) {
        kill(self->server, SIGINT); /* a fast shutdown */
        TEMP_FAILURE_RETRY(waitpid(self->server, NULL, 0));
    }
    const int descriptors[] = {self->setup.log_fd, self->setup.folder_fd, self->lock_fd,
                               self->data_fd};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
        if (descriptors[i] >= 0) {
            close(descriptors[i]);
        }
    }
    free(self->setup.programs);
    free(self->url);
    free(self->path);
    free(self);
}

const char *cluster_url(const cluster *self) {
    return self->url;
}

/* Reopens the folder under the same number, leaving the lock to the dead server's children. */
static bool let_go_of_lock(const cluster *self, failure *why) {
    int fresh = -1;
    if (!open_file(self, "postgres", O_RDONLY | O_DIRECTORY | O_NOFOLLOW, &fresh, why)) {
        return false;
    }
    dup3(fresh, self->setup.folder_fd, O_CLOEXEC);
    close(fresh);
    return true;
}

bool cluster_revive(cluster *self, failure *why) {
    if (!has_died(self) || (self->awaits_room && lacks_room(self))) {
        return true;
    }
    log_warning("the embedded PostgreSQL has died; starting it again");
    bool was_full = lacks_room(self); /* room may be made just after it has given up */
    bool started =
        let_go_of_lock(self, why) && outwait_predecessor(self, why) && start_server(self, why);
    self->awaits_room = !started && (was_full || lacks_room(self));
    if (self->awaits_room) {
        log_error("%s; waiting for room", why->message);
    }
    return started || self->awaits_room;
}
