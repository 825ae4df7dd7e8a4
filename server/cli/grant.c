/* `tankard grant`: makes a database role fit for workers. */
#include <stdio.h>

#include "base/memory.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "db/database.h"
#include "db/grants.h"

int grant_command(int argc, char **argv) {
    const char *url = NULL;
    const command_option options[] = {
        {"database", "URL", "The PostgreSQL database, as the server connects to it", .text = &url},
    };
    const command_syntax syntax = {
        .name = "grant",
        .operands = "ROLE",
        .description =
            "Lets an existing PostgreSQL role play matches as `tankard worker`, without\n"
            "access to any credential. Safe to repeat; upgrades keep the grants.",
        .options = options,
        .option_count = COUNT_OF(options),
        .reads_environment = true,
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    if (url == NULL || line.operand_count != 1) {
        failure_set(&why, FAILURE_INVALID, "expected tankard grant --database URL ROLE");
        return command_fail(&why);
    }
    database *db = db_open(url, 1, &why);
    bool granted = db != NULL && db_grant_worker(db, line.operands[0], &why);
    db_close(db);
    if (!granted) {
        return command_fail(&why);
    }
    printf("The role %s can play matches, and cannot read credentials.\n", line.operands[0]);
    return EXIT_DONE;
}
