#include "workbench/comparison_run.h"

#include <stdlib.h>

#include "base/text.h"
#include "rating/comparison.h"
#include "workbench/match_pool.h"

/* The versions have these ids, and each opponent one of those that follow. */
static const int64_t VERSION_IDS[] = {0, 1};

typedef struct {
    const workbench *bench;
    const submission *versions;
    LIST(const submission *) bots; /* by id */
    json_t *identities;
    comparison findings;
    LIST(local_match) matches; /* two for each pair; one that has yet to end is all zeros */
    int ended, cached, forfeits;
    stats_sum sums[2][2]; /* each version's own, and its opponents' */
} local_comparison;

static void add_identity(local_comparison *self, const submission *bot) {
    char key[24];
    snprintf(key, sizeof key, "%zu", self->bots.count);
    json_object_set_new(
        self->identities, key,
        json_pack("{sn ss ss}", "bot_id", "name", bot->name, "version", bot->version));
    LIST_ADD(&self->bots, bot); // NOLINT(bugprone-sizeof-expression): the items are pointers
}

static int64_t id_of_opponent(local_comparison *self, const submission *bot) {
    size_t id = COUNT_OF(VERSION_IDS);
    while (id < self->bots.count && !submission_is_same(self->bots.items[id], bot)) {
        id++;
    }
    if (id == self->bots.count) {
        add_identity(self, bot);
    }
    return (int64_t)id;
}

static bool choose_match(void *context, local_match *next) {
    local_comparison *self = context;
    size_t place = self->matches.count;
    size_t pair = place / 2;
    size_t count = self->bench->opponent_count;
    if ((int64_t)pair >= self->findings.test.most) {
        return false;
    }
    *next = (local_match){&self->versions[place % 2],
                          comparison_opponent_of_pair(self->bench->settings.seed, count, pair),
                          (int)(pair / count), .tag = place};
    LIST_ADD(&self->matches, (local_match){0});
    return true;
}

static void add_pair(local_comparison *self, local_match pair[2]) {
    const opposition *others = &self->bench->opponents[pair->opponent];
    battle_side sides[2][MAX_SEATS];
    for (int version = 0; version < 2; version++) {
        bool has_forfeit = false;
        for (int i = 0; i <= others->bot_count; i++) {
            const json_t *result = json_array_get(pair[version].results, (size_t)i);
            sides[version][i] = (battle_side){
                i == 0 ? version : id_of_opponent(self, &others->bots[i - 1]),
                json_integer_at(result, "score"), (int)json_integer_at(result, "firsts")};
            stats_sum more = stats_of_entrant(pair[version].stats, i);
            stats_add(&self->sums[version][i > 0], &more);
            has_forfeit |= !text_equal(json_text_at(result, "outcome"), "ok");
        }
        self->forfeits += has_forfeit;
        local_match_free(&pair[version]);
    }
    comparison_add_pair(&self->findings, (const battle_side *[]){sides[0], sides[1]},
                        1 + others->bot_count);
}

static bool take_match(void *context, local_match *ended) {
    local_comparison *self = context;
    self->matches.items[ended->tag] = *ended;
    self->ended++;
    self->cached += ended->was_cached;
    for (size_t next = 2 * (size_t)self->findings.test.count;
         self->findings.found == VERDICT_OPEN && next + 1 < self->matches.count &&
         self->matches.items[next].results != NULL && self->matches.items[next + 1].results != NULL;
         next += 2) {
        add_pair(self, &self->matches.items[next]);
    }
    return self->findings.found == VERDICT_OPEN;
}

char *comparison_describe_interval(const json_t *report) {
    buffer text = {0};
    buffer_printf(&text, "%+.2f points", json_number_at(report, "difference"));
    if (json_field(report, "low") != NULL) {
        buffer_printf(&text, ", %g%% interval %+.2f to %+.2f",
                      100 * json_number_at(report, "confidence"), json_number_at(report, "low"),
                      json_number_at(report, "high"));
    }
    long long pairs = json_integer_at(report, "pairs");
    buffer_printf(&text, ", after %lld pair%s of matches", pairs, pairs == 1 ? "" : "s");
    return buffer_text(&text);
}

static void print_progress(void *context, FILE *out) {
    local_comparison *self = context;
    json_t *report = comparison_json(&self->findings, VERSION_IDS, self->identities);
    char *interval = comparison_describe_interval(report);
    fputs(interval, out);
    free(interval);
    json_decref(report);
}

static json_t *report_of(local_comparison *self) {
    json_t *report = comparison_json(&self->findings, VERSION_IDS, self->identities);
    for (int version = 0; version < 2; version++) {
        json_object_update_new(
            json_field(report, version == 0 ? "candidate" : "baseline"),
            json_pack("{so so}", "stats", stats_add_json(json_object(), &self->sums[version][0]),
                      "opponent_stats", stats_add_json(json_object(), &self->sums[version][1])));
    }
    json_t *batch = workbench_settings_json(self->bench);
    json_object_set_new(batch, "matches",
                        json_pack("{si si si}", "finished", self->ended, "cached", self->cached,
                                  "forfeited", self->forfeits));
    json_object_update_new(report,
                           json_pack("{sn ss so}", "id", "state", "finished", "batch", batch));
    return report;
}

json_t *comparison_run(const workbench *bench, const submission versions[2], sequential_test test,
                       failure *why) {
    local_comparison self = {bench, versions, .identities = json_object(),
                             .findings = comparison_begin(test, bench->opponent_count)};
    add_identity(&self, &versions[0]);
    add_identity(&self, &versions[1]);
    pool_owner owner = {&self, choose_match, take_match, print_progress};
    json_t *report = match_pool_run(bench, &owner, why) ? report_of(&self) : NULL;
    for (size_t i = 0; i < self.matches.count; i++) {
        local_match_free(&self.matches.items[i]);
    }
    free(self.matches.items);
    free((void *)self.bots.items);
    json_decref(self.identities);
    comparison_free(&self.findings);
    return report;
}
