#include "cli/serve_samples.h"

#include "api/match_request.h"
#include "api/mentions.h"
#include "archive/samples.h"
#include "base/log.h"
#include "league/entering.h"
#include "store/bot_changes.h"

static bool add_sample(store *db, const sample_set *samples, const char *name, int java_release,
                       failure *why) {
    package_options options = {.robot = name, .java_release = java_release};
    buffer jar = {0};
    bot_package *package = samples_make_jar(samples, name, &jar, why)
                               ? package_read(buffer_bytes(&jar), &options, why)
                               : NULL;
    bot_upload upload = {package, buffer_bytes(&jar), PRIVACY_PUBLIC};
    added_bot added;
    store *transaction = package == NULL ? NULL : store_begin(db, why);
    bool stored = store_end(
        transaction,
        transaction != NULL && store_add_bot(transaction, &FIRST_ADMIN, &upload, &added, why), why);
    package_free(package);
    buffer_free(&jar);
    /* A conflict is the same sample from an earlier Robocode, which past results refer to. */
    if (!stored && why->kind != FAILURE_CONFLICT && failure_is_users(why)) {
        log_warning("skipping the sample %s: %s", name, why->message);
    }
    return stored || failure_is_users(why);
}

static bool queue_first_match(store *db, failure *why) {
    match_list existing;
    if (!store_list_matches(db, &(match_filter){.reader = FIRST_ADMIN}, (store_page){.limit = 1},
                            &existing, why)) {
        return false;
    }
    bool is_first = existing.count == 0;
    match_list_free(&existing);

    json_t *request = json_pack("{s[ss] ss}", "bots", SAMPLE_FIRST, SAMPLE_SECOND, "rules",
                                rule_set_name(RULES_TANK_ROYALE));
    int64_t id = 0;
    bool done = !is_first || match_request_queue(db, &FIRST_ADMIN, request, &id, why);
    json_decref(request);
    return done;
}

bool serve_load_samples(store *db, int java_release, failure *why) {
    sample_set *samples = samples_open(why);
    if (samples == NULL) {
        return false;
    }
    bool loaded = true;
    for (size_t i = 0; loaded && i < samples_count(samples); i++) {
        loaded = add_sample(db, samples, samples_name(samples, i), java_release, why);
    }
    samples_close(samples);
    return loaded && queue_first_match(db, why);
}

static bool add_demo(store *transaction, const char *slug, const char *title, rule_set rules,
                     failure *why) {
    static const char *const BOTS[] = {"sample.Walls",     "sample.SpinBot",    "sample.Tracker",
                                       "sample.Crazy",     "sample.RamFire",    "sample.Corners",
                                       "sample.TrackFire", "sample.VelociRobot"};
    competition_rules terms = preset_rules(&PRESETS[0]);
    terms.settings.rounds = 10;
    terms.settings.rules = rules;
    json_t *details =
        json_pack("{ss so si}", "title", title, "description",
                  json_sprintf("Robocode's sample robots, in ten-round duels under the %s rules.",
                               rule_set_name(rules)),
                  "target_battles", 14);
    ladder_record ladder;
    bool good = store_add_ladder(transaction, slug, &terms, 0, &ladder.id, why) &&
                store_change_ladder(transaction, ladder.id, details, why) &&
                store_get_ladder(transaction, slug, 0, &ladder, why);
    json_decref(details);
    for (size_t i = 0; good && i < COUNT_OF(BOTS); i++) {
        json_t *name = json_string(BOTS[i]);
        bot_list found;
        good = mention_find(transaction, &FIRST_ADMIN, name, &found, why) &&
               entering_ladder(transaction, &ladder,
                               &(entry_request){FIRST_ADMIN, found.items, .force = true}, why);
        bot_list_free(&found);
        json_decref(name);
    }
    return good;
}

bool serve_make_demo(store *db, failure *why) {
    store *transaction = store_begin(db, why);
    json_t *slugs = transaction == NULL ? NULL : store_list_ladder_slugs(transaction, why);
    bool good =
        slugs != NULL &&
        (json_array_size(slugs) > 0 ||
         (add_demo(transaction, "demo-tank-royale", "Tank Royale demo", RULES_TANK_ROYALE, why) &&
          add_demo(transaction, "demo", "Classic demo", RULES_CLASSIC, why)));
    json_decref(slugs);
    return store_end(transaction, good, why);
}
