#include "cli/serve_samples.h"

#include "api/match_request.h"
#include "archive/samples.h"
#include "base/log.h"
#include "store/bot_changes.h"

static bool add_sample(store *db, const sample_set *samples, const char *name, int java_release,
                       failure *why) {
    package_options options = {.robot = name, .java_release = java_release};
    buffer jar = {0};
    bot_package *package = samples_make_jar(samples, name, &jar, why)
                               ? package_read(buffer_bytes(&jar), &options, why)
                               : NULL;
    bot_upload upload = {package, buffer_bytes(&jar), .is_private = false};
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

    json_t *request = json_pack("{s[ss]}", "bots", SAMPLE_FIRST, SAMPLE_SECOND);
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
