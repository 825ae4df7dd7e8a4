/* `tankard play`: one match, with no server and no database. */
#include <pthread.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/play_challenge.h"
#include "cli/play_memory.h"
#include "cli/play_plan.h"
#include "cli/play_remote.h"
#include "cli/play_table.h"
#include "cli/play_watch.h"
#include "hosts/java.h"

static match_summary describe(const match_plan *plan) {
    match_summary match = {.state = MATCH_FINISHED,
                           .attempt = 1,
                           .settings = plan->settings,
                           .rules_version = rule_set_version(plan->settings.rules),
                           .entrant_count = plan->entrant_count,
                           .rounds_played = plan->settings.rounds,
                           .created_at_ms = clock_timestamp_ms()};
    for (int i = 0; i < plan->entrant_count; i++) {
        const bot_package *bot = plan->entrants[i];
        match.entrants[i] = (match_entrant){
            .name = bot->name, .version = bot->version, .seat_count = bot->member_count};
    }
    return match;
}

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

static bool play_and_print(const play_request *request, host_supply *supply, const match_plan *plan,
                           failure *why) {
    match_summary match = describe(plan);
    match.has_memory = request->memory_folder != NULL;
    play_watch watch = {.plan = plan,
                        .trace.path = request->trace_path,
                        .logs.path = request->logs_path,
                        .results.path = request->results_path,
                        .memory_folder = request->memory_folder};
    bool played = play_watch_open(&watch, why);
    match_observer observer = play_watch_observer(&watch);
    match.started_at_ms = clock_timestamp_ms();
    played = played && match_play(supply, plan, &observer, &match.result, why);
    match.ended_at_ms = clock_timestamp_ms();
    if (played) {
        play_watch_write_results(&watch, &match.result);
    }
    failure secondary;
    if (!play_watch_close(&watch, played ? why : &secondary) || !played) {
        return false;
    }
    if (request->json) {
        command_print_json(match_summary_json(&match));
    } else {
        play_print_table(&match);
    }
    return true;
}

static bool play_match(const play_request *request, bot_sources *sources, failure *why) {
    play_cast cast;
    match_plan plan = {0};
    host_supply *supply = NULL;
    bool played = play_read_cast(request, sources, &cast, why) &&
                  prepare(request, &cast, &plan, &supply, why) &&
                  play_memory_load(request->memory_folder, &plan, why) &&
                  play_remote_await(&cast.bots, &plan, why) &&
                  play_and_print(request, supply, &plan, why);
    play_remote_close(&plan);
    play_memory_free(&plan);
    hosts_destroy(supply);
    play_free_cast(&cast);
    return played;
}

static bool play(play_request *request, bot_sources *sources, failure *why) {
    java_runtime java;
    if (!java_find(&java, why)) {
        return false;
    }
    sources->java_release = java.release;
    bot_sources_take_helpers(sources, &request->line);
    return play_is_challenge(request) ? play_challenge(request, sources, why)
                                      : play_match(request, sources, why);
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
