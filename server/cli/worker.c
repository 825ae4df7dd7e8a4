/* `tankard worker`: plays matches from a server's database, and serves nothing. */
#include "base/memory.h"
#include "cli/commands.h"
#include "cli/features.h"
#include "cli/service.h"

int worker_command(int argc, char **argv) {
    service_settings settings = service_default_settings();
    const command_option options[] = {SERVICE_OPTIONS(settings, 1)};
    const command_syntax syntax = {
        .name = "worker",
        .description = "Plays the matches queued in a server's database. Run any number of these.",
        .options = options,
        .option_count = COUNT_OF(options),
        .reads_environment = true,
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    if (settings.database.url == NULL) {
        failure_set(&why, FAILURE_INVALID, "a worker needs --database URL, or TANKARD_DATABASE");
        return command_fail(&why);
    }
    service running;
    scheduler *feeding = service_open(&running, &settings, 1, &why)
                             ? scheduler_start(running.db, WORKER_TASKS, &why)
                             : NULL;
    bool done = feeding != NULL && service_run(&running, &why);
    scheduler_stop(feeding);
    service_close(&running);
    return done ? EXIT_DONE : command_fail(&why);
}
