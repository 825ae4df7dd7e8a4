/* The `tankard` program: hands the command line to a subcommand. */
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/service.h"

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} command;

static const command COMMANDS[] = {
    {"serve", serve_command, "Run the server"},
    {"worker", worker_command, "Play a server's matches, on this or another machine"},
    {"grant", grant_command, "Make a database role fit for workers"},
    {"backup", backup_command, "Save a server's database to a file"},
    {"restore", restore_command, "Bring such a file back"},
    {"play", play_command, "Play one match, with no server"},
    {"testbed", testbed_command, "Score a bot against a set of opponents, with no server"},
    {"compare", compare_command, "Find out whether a new version is better, here or on a server"},
    {"pool", pool_command, "Join classic robots to a Tank Royale server"},
    {"doctor", doctor_command, "Check that this machine can play robots"},
    {"upload", upload_command, "Send bots to a server, and enter them in its ladders"},
    {"queue", queue_command, "Queue a match or a batch there"},
    {"rerun", rerun_command, "Play one of its matches again, on this machine"},
    {"import", import_command, "Move a participants list, hand-ins or a LiteRumble there"},
    {"claim", claim_command, "Ask there for an imported name that is yours"},
    {"export", export_command, "Save a replay, standings or results from there"},
    {NULL, NULL, NULL},
};

static void print_help(FILE *out) {
    fputs("Tankard is a tournament server for Robocode.\n\n"
          "Usage: tankard COMMAND [OPTIONS]\n\nCommands:\n",
          out);
    for (const command *row = COMMANDS; row->name != NULL; row++) {
        fprintf(out, "  %-8s %s\n", row->name, row->summary);
    }
    fputs("\n\"tankard COMMAND --help\" lists its options; \"tankard --version\" the version.\n",
          out);
}

static int dispatch(int argc, char **argv) {
    const char *name = argv[0];
    if (text_equal(name, "--help") || text_equal(name, "-h") || text_equal(name, "help")) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (text_equal(name, "--version")) {
        puts("tankard " TANKARD_VERSION);
        return EXIT_DONE;
    }
    for (const command *row = COMMANDS; row->name != NULL; row++) {
        if (text_equal(name, row->name)) {
            return row->run(argc, argv);
        }
    }
    failure why;
    failure_set(&why, FAILURE_INVALID, "unknown command \"%s\"; try \"tankard --help\"", name);
    return command_fail(&why);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    if (sodium_init() < 0) {
        fputs("tankard: libsodium cannot start\n", stderr);
        return EXIT_FAILED;
    }
    /* A reader that has gone away is an error to handle, not a reason to die. */
    signal(SIGPIPE, SIG_IGN);

    int status = dispatch(argc - 1, argv + 1);
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        fputs("tankard: cannot write to standard output\n", stderr);
        return EXIT_FAILED;
    }
    if (status == EXIT_DONE && service_must_restart()) {
        execvp(argv[0], argv);
        perror("tankard: cannot start again");
        return EXIT_FAILED;
    }
    return status;
}
