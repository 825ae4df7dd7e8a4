/* `tankard rerun`: plays a server's match again on this machine, and holds it against the first. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/host_options.h"
#include "cli/play_plan.h"
#include "cli/remote.h"
#include "hosts/java.h"
#include "play/settings_json.h"
#include "recording/difference.h"

enum { EXIT_NOT_REPRODUCED = 3 };

typedef struct {
    const char *url, *replacement;
    int seat;
    bool debug;
    hosts_settings hosts;
    play_outputs outputs;

    rest_client server;
    long long id;
    json_t *original;
    local_bots bots;
    host_supply *supply;
    match_plan plan;
    match_script script;
    parting difference;
} local_rerun;

static const json_t *entrant_at(const local_rerun *self, size_t index) {
    return json_array_get(json_field(self->original, "entrants"), index);
}

static bool is_replaced(const local_rerun *self, size_t index) {
    const json_t *seats = json_field(entrant_at(self, index), "seats");
    int64_t first = json_integer_value(json_array_get(seats, 0));
    return self->seat >= first && self->seat < first + (int64_t)json_array_size(seats);
}

static bool fetch_bot(local_rerun *self, const json_t *entrant, int java_release, failure *why) {
    const char *name = json_text_at(entrant, "name");
    LIST_ADD(&self->bots, (submission){.name = text_copy(name)});
    submission *bot = &self->bots.items[self->bots.count - 1];
    buffer file = {0};
    if (rest_download(&self->server, &file, why, "bots/%lld/file",
                      (long long)json_integer_at(entrant, "bot_id"))) {
        package_options options = {.robot = name, .java_release = java_release};
        bot->package = package_read(buffer_bytes(&file), &options, why);
    }
    buffer_free(&file);
    return bot->package != NULL;
}

static bool gather_bots(local_rerun *self, failure *why) {
    java_runtime java;
    bool good = java_find(&java, why);
    bool is_seat_found = false;
    for (size_t i = 0; good && entrant_at(self, i) != NULL; i++) {
        is_seat_found |= is_replaced(self, i);
        good =
            is_replaced(self, i)
                ? local_bots_add_argument(&self->bots, &(bot_sources){.java_release = java.release},
                                          self->replacement, why)
                : fetch_bot(self, entrant_at(self, i), java.release, why);
    }
    return good && (is_seat_found || self->seat < 0 ||
                    FAIL(why, FAILURE_INVALID, "match %lld has no seat %d", self->id, self->seat));
}

/* Another bot than the one that saved it has no use for it. */
static bool unpack_saved_data(local_rerun *self, const json_t *row, failure *why) {
    size_t entrant = (size_t)json_integer_at(row, "entrant");
    if (entrant >= self->bots.count ||
        !text_equal(self->bots.items[entrant].name,
                    json_text_at(entrant_at(self, entrant), "name"))) {
        return true;
    }
    const char *letters = json_text_at(row, "zip");
    uint8_t *zip = memory_new(strlen(letters) + 1, 1);
    size_t size = 0;
    file_set *data = &self->plan.saved_data[entrant];
    bool good = (sodium_base642bin(zip, strlen(letters), letters, strlen(letters), NULL, &size,
                                   NULL, sodium_base64_VARIANT_ORIGINAL) == 0 ||
                 FAIL(why, FAILURE_SYSTEM, "the saved data is damaged")) &&
                jar_unpack((bytes){zip, size}, &(jar_tally){0}, data, why) &&
                saved_data_check(data, self->plan.entrants[entrant], why);
    free(zip);
    return good;
}

static bool make_plan(local_rerun *self, const json_t *script, failure *why) {
    match_plan *plan = &self->plan;
    self->script = script_read(script);
    *plan = (match_plan){.settings = match_default_settings(), .script = &self->script};
    bool good = match_settings_read(self->original, &plan->settings, why);
    plan->settings.debug |= self->debug;
    for (size_t i = 0; good && i < self->bots.count; i++) {
        const bot_package *bot = self->bots.items[i].package;
        size_t seat_count = json_array_size(json_field(entrant_at(self, i), "seats"));
        good = (i < MAX_SEATS && (size_t)bot->member_count == seat_count) ||
               FAIL(why, FAILURE_INVALID, "%s takes %d seats, where the match had %zu", bot->name,
                    bot->member_count, seat_count);
        plan->entrants[good ? plan->entrant_count++ : 0] = bot;
    }
    const json_t *data = json_field(script, "saved_data");
    for (size_t i = 0; good && i < json_array_size(data); i++) {
        good = unpack_saved_data(self, json_array_get(data, i), why);
    }
    return good && play_settle_plan(plan, why);
}

static bool compare_results(local_rerun *self, const round_result *round, failure *why) {
    json_t *rounds = rest_list(&self->server, why, "matches/%lld/rounds?", self->id);
    const json_t *first = json_array_get(rounds, (size_t)round->round - 1);
    bool is_same = json_integer_at(first, "turns") == round->turns;
    for (int i = 0; i < round->entrant_count; i++) {
        const json_t *result = json_array_get(json_field(first, "results"), (size_t)i);
        is_same = is_same && json_integer_at(result, "score") == round->entrants[i].card.total;
    }
    self->difference.round = is_same ? 0 : round->round;
    bool good = rounds != NULL;
    json_decref(rounds);
    return good;
}

static bool compare_round(void *context, const round_result *round, bytes recording, failure *why) {
    local_rerun *self = context;
    if (self->difference.round != 0) {
        return true;
    }
    if (json_is_true(json_field(self->original, "pruned"))) {
        return compare_results(self, round, why);
    }
    buffer first = {0};
    bool good =
        rest_download(&self->server, &first, why, "matches/%lld/rounds/%d/recording", self->id,
                      round->round) &&
        recordings_first_difference(buffer_bytes(&first), recording, &self->difference.turn, why);
    self->difference.round = self->difference.turn > 0 ? round->round : 0;
    buffer_free(&first);
    return good;
}

static void print_finding(const local_rerun *self) {
    parting place = self->difference;
    if (place.round == 0) {
        printf("It is the same as match %lld, %s.\n", self->id,
               json_is_true(json_field(self->original, "pruned")) ? "by each round's results"
                                                                  : "frame for frame");
    } else if (place.turn == 0) {
        printf("It parts from match %lld in round %d.\n", self->id, place.round);
    } else {
        printf("It parts from match %lld in round %d, at turn %d.\n", self->id, place.round,
               place.turn);
    }
}

static bool play(local_rerun *self, failure *why) {
    self->outputs.original_id = self->id;
    self->outputs.compare_round = compare_round;
    self->outputs.context = self;
    self->outputs.difference = &self->difference;
    json_t *script = NULL;
    bool good = (self->original = rest_get(&self->server, why, "matches/%lld", self->id)) != NULL &&
                (script = rest_get(&self->server, why, "matches/%lld/script", self->id)) != NULL &&
                gather_bots(self, why) &&
                (self->supply = hosts_create(&self->hosts, why)) != NULL &&
                local_bots_build(&self->bots, self->supply, why) && make_plan(self, script, why) &&
                play_here(self->supply, &self->plan, &self->outputs, why);
    json_decref(script);
    if (good && !self->outputs.json) {
        print_finding(self);
    }
    return good;
}

static bool rerun(local_rerun *self, command_line line, failure *why) {
    int64_t id = 0;
    if (line.operand_count != 1 || !text_to_integer(line.operands[0], &id)) {
        return FAIL(why, FAILURE_INVALID, "name one match, by its number");
    }
    if ((self->seat < 0) != (self->replacement == NULL)) {
        return FAIL(why, FAILURE_INVALID, "--seat and --bot must be given together");
    }
    self->id = id;
    self->server = rest_open(self->url);
    bool good = play(self, why);
    for (int i = 0; i < MAX_SEATS; i++) {
        file_set_free(&self->plan.saved_data[i]);
    }
    script_free(&self->script);
    hosts_destroy(self->supply);
    local_bots_free(&self->bots);
    json_decref(self->original);
    rest_close(&self->server);
    return good;
}

int rerun_command(int argc, char **argv) {
    local_rerun self = {.seat = -1,
                        .hosts = {.robot_memory_mb = HOSTS_DEFAULT_ROBOT_MEMORY_MB,
                                  .is_quiet = true,
                                  .skips_trial = true}};
    const command_option options[] = {
        {"seat", "N", "Put another version in this seat, counting from 0", .integer = &self.seat,
         .high = MAX_SEATS - 1},
        {"bot", "BOT", "That version, as for `tankard play`", .text = &self.replacement},
        OUTPUT_OPTIONS(self.outputs, self),
        URL_OPTION(self.url),
        HOST_OPTIONS(self.hosts),
    };
    const command_syntax syntax = {
        .name = "rerun",
        .operands = "ID",
        .description =
            "Plays a server's match again on this machine, with its seeds, its skipped turns and\n"
            "its saved data. You must be allowed to read the files of its bots. The exit status\n"
            "is 3 if it goes differently. " TOKEN_HELP,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    command_line line = options_parse(&syntax, argc, argv);
    failure why;
    if (!line.proceed || !rerun(&self, line, &why)) {
        return line.proceed ? command_fail(&why) : line.exit_status;
    }
    return self.difference.round == 0 ? EXIT_DONE : EXIT_NOT_REPRODUCED;
}
