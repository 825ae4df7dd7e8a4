#include "workbench/local_match.h"

#include <sodium.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "base/version.h"
#include "play/settings_json.h"
#include "play/summary.h"

enum { DIGEST_BYTES = 20 };

typedef struct {
    char text[2 * DIGEST_BYTES + 1];
} digest;

/* Releases the value. */
static digest digest_of(json_t *value) {
    buffer text = {0};
    json_append_new(&text, value, JSON_COMPACT | JSON_SORT_KEYS);
    uint8_t hash[DIGEST_BYTES];
    crypto_generichash(hash, sizeof hash, text.data, text.size, NULL, 0);
    buffer_free(&text);
    digest found;
    sodium_bin2hex(found.text, sizeof found.text, hash, sizeof hash);
    return found;
}

static json_t *contents_json(const submission *bots, int count) {
    json_t *contents = json_array();
    for (const submission *bot = bots; bot < bots + count; bot++) {
        char fingerprint[2 * SUBMISSION_FINGERPRINT_BYTES + 1];
        sodium_bin2hex(fingerprint, sizeof fingerprint, bot->fingerprint, sizeof bot->fingerprint);
        json_array_append_new(contents, json_pack("[ss]", bot->name, fingerprint));
    }
    return contents;
}

/* It owes nothing to the opponent's place in the list, so that changing the list keeps the cache.
 */
static int64_t seed_of(const workbench *bench, const local_match *match) {
    const opposition *others = &bench->opponents[match->opponent];
    digest found = digest_of(json_pack("[Ioii]", (json_int_t)bench->settings.seed,
                                       contents_json(others->bots, others->bot_count),
                                       others->repetition, match->repeat));
    found.text[12] = '\0';
    return strtoll(found.text, NULL, 16);
}

/* The name stands for all that could change the result. */
static char *cache_path(const workbench *bench, const local_match *match, const match_plan *plan) {
    const opposition *others = &bench->opponents[match->opponent];
    digest name = digest_of(
        json_pack("[ssiis?ooo]", TANKARD_VERSION, rule_set_version(plan->settings.rules),
                  bench->java_release, bench->hosts.robot_memory_mb, bench->hosts.robot_libraries,
                  match_settings_json(&plan->settings), contents_json(match->bot, 1),
                  contents_json(others->bots, others->bot_count)));
    return text_format("%s/matches/%.2s/%s.json", bench->cache_folder, name.text, name.text + 2);
}

/* One that is missing or damaged is played again. */
static bool read_cached(const char *path, const match_plan *plan, local_match *match) {
    json_t *stored = json_load_file(path, 0, NULL);
    match->was_cached =
        json_array_size(json_field(stored, "results")) == (size_t)plan->entrant_count &&
        json_array_size(json_field(stored, "stats")) == (size_t)match_count_seats(plan);
    if (match->was_cached) {
        match->results = json_incref(json_field(stored, "results"));
        match->stats = json_incref(json_field(stored, "stats"));
        match->seconds = json_number_at(stored, "seconds");
    }
    json_decref(stored);
    return match->was_cached;
}

/* A forfeit may be the machine's doing, so it is not kept. */
static bool write_cached(const char *path, const local_match *match, failure *why) {
    for (size_t i = 0; i < json_array_size(match->results); i++) {
        if (!text_equal(json_text_at(json_array_get(match->results, i), "outcome"), "ok")) {
            return true;
        }
    }
    buffer text = {0};
    json_append_new(&text,
                    json_pack("{sO sO sf}", "results", match->results, "stats", match->stats,
                              "seconds", match->seconds),
                    JSON_COMPACT);
    bool is_written = file_replace(path, buffer_bytes(&text), why);
    buffer_free(&text);
    return is_written ||
           FAIL(why, why->kind, "%s; name another --cache, or give --no-cache", why->message);
}

static bool play(const workbench *bench, const match_plan *plan, const atomic_bool *stop,
                 local_match *match, failure *why) {
    stats_counter stats = {0};
    match_result result;
    int64_t began_ns = clock_now_ns();
    bool played = match_play(bench->supply, plan, &(match_observer){.stats = &stats, .stop = stop},
                             &result, why);
    if (played) {
        match->seconds = (double)(clock_now_ns() - began_ns) / SECOND_NS;
        match->stats = stats_sums_json(&stats);
        match->results = json_array();
        for (int i = 0; i < plan->entrant_count; i++) {
            json_t *row = json_pack("{ss ss}", "name", plan->entrants[i]->name, "version",
                                    plan->entrants[i]->version);
            json_array_append_new(match->results, match_add_result_json(row, &result.entrants[i]));
        }
    }
    stats_counter_free(&stats);
    return played;
}

match_plan workbench_plan(const workbench *bench, const submission *bot, size_t opponent) {
    const opposition *others = &bench->opponents[opponent];
    match_plan plan = {.settings = bench->settings, .entrant_count = 1, .entrants = {bot->package}};
    for (int i = 0; i < others->bot_count; i++) {
        plan.entrants[plan.entrant_count++] = others->bots[i].package;
    }
    return plan;
}

bool local_match_play(const workbench *bench, local_match *match, const atomic_bool *stop,
                      failure *why) {
    match_plan plan = workbench_plan(bench, match->bot, match->opponent);
    plan.settings.seed = match->seed = seed_of(bench, match);
    if (bench->cache_folder == NULL) {
        return play(bench, &plan, stop, match, why);
    }
    char *path = cache_path(bench, match, &plan);
    bool good = read_cached(path, &plan, match) ||
                (play(bench, &plan, stop, match, why) && write_cached(path, match, why));
    free(path);
    return good;
}

void local_match_free(local_match *match) {
    json_decref(match->results);
    json_decref(match->stats);
    *match = (local_match){0};
}

json_t *workbench_settings_json(const workbench *bench) {
    json_t *fields = match_settings_json(&bench->settings);
    json_object_del(fields, "debug");
    json_object_del(fields, "seed_requested");
    return fields;
}
