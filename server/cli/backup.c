/* `tankard backup` and `tankard restore`. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/database_options.h"
#include "db/backup.h"
#include "db/cluster.h"
#include "db/restore.h"

typedef struct {
    database_place place;
    const char *path;
    bool overwrite;
} backup_settings;

/* The file that is being written, for a signal's handler to delete. */
static char *draft_path;

/* `serve` lets --database win. Here that could overwrite a database that was not meant. */
static bool check_one_place(const database_place *place, failure *why) {
    bool has_data_flag = place->folder != NULL && place->folder != getenv("TANKARD_DATA");
    return !has_data_flag || place->url == NULL ||
           FAIL(why, FAILURE_INVALID,
                "--data names one database, and --database or TANKARD_DATABASE another");
}

static command_line read_settings(backup_settings *settings, const char *description,
                                  const char *overwrite_help, int argc, char **argv) {
    *settings = (backup_settings){0};
    const command_option options[] = {
        DATA_FOLDER_OPTIONS(settings->place),
        DATABASE_OPTION(settings->place),
        {"overwrite", NULL, overwrite_help, .enabled = &settings->overwrite},
    };
    const command_syntax syntax = {
        .name = argv[0],
        .operands = "FILE",
        .description = description,
        .options = options,
        .option_count = COUNT_OF(options),
        .reads_environment = true,
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line;
    }
    failure why;
    if (line.operand_count != 1 || text_equal(line.operands[0], "-")) {
        failure_set(&why, FAILURE_INVALID, "expected the name of one file: tankard %s FILE",
                    syntax.name);
    } else if (check_one_place(&settings->place, &why)) {
        settings->path = line.operands[0];
        return line;
    }
    return (command_line){.exit_status = command_fail(&why)};
}

static bool refuse_path(const char *verb, const char *path, failure *why) {
    return FAIL(why, FAILURE_INVALID, "cannot %s %s: %s", verb, path, strerror(errno));
}

static bool check_may_write(const backup_settings *settings, failure *why) {
    struct stat file;
    if (lstat(settings->path, &file) != 0) {
        return true;
    }
    return (S_ISREG(file.st_mode) ||
            FAIL(why, FAILURE_INVALID, "%s is not a plain file", settings->path)) &&
           (settings->overwrite ||
            FAIL(why, FAILURE_CONFLICT, "%s exists; --overwrite replaces it", settings->path));
}

static void delete_draft_and_die(int number) {
    unlink(draft_path);
    signal(number, SIG_DFL);
    raise(number);
}

/* One that is ignored, as under nohup, stays so. */
static void handle_ending_signals(void (*handler)(int)) {
    static const int SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        if (signal(SIGNALS[i], handler) == SIG_IGN) {
            signal(SIGNALS[i], SIG_IGN);
        }
    }
}

/* A file may have appeared under the name meanwhile. NFS has links, but no RENAME_NOREPLACE. */
static bool name_draft(const backup_settings *settings) {
    if (settings->overwrite) {
        return rename(draft_path, settings->path) == 0;
    }
    return renameat2(AT_FDCWD, draft_path, AT_FDCWD, settings->path, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && link(draft_path, settings->path) == 0);
}

/* Makes the name outlast a power cut, where the folder can be opened and synced at all. */
static void sync_folder_of(const char *path) {
    char *copy = text_copy(path);
    int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    free(copy);
}

static bool fill_draft(const backup_settings *settings, int fd, failure *why) {
    struct stat file;
    if (!db_back_up(&settings->place, fd, why)) {
        return false;
    }
    if (fsync(fd) != 0 || fstat(fd, &file) != 0 || !name_draft(settings)) {
        return FAIL_ERRNO(why, "cannot write %s", settings->path);
    }
    sync_folder_of(settings->path);
    printf("The backup is in %s (%.1f MB).\n", settings->path, (double)file.st_size / 1e6);
    return true;
}

/* The file is its owner's alone, and gets its name only when it is whole and on disk. */
static bool write_backup(const backup_settings *settings, failure *why) {
    draft_path = text_format("%s.XXXXXX.part", settings->path);
    int fd = mkostemps(draft_path, (int)strlen(".part"), O_CLOEXEC);
    bool written = fd >= 0 || refuse_path("write", settings->path, why);
    if (written) {
        handle_ending_signals(delete_draft_and_die);
        written = fill_draft(settings, fd, why);
        close(fd);
        unlink(draft_path);
        handle_ending_signals(SIG_DFL);
    }
    free(draft_path);
    return written;
}

int backup_command(int argc, char **argv) {
    backup_settings settings;
    command_line line = read_settings(
        &settings,
        "Writes all that Tankard keeps to a file, as it is at one moment. The server may\n"
        "be running or stopped.",
        "Replace FILE if it exists", argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    return check_may_write(&settings, &why) && write_backup(&settings, &why) ? EXIT_DONE
                                                                             : command_fail(&why);
}

static bool read_backup(const backup_settings *settings, failure *why) {
    int fd = open(settings->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return refuse_path("read", settings->path, why);
    }
    struct stat file;
    bool restored = ((fstat(fd, &file) == 0 && S_ISREG(file.st_mode)) ||
                     FAIL(why, FAILURE_INVALID, "%s is not a plain file", settings->path)) &&
                    db_restore(&settings->place, fd, settings->overwrite, why);
    close(fd);
    return restored;
}

int restore_command(int argc, char **argv) {
    backup_settings settings;
    command_line line = read_settings(
        &settings,
        "Fills a database from a backup: all of it, or on any failure none. A server that\n"
        "is running on that database then starts again by itself.",
        "Replace all that the database holds", argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    if (!read_backup(&settings, &why)) {
        return command_fail(&why);
    }
    printf("Restored %s.\n", settings.path);
    return EXIT_DONE;
}
