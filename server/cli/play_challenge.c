#include "cli/play_challenge.h"

#include <stdio.h>
#include <stdlib.h>

#include "archive/challenge.h"
#include "base/json.h"
#include "cli/play_plan.h"

typedef struct {
    const play_request *request;
    challenge file;
    local_bots bots;     /* the challenger, and then each battle's opponents */
    LIST(size_t) counts; /* of each battle's opponents */
    host_supply *supply;
} challenge_run;

bool play_is_challenge(const play_request *request) {
    bool found = false;
    for (int i = 0; i < request->line.operand_count; i++) {
        found = found || challenge_is_meant(request->line.operands[i]);
    }
    return found;
}

static bool read_opponents(challenge_run *run, const bot_sources *sources, const char *line,
                           failure *why) {
    char *copy = text_copy(line);
    size_t count = 0;
    bool done = true;
    for (char *rest = copy, *item = NULL; done && (item = properties_next_item(&rest)) != NULL;
         count++) {
        done = (count + 1 < MAX_SEATS ||
                FAIL(why, FAILURE_INVALID, "a match has room for %d bots", MAX_SEATS)) &&
               local_bots_add_named(&run->bots, sources, bot_reference_parse(item), why);
    }
    LIST_ADD(&run->counts, count);
    free(copy);
    return done &&
           (count > 0 || FAIL(why, FAILURE_INVALID, "the line \"%s\" names no opponent", line));
}

static bool read_operands(challenge_run *run, bot_sources *sources, failure *why) {
    const play_request *request = run->request;
    char **operands = request->line.operands;
    if (request->line.operand_count != 2 || request->trace_path != NULL ||
        request->logs_path != NULL || request->results_path != NULL) {
        return FAIL(why, FAILURE_INVALID,
                    "a challenge takes one bot, as in `tankard play BOT FILE.rrc`, and writes no "
                    "--trace, --logs or --results");
    }
    int file = challenge_is_meant(operands[1]);
    char *folder = text_folder(operands[file]);
    text_list_add(&sources->folders, text_format("%s.", folder));
    free(folder);
    bool done = challenge_read_file(operands[file], &run->file, why) &&
                local_bots_add_argument(&run->bots, sources, operands[!file], why);
    for (size_t i = 0; done && i < run->file.battles.count; i++) {
        done = read_opponents(run, sources, run->file.battles.items[i], why);
    }
    return done;
}

static double share_of(int64_t own, int64_t other) {
    return own + other == 0 ? 50 : 100 * (double)own / (double)(own + other);
}

static double score_against(scoring_style style, const score_card *own, const score_card *other,
                            int rounds) {
    switch (style) {
    case STYLE_SURVIVAL_FIRSTS:
        return share_of(own->firsts, other->firsts);
    case STYLE_SURVIVAL_SCORE:
        return share_of(own->survival, other->survival);
    case STYLE_BULLET_DAMAGE:
        return (double)own->bullet_damage / rounds;
    case STYLE_MOVEMENT:
        return 100 - (double)other->bullet_damage / rounds;
    default:
        return share_of(own->total, other->total);
    }
}

/* In a melee the score is the mean over the opponents. */
static json_t *play_battle(const challenge_run *run, size_t index, const submission *opponents,
                           failure *why) {
    match_settings settings = match_request_defaults();
    settings.rounds = run->file.rounds;
    settings.battlefield.width = run->file.width;
    settings.battlefield.height = run->file.height;
    match_plan plan = {.settings = play_apply_flags(run->request, settings),
                       .entrant_count = 1,
                       .entrants = {run->bots.items[0].package}};
    size_t count = run->counts.items[index];
    for (size_t i = 0; i < count; i++) {
        plan.entrants[plan.entrant_count++] = opponents[i].package;
    }
    match_result result;
    if (!play_settle_plan(&plan, why) ||
        !match_play(run->supply, &plan, &(match_observer){0}, &result, why)) {
        return NULL;
    }
    double sum = 0;
    for (size_t i = 1; i <= count; i++) {
        sum += score_against(run->file.style, &result.entrants[0].card, &result.entrants[i].card,
                             plan.settings.rounds);
    }
    return json_pack("{ss so si ss sI}", "opponents", run->file.battles.items[index], "score",
                     json_measure(sum / (double)count), "rounds", plan.settings.rounds, "rules",
                     rule_set_name(plan.settings.rules), "seed", (json_int_t)plan.settings.seed);
}

static void print_battle(const json_t *battle) {
    char *opponents = text_copy(json_text_at(battle, "opponents"));
    text_blank_controls(opponents);
    printf("%7.2f  %s (%s rules, seed %lld)\n", json_number_value(json_field(battle, "score")),
           opponents, json_text_at(battle, "rules"), (long long)json_integer_at(battle, "seed"));
    fflush(stdout);
    free(opponents);
}

static bool play_battles(const challenge_run *run, json_t *battles, failure *why) {
    const submission *opponents = run->bots.items + 1;
    double sum = 0;
    for (size_t i = 0; i < run->counts.count; opponents += run->counts.items[i++]) {
        json_t *battle = play_battle(run, i, opponents, why);
        if (json_array_append_new(battles, battle) != 0) {
            return false;
        }
        sum += json_number_value(json_field(battle, "score"));
        if (!run->request->json) {
            print_battle(battle);
        }
    }
    double mean = sum / (double)run->counts.count;
    const char *style = scoring_style_name(run->file.style);
    if (run->request->json) {
        command_print_json(json_pack("{ss ss so sO}", "title", run->file.title, "style", style,
                                     "score", json_measure(mean), "battles", battles));
    } else {
        printf("%7.2f  on average, by %s\n", mean, style);
    }
    return true;
}

bool play_challenge(const play_request *request, bot_sources *sources, failure *why) {
    challenge_run run = {.request = request};
    json_t *battles = json_array();
    bool done = read_operands(&run, sources, why) &&
                (run.supply = hosts_create(&request->supply, why)) != NULL &&
                local_bots_build(&run.bots, run.supply, why) && play_battles(&run, battles, why);
    hosts_destroy(run.supply);
    json_decref(battles);
    free(run.counts.items);
    local_bots_free(&run.bots);
    challenge_free(&run.file);
    return done;
}
