#include "db/cluster.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "db/cluster_move.h"
#include "db/data_folder.h"

struct cluster {
    data_folder folder;
    char *url;
    pid_t server;     /* or -1 */
    bool awaits_room; /* it has died, and cannot start on a full disk */
};

/* By default /var/lib/tankard for root, else under the user's XDG data folder. */
static char *choose_path(const database_place *place, failure *why) {
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (place->folder != NULL) {
        return text_copy(place->folder);
    }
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

static bool refuse_empty(const char *path, failure *why) {
    return FAIL(why, FAILURE_NOT_FOUND,
                "there is no database in %s; name the server's with --data or --database", path);
}

static bool check_was_used(const char *path, failure *why) {
    char *inside = text_format("%s/postgres", path);
    bool is_missing = access(inside, F_OK) != 0 && errno == ENOENT;
    free(inside);
    return !is_missing || refuse_empty(path, why);
}

static cluster *open_cluster(const database_place *place, bool may_create, failure *why) {
    char *path = choose_path(place, why);
    cluster *self = NULL;
    if (path != NULL && (may_create || check_was_used(path, why))) {
        self = memory_new(1, sizeof *self);
        self->server = -1;
        if (data_folder_open(&self->folder, path, why)) {
            self->folder.setup.preferred = place->programs;
        } else {
            cluster_stop(self);
            self = NULL;
        }
    }
    free(path);
    return self;
}

/* Works on a draft, so that being interrupted leaves nothing that looks like a cluster. */
static bool create_cluster(const data_folder *folder, failure *why) {
    static const char DRAFT[] = POSTGRES_FOLDER "/draft";
    const char *const single_user[] = {"postgres", "--single",         "-D",       DRAFT,
                                       "-c",       "exit_on_error=on", "postgres", NULL};
    postgres_pipe session;
    log_info("creating a database in %s", folder->path);
    if (!data_folder_make_draft(folder, why) ||
        !postgres_write_to(&session, &folder->setup, single_user, why)) {
        return false;
    }
    fputs("CREATE DATABASE tankard\n", session.stream);
    return (postgres_close(&session, why) || data_folder_explain(folder, why)) &&
           data_folder_rename(folder, "draft", "data", why);
}

static bool prepare_cluster(data_folder *folder, bool may_create, failure *why) {
    if (!data_folder_take_over(folder, why) || !cluster_move_recover(folder, why)) {
        return false;
    }
    int version = data_folder_version(folder, "data");
    return (version != 0 || may_create || refuse_empty(folder->path, why)) &&
           postgres_find_programs(&folder->setup, version, why) &&
           (version != 0 || create_cluster(folder, why));
}

static bool start_server(cluster *self, failure *why) {
    self->server = data_folder_start_server(&self->folder, "data", DATA_FOLDER_PORT, why);
    return self->server >= 0;
}

static cluster *finish_opening(cluster *self, bool is_up) {
    if (!is_up) {
        cluster_stop(self);
        return NULL;
    }
    self->url = data_folder_url(&self->folder, DATA_FOLDER_PORT, "tankard");
    return self;
}

static bool lock_for_server(data_folder *folder, failure *why) {
    if (data_folder_lock(folder, why)) {
        return true;
    }
    why->kind = FAILURE_SYSTEM; /* the command line is not at fault */
    return false;
}

cluster *cluster_start(const database_place *place, failure *why) {
    cluster *self = open_cluster(place, true, why);
    if (self == NULL) {
        return NULL;
    }
    data_folder *folder = &self->folder;
    bool is_up = postgres_choose_account(&folder->setup, why) && lock_for_server(folder, why) &&
                 prepare_cluster(folder, true, why) && cluster_move_if_due(folder, why) &&
                 start_server(self, why);
    if (is_up) {
        cluster_move_conclude(folder);
    }
    return finish_opening(self, is_up);
}

cluster *cluster_visit(const database_place *place, bool may_create, failure *why) {
    cluster *self = open_cluster(place, may_create, why);
    if (self == NULL) {
        return NULL;
    }
    data_folder *folder = &self->folder;
    if (!data_folder_lock(folder, why)) {
        return finish_opening(self, why->kind == FAILURE_CONFLICT &&
                                        data_folder_open_socket_folder(folder, why));
    }
    return finish_opening(self, data_folder_adopt_owner(folder, why) &&
                                    prepare_cluster(folder, may_create, why) &&
                                    start_server(self, why));
}

static bool has_died(cluster *self) {
    if (self->server >= 0 && waitpid(self->server, NULL, WNOHANG) != 0) {
        self->server = -1;
    }
    return self->server < 0;
}

void cluster_stop(cluster *self) {
    if (self == NULL) {
        return;
    }
    failure ignored; /* the next start recovers from an unclean end */
    if (!has_died(self)) {
        data_folder_stop_server(self->server, &ignored);
    }
    data_folder_close(&self->folder);
    free(self->url);
    free(self);
}

const char *cluster_path(const cluster *self) {
    return self->folder.path;
}

const char *cluster_url(const cluster *self) {
    return self->url;
}

int cluster_socket_folder_fd(const cluster *self) {
    return self->folder.setup.folder_fd;
}

bool cluster_revive(cluster *self, failure *why) {
    data_folder *folder = &self->folder;
    if (!has_died(self) || (self->awaits_room && data_folder_is_full(folder))) {
        return true;
    }
    log_warning("the embedded PostgreSQL has died; starting it again");
    bool was_full = data_folder_is_full(folder); /* room may be made just after it has given up */
    bool started = data_folder_take_over(folder, why) && start_server(self, why);
    self->awaits_room = !started && (was_full || data_folder_is_full(folder));
    if (self->awaits_room) {
        log_error("%s; waiting for room", why->message);
    }
    return started || self->awaits_room;
}
