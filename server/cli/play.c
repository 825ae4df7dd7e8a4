/* `tankard play`: one match, with no server and no database. */
#include <pthread.h>

#include "cli/commands.h"
#include "cli/play_memory.h"
#include "cli/play_plan.h"
#include "cli/play_remote.h"
#include "cli/testbed.h"
#include "hosts/java.h"

typedef struct {
    host_supply *supply;
    int bot_count;
    bool is_calibrated;
    failure why;
} calibration;

static void *calibrate(void *argument) {
    calibration *self = argument;
    self->is_calibrated = hosts_calibrate(self->supply, &self->why);
    hosts_start_ahead(self->supply, self->bot_count < 2 ? 1 : 2);
    return NULL;
}

/* The compiler leaves a core free, on which the budget is calibrated and the robots' hosts start.
 */
static bool build_and_calibrate(host_supply *supply, local_bots *bots, failure *why) {
    calibration side = {.supply = supply, .bot_count = (int)bots->count};
    pthread_t thread;
    if (pthread_create(&thread, NULL, calibrate, &side) != 0) {
        return FAIL(why, FAILURE_SYSTEM, "cannot start a thread");
    }
    bool is_built = local_bots_build(bots, supply, why);
    pthread_join(thread, NULL);
    if (is_built && !side.is_calibrated) {
        *why = side.why;
    }
    return is_built && side.is_calibrated;
}

/* Without a build, a plan that is wrong is refused before any Java starts. */
static bool prepare(const play_request *request, play_cast *cast, match_plan *plan,
                    host_supply **supply, failure *why) {
    hosts_settings hosts = request->supply;
    if (!local_bots_need_build(&cast->bots)) {
        hosts.skips_trial = request->settings.turn_budget_ms != TURN_BUDGET_CALIBRATED;
        return play_make_plan(request, cast, plan, why) &&
               (*supply = hosts_create(&hosts, why)) != NULL;
    }
    hosts.skips_trial = true;
    *supply = hosts_create(&hosts, why);
    return *supply != NULL && build_and_calibrate(*supply, &cast->bots, why) &&
           play_make_plan(request, cast, plan, why);
}

static bool play_match(const play_request *request, bot_sources *sources, failure *why) {
    play_cast cast;
    match_plan plan = {0};
    host_supply *supply = NULL;
    bool played = play_read_cast(request, sources, &cast, why) &&
                  prepare(request, &cast, &plan, &supply, why) &&
                  play_memory_load(request->outputs.memory_folder, &plan, why) &&
                  play_remote_await(&cast.bots, &plan, why) &&
                  play_here(supply, &plan, &request->outputs, why);
    play_remote_close(&plan);
    play_memory_free(&plan);
    hosts_destroy(supply);
    play_free_cast(&cast);
    return played;
}

/* It is a testbed of one match against each opponent, on fresh seeds. */
static bool play_challenge(const play_request *request, bot_sources *sources, int place,
                           failure *why) {
    const play_outputs *outputs = &request->outputs;
    if (request->line.operand_count != 2 || outputs->trace_path != NULL ||
        outputs->logs_path != NULL || outputs->results_path != NULL || outputs->page_path != NULL ||
        outputs->memory_folder != NULL || outputs->watch) {
        return FAIL(why, FAILURE_INVALID,
                    "a challenge takes one bot, as in `tankard play BOT FILE.rrc`, and writes no "
                    "files or replays");
    }
    testbed_flags flags = {.order = order_no_flags(), .repeats = 1, .stats = outputs->stats};
    flags.order.sources = *sources;
    flags.order.json = outputs->json;
    flags.order.given = play_apply_flags(request, flags.order.given);
    flags.order.given.seed = request->settings.seed;
    flags.local = (workbench_flags){request->supply, .skips_cache = true};
    bool good = flag_against(request->line.operands[place], &flags.order, why) &&
                testbed_play(&flags, request->line.operands[!place], why);
    *sources = flags.order.sources;
    text_list_free(&flags.order.against);
    return good;
}

static bool play(play_request *request, bot_sources *sources, failure *why) {
    java_runtime java;
    if (!java_find(&java, why)) {
        return false;
    }
    sources->java_release = java.release;
    bot_sources_take_helpers(sources, &request->line);
    for (int i = 0; i < request->line.operand_count; i++) {
        if (challenge_is_meant(request->line.operands[i])) {
            return play_challenge(request, sources, i, why);
        }
    }
    return play_match(request, sources, why);
}

int play_command(int argc, char **argv) {
    play_request request = play_parse_flags(argc, argv);
    bot_sources sources = {.folders = request.robots_folders};
    int status = request.line.exit_status;
    if (request.line.proceed) {
        failure why;
        status = play(&request, &sources, &why) ? EXIT_DONE : command_fail(&why);
    }
    bot_sources_free(&sources);
    return status;
}
