#include "cli/workbench_setup.h"

#include <stdlib.h>

#include "base/files.h"
#include "cli/play_plan.h"
#include "hosts/java.h"

/* It goes on past an opponent that cannot be read, so that one run tells of them all. */
static bool read_opponents(workbench_setup *self, const bot_sources *sources, failure *why) {
    text_list troubles = {0};
    for (size_t i = 0; i < self->named.lines.count; i++) {
        const text_list *members = &self->named.lines.items[i].members;
        for (size_t j = 0; j < members->count; j++) {
            const char *member = members->items[j];
            if (!local_bots_add_argument(&self->bots, sources, member, why)) {
                bool is_absent = why->kind == FAILURE_NOT_FOUND && !bot_file_is_meant(member);
                text_list_add(&troubles, is_absent ? text_format("%s was not found", member)
                                                   : text_copy(why->message));
            }
        }
    }
    text_list_sort_unique(&troubles);
    size_t count = troubles.count;
    for (size_t i = 0; i < count; i++) {
        text_blank_controls(troubles.items[i]);
        fprintf(stderr, "%s\n", troubles.items[i]);
    }
    text_list_free(&troubles);
    return count == 0 ||
           FAIL(why, FAILURE_INVALID,
                "%zu of the opponents cannot be played. Names are looked up among the samples, "
                "beside a challenge's file, and in each folder that --robots names",
                count);
}

static char *label_of(const submission *bots, int count) {
    buffer text = {0};
    for (int i = 0; i < count; i++) {
        char *label = text_label(bots[i].name, bots[i].version);
        buffer_printf(&text, "%s%s", i == 0 ? "" : ", ", label);
        free(label);
    }
    return buffer_text(&text);
}

static bool are_same(const opposition *one, const opposition *other) {
    bool same = one->bot_count == other->bot_count;
    for (int i = 0; same && i < one->bot_count; i++) {
        same = submission_is_same(&one->bots[i], &other->bots[i]);
    }
    return same;
}

static void list_opponents(workbench_setup *self) {
    const submission *bots = self->bots.items + self->tested_count;
    for (size_t i = 0; i < self->named.lines.count; i++) {
        const opponent_line *line = &self->named.lines.items[i];
        opposition next = {NULL, line->group, bots, .bot_count = (int)line->members.count};
        text_list_add(&self->labels, label_of(bots, next.bot_count));
        next.label = self->labels.items[i];
        for (size_t earlier = 0; earlier < i; earlier++) {
            next.repetition += are_same(&self->opponents.items[earlier], &next);
        }
        LIST_ADD(&self->opponents, next);
        bots += next.bot_count;
    }
    self->bench.opponents = self->opponents.items;
    self->bench.opponent_count = self->opponents.count;
}

bool workbench_read(workbench_setup *self, order_flags *order, char *const *tested, size_t count,
                    failure *why) {
    *self = (workbench_setup){.tested_count = count};
    java_runtime java;
    bool good = java_find(&java, why) && opponents_read(&order->against, &self->named, why) &&
                order_settings(order, &self->named.file, &self->bench.settings, why);
    if (!good) {
        return false;
    }
    self->bench.java_release = order->sources.java_release = java.release;
    for (size_t i = 0; i < self->named.challenge_folders.count; i++) {
        text_list_add(&order->sources.folders, text_copy(self->named.challenge_folders.items[i]));
    }
    for (size_t i = 0; good && i < count; i++) {
        good = local_bots_add_argument(&self->bots, &order->sources, tested[i], why);
    }
    good = good && read_opponents(self, &order->sources, why);
    if (good) {
        list_opponents(self);
    }
    return good;
}

/* One rule set serves all the matches, or their scores could not be summed or compared. */
static bool settle_settings(workbench_setup *self, failure *why) {
    bool are_all_classic = true;
    for (size_t i = 0; i < self->bots.count; i++) {
        are_all_classic = are_all_classic && self->bots.items[i].package->origin == ORIGIN_CLASSIC;
    }
    match_settle_rules(&self->bench.settings, are_all_classic);
    self->bench.settings.seed_requested = true;
    bool good = true;
    for (size_t i = 0; good && i < self->tested_count * self->opponents.count; i++) {
        match_plan plan = workbench_plan(&self->bench, &self->bots.items[i % self->tested_count],
                                         i / self->tested_count);
        good = play_settle_plan(&plan, why);
    }
    return good;
}

bool workbench_open(workbench_setup *self, const workbench_flags *flags, failure *why) {
    workbench *bench = &self->bench;
    self->usual_cache = file_cache_folder();
    bench->cache_folder = flags->cache_folder != NULL ? flags->cache_folder : self->usual_cache;
    bench->cache_folder = flags->skips_cache ? NULL : bench->cache_folder;
    bench->thread_count = flags->jobs > 0 ? flags->jobs : capacity_count_cores();
    bench->hosts = flags->hosts;
    bench->hosts.spare_hosts = 2 * bench->thread_count;
    bench->hosts.skips_trial = bench->settings.turn_budget_ms != TURN_BUDGET_CALIBRATED;
    bench->supply = hosts_create(&bench->hosts, why);
    return bench->supply != NULL && local_bots_build(&self->bots, bench->supply, why) &&
           settle_settings(self, why);
}

void workbench_free(workbench_setup *self) {
    hosts_destroy(self->bench.supply);
    local_bots_free(&self->bots);
    opponents_free(&self->named);
    free(self->opponents.items);
    text_list_free(&self->labels);
    free(self->usual_cache);
}
