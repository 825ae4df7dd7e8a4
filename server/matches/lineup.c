#include "matches/lineup.h"

#include "base/buffer.h"
#include "bots/bots.h"
#include "hosts/java.h"
#include "matches/matches.h"
#include "matches/memory.h"
#include "matches/reruns.h"
#include "play/settings.h"
#include "play/summary.h"
#include "policy/policy.h"

static bool fetch_jar(database *db, jar_cache *jars, int64_t bot_id, buffer *jar, failure *why) {
    jar_hash hash;
    if (!bot_read_upload_hash(db, bot_id, hash.sha256, why)) {
        return false;
    }
    if (jar_cache_get(jars, &hash, jar)) {
        return true;
    }
    if (!bot_read_upload(db, bot_id, jar, why)) {
        return false;
    }
    jar_cache_put(jars, buffer_bytes(jar));
    return true;
}

static bot_package *unpack(database *db, jar_cache *jars, const match_entrant *entrant,
                           int java_release, failure *why) {
    if (entrant->is_remote) {
        return package_of_remote(entrant->name, entrant->version);
    }
    package_options options = {.robot = entrant->name, .java_release = java_release};
    buffer jar = {0};
    bot_package *package = fetch_jar(db, jars, entrant->bot_id, &jar, why)
                               ? package_read(buffer_bytes(&jar), &options, why)
                               : NULL;
    buffer_free(&jar);
    if (package == NULL) {
        failure_prefix(why, "cannot load %s", entrant->name);
    }
    return package;
}

static int first_entry_of(const match_summary *match, int64_t bot_id) {
    int index = 0;
    while (match->entrants[index].bot_id != bot_id) {
        index++;
    }
    return index;
}

static bool unpack_all(database *db, jar_cache *jars, const match_summary *match, lineup *loaded,
                       failure *why) {
    /* A class too new for this worker's Java is not the robot's fault: its upload was accepted. */
    java_runtime java;
    if (!java_find(&java, why)) {
        return false;
    }
    match_plan *plan = &loaded->plan;
    plan->settings = match->settings;
    plan->entrant_count = match->entrant_count;
    for (int i = 0; i < match->entrant_count; i++) {
        int first = first_entry_of(match, match->entrants[i].bot_id);
        if (first == i) {
            bot_package *package = unpack(db, jars, &match->entrants[i], java.release, why);
            if (package == NULL) {
                return false;
            }
            plan->entrants[i] = loaded->packages[loaded->package_count++] = package;
        }
        plan->entrants[i] = plan->entrants[first];
    }
    return true;
}

static void connect_remote_bots(const match_summary *match, const remote_bot remote_bots[MAX_SEATS],
                                match_plan *plan) {
    for (int i = 0; i < match->entrant_count; i++) {
        for (int j = 0; j < MAX_SEATS; j++) {
            if (remote_bots[j].id == match->entrants[i].bot_id) {
                plan->links[i] = remote_bots[j].link;
                plan->entrants[i]->members[0].traits.droid = remote_bots[j].is_droid;
            }
        }
    }
}

static bool find_arena(database *db, const char *name, lineup *loaded, failure *why) {
    if (!arenas_list(db, name, (db_page){.limit = 1}, &loaded->arenas, why)) {
        return false;
    }
    loaded->venue.address = loaded->arenas.items[0].address;
    loaded->plan.outside = &ARENA_REFEREE;
    loaded->plan.venue = &loaded->venue;
    return true;
}

bool lineup_load(database *db, jar_cache *jars, int64_t match_id,
                 const remote_bot remote_bots[MAX_SEATS], lineup *loaded, failure *why) {
    *loaded = (lineup){0};
    match_list found = {0};
    bool ready =
        match_get(db, &FIRST_ADMIN, match_id, &found, why) &&
        unpack_all(db, jars, &found.items[0], loaded, why) &&
        (!found.items[0].has_memory || memory_load(db, match_id, &loaded->plan, why)) &&
        (found.items[0].rerun.original_id == 0 ||
         rerun_load(db, match_id, &loaded->script, &loaded->plan, why)) &&
        (found.items[0].arena == NULL || find_arena(db, found.items[0].arena, loaded, why));
    if (ready) {
        loaded->has_memory = found.items[0].has_memory;
        loaded->original_id = found.items[0].rerun.original_id;
        connect_remote_bots(&found.items[0], remote_bots, &loaded->plan);
    }
    match_list_free(&found);
    return ready;
}

void lineup_free(lineup *loaded) {
    for (int i = 0; i < loaded->package_count; i++) {
        package_free(loaded->packages[i]);
    }
    loaded->package_count = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        file_set_free(&loaded->plan.saved_data[i]);
    }
    script_free(&loaded->script);
    arena_list_free(&loaded->arenas);
}

const char *lineup_rules_version(const lineup *loaded) {
    return loaded->plan.outside != NULL ? loaded->venue.version
                                        : rule_set_version(loaded->plan.settings.rules);
}
