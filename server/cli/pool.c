/* `tankard pool`: classic robots as ordinary bots on any Tank Royale server. */
#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/host_options.h"
#include "cli/play_bots.h"
#include "hosts/java.h"
#include "play/lent_robot.h"

enum { MAX_BOTS = 256 };

typedef struct {
    const char *url, *secret;
    hosts_settings hosts;
    local_bots bots;
} pool_request;

static bool check_request(const pool_request *request, int operand_count, failure *why) {
    if (request->url == NULL) {
        return FAIL(why, FAILURE_INVALID, "name the server, as in --server ws://localhost:7654");
    }
    if (request->secret != NULL && !text_is_valid(request->secret, strlen(request->secret))) {
        return FAIL(why, FAILURE_INVALID, "the secret is not UTF-8 text");
    }
    return link_check_url(request->url, why) &&
           ((operand_count > 0 && operand_count <= MAX_BOTS) ||
            FAIL(why, FAILURE_INVALID, "name from 1 to %d robots or teams", MAX_BOTS));
}

static bool load_bots(pool_request *request, const command_line *line, failure *why) {
    java_runtime java;
    bool good = java_find(&java, why);
    for (int i = 0; good && i < line->operand_count; i++) {
        good = local_bots_add_argument(&request->bots, &(bot_sources){.java_release = java.release},
                                       line->operands[i], why);
        const bot_package *bot = request->bots.items[i].package;
        good = good && (bot == NULL || bot->origin == ORIGIN_CLASSIC ||
                        FAIL(why, FAILURE_INVALID,
                             "%s is a Tank Royale bot, which can join a server by itself",
                             line->operands[i]));
    }
    return good;
}

static void *run_lent_robot(void *settings) {
    lent_robot_run(settings);
    return NULL;
}

static bool run_until_signalled(const pool_request *request, host_supply *supply, failure *why) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    atomic_bool stop = false;
    lent_robot_settings lent[MAX_BOTS];
    pthread_t threads[MAX_BOTS];
    int count = (int)request->bots.count;
    int started = 0;
    for (; started < count; started++) {
        lent[started] = (lent_robot_settings){supply, request->bots.items[started].package,
                                              request->url, request->secret, &stop};
        if (pthread_create(&threads[started], NULL, run_lent_robot, &lent[started]) != 0) {
            break;
        }
    }
    if (started == count) {
        sigwait(&signals, &(int){0});
    }
    stop = true;
    for (int i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    return started == count || FAIL(why, FAILURE_SYSTEM, "cannot start a thread");
}

int pool_command(int argc, char **argv) {
    pool_request request = {.hosts.robot_memory_mb = HOSTS_DEFAULT_ROBOT_MEMORY_MB};
    const command_option options[] = {
        {"server", "URL", "The server, as ws://HOST:PORT or wss://HOST:PORT", .text = &request.url},
        {"secret", "TEXT", "Its secret for bots, if it has one", .text = &request.secret},
        ROBOT_OPTIONS(request.hosts),
    };
    const command_syntax syntax = {
        .name = "pool",
        .operands = "BOT...",
        .description = "Joins classic robots and teams to a Tank Royale server as ordinary bots,\n"
                       "and plays whatever games they are chosen for, until it is stopped.\n"
                       "A BOT is a Java file, a jar, a project, or a name such as sample.Walls.",
        .options = options,
        .option_count = COUNT_OF(options),
        .reads_environment = true,
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    bool loaded =
        check_request(&request, line.operand_count, &why) && load_bots(&request, &line, &why);
    host_supply *supply = loaded ? hosts_create(&request.hosts, &why) : NULL;
    bool done = supply != NULL && local_bots_build(&request.bots, supply, &why) &&
                run_until_signalled(&request, supply, &why);
    hosts_destroy(supply);
    local_bots_free(&request.bots);
    return done ? EXIT_DONE : command_fail(&why);
}
