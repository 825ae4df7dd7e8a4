#include "cli/play_here.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/options.h"
#include "cli/play_observer.h"
#include "cli/play_table.h"
#include "workbench/replay_page.h"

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

/* The browser may outlive us, so it must not hold our output open. */
static void open_in_browser(const char *path) {
    const char *chosen = getenv("BROWSER");
    char *browser = text_copy(chosen == NULL || chosen[0] == '\0' ? "xdg-open" : chosen);
    char *whole_path = realpath(path, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    }
    int error =
        posix_spawnp(NULL, browser, &actions, NULL, (char *[]){browser, whole_path, NULL}, environ);
    if (error != 0) {
        fprintf(stderr, "Cannot start %s: %s. Name your browser in BROWSER.\n", browser,
                strerror(error));
    }
    fprintf(stderr, "The replay is in %s\n", path);
    posix_spawn_file_actions_destroy(&actions);
    free(whole_path);
    free(browser);
}

/* Returns the match object with its `stats`, or NULL. */
static json_t *play_observed(host_supply *supply, play_observer *observer, match_summary *match,
                             failure *why) {
    const play_outputs *wanted = observer->wanted;
    match_observer hooks = play_observer_hooks(observer);
    match->started_at_ms = clock_timestamp_ms();
    if (!match_play(supply, observer->plan, &hooks, &match->result, why)) {
        return NULL;
    }
    match->ended_at_ms = clock_timestamp_ms();
    match->has_memory = wanted->memory_folder != NULL;
    if (wanted->difference != NULL) {
        match->rerun = (rerun_findings){wanted->original_id, true, *wanted->difference};
    }
    play_observer_write_results(observer, &match->result);
    json_t *stats =
        stats_join(stats_sums_json(&observer->stats), stats_details_json(&observer->stats));
    match_name_seats_in(match, stats);
    json_t *object = match_summary_json(match);
    json_object_set_new(object, "stats", stats);
    return object;
}

static void print_match(const play_outputs *wanted, const match_summary *match, json_t *object) {
    if (!wanted->stats) {
        json_object_del(object, "stats");
    }
    if (wanted->json) {
        command_print_json(json_incref(object));
    } else {
        play_print_table(match, json_field(object, "stats"));
    }
}

static bool play_to_page(host_supply *supply, const match_plan *plan, const play_outputs *wanted,
                         const char *page_path, failure *why) {
    match_summary match = describe(plan);
    play_observer observer = {.plan = plan,
                              .wanted = wanted,
                              .trace.path = wanted->trace_path,
                              .logs.path = wanted->logs_path,
                              .results.path = wanted->results_path,
                              .page.path = page_path};
    json_t *object =
        play_observer_open(&observer, why) ? play_observed(supply, &observer, &match, why) : NULL;
    bool good =
        object != NULL && (page_path == NULL || replay_page_end(observer.page.stream, object, why));
    failure secondary;
    good = play_observer_close(&observer, good ? why : &secondary) && good;
    if (good) {
        print_match(wanted, &match, object);
    }
    if (good && wanted->watch) {
        open_in_browser(page_path);
    }
    json_decref(object);
    return good;
}

bool play_here(host_supply *supply, const match_plan *plan, const play_outputs *wanted,
               failure *why) {
    if (!wanted->watch || wanted->page_path != NULL) {
        return play_to_page(supply, plan, wanted, wanted->page_path, why);
    }
    char *folder = file_cache_folder();
    char *path = text_format("%s/replay.html", folder);
    bool good =
        file_replace(path, bytes_of_text(""), why) && play_to_page(supply, plan, wanted, path, why);
    free(path);
    free(folder);
    return good;
}
