/* `tankard play`: one match, with no server and no database. */
#include "base/clock.h"
#include "cli/commands.h"
#include "cli/play_plan.h"
#include "cli/play_table.h"
#include "cli/play_watch.h"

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

static bool run_match(const play_request *request, const match_plan *plan, match_summary *match,
                      failure *why) {
    play_watch watch = {.plan = plan,
                        .trace.path = request->trace_path,
                        .logs.path = request->logs_path,
                        .results.path = request->results_path};
    hosts_settings hosts = request->supply;
    hosts.is_quiet = true;
    hosts.skips_trial = plan->settings.turn_budget_ms != TURN_BUDGET_CALIBRATED;
    host_supply *supply = play_watch_open(&watch, why) ? hosts_create(&hosts, why) : NULL;
    match_observer observer = play_watch_observer(&watch);
    match->started_at_ms = clock_timestamp_ms();
    bool played = supply != NULL && match_play(supply, plan, &observer, &match->result, why);
    match->ended_at_ms = clock_timestamp_ms();
    hosts_destroy(supply);
    if (played) {
        play_watch_write_results(&watch, &match->result);
    }

    failure secondary;
    return play_watch_close(&watch, played ? why : &secondary) && played;
}

static void print_json(const match_summary *match) {
    buffer text = {0};
    json_append_new(&text, match_summary_json(match), JSON_INDENT(2));
    puts(buffer_text(&text));
    buffer_free(&text);
}

static bool play(const play_request *request, const match_plan *plan, failure *why) {
    match_summary match = describe(plan);
    if (!run_match(request, plan, &match, why)) {
        return false;
    }
    if (request->json) {
        print_json(&match);
    } else {
        play_print_table(&match);
    }
    return true;
}

int play_command(int argc, char **argv) {
    play_request request = play_parse_flags(argc, argv);
    if (!request.line.proceed) {
        return request.line.exit_status;
    }
    failure why;
    match_plan plan;
    bool played = play_make_plan(&request, &plan, &why) && play(&request, &plan, &why);
    play_free_plan(&plan);
    return played ? EXIT_DONE : command_fail(&why);
}
