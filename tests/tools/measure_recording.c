/*
 * Plays a match, records it, checks that every frame comes back, and prints one JSON object of
 * sizes and times. It takes the arguments of `tankard play`.
 */
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "cli/play_plan.h"
#include "recording/frame_json.h"
#include "recording/recording.h"

typedef struct {
    recorder *writer;
    buffer chunk, expected, actual;
    int64_t bytes, add_ns, finish_ns, read_ns;
} measurement;

static void on_frame(void *context, const frame *world) {
    measurement *totals = context;
    int64_t start_ns = clock_now_ns();
    recorder_add(totals->writer, world);
    totals->add_ns += clock_now_ns() - start_ns;
    frame_json_append(&totals->expected, world, FRAME_JSON_RECORDED);
}

/* Into `text`, if there is one. */
static bool play_back(bytes chunk, buffer *text, failure *why) {
    playback *reader = playback_open(chunk, why);
    bool sound = reader != NULL;
    for (int turn = 0; sound && turn < playback_turn_count(reader); turn++) {
        const frame *world = playback_next(reader, why);
        sound = world != NULL;
        if (sound && text != NULL) {
            frame_json_append(text, world, FRAME_JSON_EXACT);
        }
    }
    playback_close(reader);
    return sound;
}

static bool on_round(void *context, const round_result *round, failure *why) {
    measurement *totals = context;
    int64_t start_ns = clock_now_ns();
    bool done = recorder_finish_round(totals->writer, &totals->chunk, why);
    int64_t finished_ns = clock_now_ns();
    done = done && play_back(buffer_bytes(&totals->chunk), NULL, why);
    totals->read_ns += clock_now_ns() - finished_ns;
    totals->finish_ns += finished_ns - start_ns;
    totals->bytes += (int64_t)totals->chunk.size;

    done = done && play_back(buffer_bytes(&totals->chunk), &totals->actual, why) &&
           (strcmp(buffer_text(&totals->actual), buffer_text(&totals->expected)) == 0 ||
            FAIL(why, FAILURE_SYSTEM, "round %d came back changed", round->round));
    totals->chunk.size = totals->expected.size = totals->actual.size = 0;
    return done;
}

static bool measure(const play_request *request, const match_plan *plan, failure *why) {
    measurement totals = {.writer = recorder_create()};
    match_observer observer = {.context = &totals, .on_frame = on_frame, .on_round = on_round};
    match_result result;
    host_supply *pool = hosts_create(&request->supply, why);
    bool played = pool != NULL && match_play(pool, plan, &observer, &result, why);
    if (played) {
        double turns = (double)result.turns;
        printf("{\"turns\": %.0f, \"bytes_per_turn\": %.2f, \"add_ns_per_turn\": %.0f, "
               "\"finish_ns_per_turn\": %.0f, \"read_ns_per_turn\": %.0f}\n",
               turns, (double)totals.bytes / turns, (double)totals.add_ns / turns,
               (double)totals.finish_ns / turns, (double)totals.read_ns / turns);
    }
    hosts_destroy(pool);
    recorder_destroy(totals.writer);
    buffer_free(&totals.chunk);
    buffer_free(&totals.expected);
    buffer_free(&totals.actual);
    return played;
}

int main(int argc, char **argv) {
    play_request request = play_parse_flags(argc, argv);
    if (!request.line.proceed) {
        return request.line.exit_status;
    }
    failure why;
    match_plan plan;
    play_cast cast;
    bot_sources sources = {.folders = request.robots_folders};
    bool measured = play_read_cast(&request, &sources, &cast, &why) &&
                    (!local_bots_need_build(&cast.bots) ||
                     FAIL(&why, FAILURE_INVALID, "build the robots first")) &&
                    play_make_plan(&request, &cast, &plan, &why) && measure(&request, &plan, &why);
    play_free_cast(&cast);
    bot_sources_free(&sources);
    return measured ? EXIT_DONE : command_fail(&why);
}
