/* Prints the CPU seconds that statistics add to a duel. It takes the files of its recordings. */
#include <stdio.h>

#include "base/clock.h"
#include "base/files.h"
#include "recording/recording.h"
#include "recording/stats.h"

enum { REPEATS = 50 };

static void play_back(const char *path, stats_counter *stats) {
    buffer chunk = {0};
    failure why;
    playback *reader = file_read(path, SIZE_MAX / 2, &chunk, &why)
                           ? playback_open(buffer_bytes(&chunk), &why)
                           : NULL;
    for (int turn = 0; reader != NULL && turn < playback_turn_count(reader); turn++) {
        const frame *world = playback_next(reader, &why);
        if (stats != NULL && world != NULL) {
            stats_count_frame(stats, world);
        }
    }
    playback_close(reader);
    buffer_free(&chunk);
}

static int64_t time_match(char **paths, bool counts) {
    int64_t began_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    stats_counter stats = {.width = 800, .height = 600};
    stats_seat_side(&stats, 1);
    stats_seat_side(&stats, 1);
    for (; *paths != NULL; paths++) {
        play_back(*paths, counts ? &stats : NULL);
    }
    buffer text = {0};
    if (counts) {
        json_append_new(&text, stats_join(stats_sums_json(&stats), stats_details_json(&stats)), 0);
    }
    buffer_free(&text);
    stats_counter_free(&stats);
    return clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - began_ns;
}

int main(int argc, char **argv) {
    int64_t added_ns = 0;
    for (int i = 0; argc > 1 && i < REPEATS; i++) {
        added_ns += time_match(argv + 1, true) - time_match(argv + 1, false);
    }
    printf("%f\n", (double)added_ns / REPEATS / SECOND_NS);
    return 0;
}
