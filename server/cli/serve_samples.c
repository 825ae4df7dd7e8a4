#include "cli/serve_samples.h"

#include "archive/samples.h"
#include "base/log.h"
#include "bots/bots.h"
#include "bots/versions.h"
#include "ladders/ladders.h"
#include "ladders/setup.h"
#include "matches/matches.h"
#include "matches/orders.h"
#include "policy/policy.h"

/* Everyone has these files already, and `tankard rerun` needs those of all a match's bots. */
static bool store(database *transaction, const bot_upload *upload, failure *why) {
    added_bot added;
    bot_record bot;
    return bot_add(transaction, &FIRST_ADMIN, upload, &added, why) &&
           (!added.is_new ||
            (bot_lock(transaction, &FIRST_ADMIN, added.id, &bot, why) &&
             bot_set_privacy(transaction, &bot, (bot_privacy){.public_file = true}, why)));
}

static bool add_sample(database *db, const sample_set *samples, const char *name, int java_release,
                       failure *why) {
    buffer jar = {0};
    submission sample = {0};
    bot_upload upload = {&sample, .privacy = PRIVACY_PUBLIC, .needs_no_version = true};
    submission_options options = {.robot = name, .java_release = java_release};
    database *transaction =
        samples_make_jar(samples, name, &jar, why) &&
                submission_read_file(buffer_bytes(&jar), NULL, &options, &sample, why)
            ? db_begin(db, why)
            : NULL;
    bool stored = db_end(transaction, transaction != NULL && store(transaction, &upload, why), why);
    submission_free(&sample);
    buffer_free(&jar);
    /* A conflict is the same sample from an earlier Robocode, which past results refer to. */
    if (!stored && why->kind != FAILURE_CONFLICT && failure_is_users(why)) {
        log_warning("skipping the sample %s: %s", name, why->message);
    }
    return stored || failure_is_users(why);
}

static bool queue_match(database *db, json_t *body, int64_t *id, failure *why) {
    database *transaction = db_begin(db, why);
    return db_end(
        transaction,
        transaction != NULL && match_request_queue(transaction, &FIRST_ADMIN, body, id, why), why);
}

static bool queue_first_match(database *db, failure *why) {
    match_list existing;
    if (!matches_list(db, &(match_filter){.reader = FIRST_ADMIN}, (db_page){.limit = 1}, &existing,
                      why)) {
        return false;
    }
    bool is_first = existing.count == 0;
    match_list_free(&existing);

    json_t *request = json_pack("{s[ss] ss}", "bots", SAMPLE_FIRST, SAMPLE_SECOND, "rules",
                                rule_set_name(RULES_TANK_ROYALE));
    int64_t id = 0;
    bool done = !is_first || queue_match(db, request, &id, why);
    json_decref(request);
    return done;
}

bool serve_load_samples(database *db, int java_release, failure *why) {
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

static bool add_demo(database *transaction, const char *slug, const char *title, rule_set rules,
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
    bool good = ladder_add(transaction, slug, &terms, 0, &ladder.id, why) &&
                ladder_change(transaction, ladder.id, details, why) &&
                ladder_lock_for_change(transaction, slug, 0, &ladder, why);
    json_decref(details);
    for (size_t i = 0; good && i < COUNT_OF(BOTS); i++) {
        entry_request entry = {.who = FIRST_ADMIN, .force = true};
        good = bot_get(transaction, &FIRST_ADMIN, (bot_ref){.label = BOTS[i]}, &entry.bot, why) &&
               bot_lock(transaction, &FIRST_ADMIN, entry.bot.id, &entry.bot, why) &&
               ladder_enter(transaction, &ladder, &entry, true, why);
    }
    return good;
}

bool serve_make_demo(database *db, failure *why) {
    database *transaction = db_begin(db, why);
    json_t *slugs = transaction == NULL ? NULL : ladder_list_slugs(transaction, why);
    bool good =
        slugs != NULL &&
        (json_array_size(slugs) > 0 ||
         (add_demo(transaction, "demo-tank-royale", "Tank Royale demo", RULES_TANK_ROYALE, why) &&
          add_demo(transaction, "demo", "Classic demo", RULES_CLASSIC, why)));
    json_decref(slugs);
    return db_end(transaction, good, why);
}
