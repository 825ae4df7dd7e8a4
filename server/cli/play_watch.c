#include "cli/play_watch.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/play_memory.h"
#include "play/results_text.h"
#include "play/roster.h"
#include "recording/frame_json.h"

static const char CLEAR_LINE[] = "\r\033[K";

static bool open_file(watch_file *file, failure *why) {
    if (file->path != NULL && (file->stream = fopen(file->path, "we")) == NULL) {
        failure_set_errno(why, "cannot write %s", file->path);
        why->kind = FAILURE_INVALID;
        return false;
    }
    return true;
}

static bool flush_file(watch_file *file, failure *why) {
    return file->stream == NULL || (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           FAIL_ERRNO(why, "cannot write %s", file->path);
}

static bool close_file(watch_file *file, failure *why) {
    return file->stream == NULL || fclose(file->stream) == 0 ||
           FAIL_ERRNO(why, "cannot write %s", file->path);
}

static void write_line(play_watch *watch, const watch_file *file) {
    buffer_append(&watch->line, "\n", 1);
    fwrite(watch->line.data, 1, watch->line.size, file->stream);
    watch->line.size = 0;
}

static void draw_progress(play_watch *watch, const frame *world) {
    enum { BAR_WIDTH = 30, REDRAWS_PER_SECOND = 10 };
    if (clock_now_ns() < watch->next_redraw_ns) {
        return;
    }
    watch->next_redraw_ns = clock_now_ns() + SECOND_NS / REDRAWS_PER_SECOND;
    int rounds = watch->plan->settings.rounds;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < BAR_WIDTH * (world->round - 1) / rounds ? '#' : '.';
    }
    fprintf(stderr, "%s[%s] round %d of %d, turn %d", CLEAR_LINE, bar, world->round, rounds,
            world->turn);
}

static void clear_progress(const play_watch *watch) {
    if (watch->shows_progress) {
        fputs(CLEAR_LINE, stderr);
    }
}

static void on_frame(void *context, const frame *world) {
    play_watch *watch = context;
    if (watch->trace.stream != NULL) {
        frame_json_append(&watch->line, world, FRAME_JSON_EXACT);
        write_line(watch, &watch->trace);
    }
    if (watch->shows_progress) {
        draw_progress(watch, world);
    }
}

static const char *class_name_at(const match_plan *plan, int seat) {
    const bot_package *const *entrant = plan->entrants;
    for (; seat >= (*entrant)->member_count; entrant++) {
        seat -= (*entrant)->member_count;
    }
    return (*entrant)->members[seat].class_name;
}

/* A note may quote a robot's exception, which must not get to steer the terminal. */
static void show_note(const play_watch *watch, int round, const log_entry *entry) {
    char *note = text_format("%s (seat %d), round %d, turn %d: %.*s",
                             class_name_at(watch->plan, entry->seat), entry->seat, round,
                             entry->turn, (int)entry->text.size - 1, entry->text.data);
    text_blank_controls(note);
    clear_progress(watch);
    fprintf(stderr, "%s\n", note);
    free(note);
}

static void write_entry(play_watch *watch, int round, const log_entry *entry) {
    json_t *row = json_pack("{s:i, s:i, s:i, s:s, s:s%}", "seat", entry->seat, "round", round,
                            "turn", entry->turn, "source", entry->from_server ? "server" : "bot",
                            "text", entry->text.data, entry->text.size);
    json_append_new(&watch->line, row, JSON_COMPACT);
    write_line(watch, &watch->logs);
}

static bool on_round(void *context, const round_result *round, failure *why) {
    play_watch *watch = context;
    for (size_t i = 0; i < round->log_count; i++) {
        if (round->log[i].from_server) {
            show_note(watch, round->round, &round->log[i]);
        }
        if (watch->logs.stream != NULL) {
            write_entry(watch, round->round, &round->log[i]);
        }
    }
    return flush_file(&watch->trace, why) && flush_file(&watch->logs, why);
}

static void on_saved_data(void *context, int entrant, const file_set *data) {
    play_watch *watch = context;
    clear_progress(watch);
    watch->has_lost_data =
        watch->has_lost_data ||
        !play_memory_save(watch->memory_folder, watch->plan, entrant, data, &watch->cause_of_loss);
}

bool play_watch_open(play_watch *watch, failure *why) {
    watch->shows_progress = isatty(STDERR_FILENO);
    return open_file(&watch->trace, why) && open_file(&watch->logs, why) &&
           open_file(&watch->results, why);
}

match_observer play_watch_observer(play_watch *watch) {
    /* The file is the user's own, so it may hold far more than a server would keep. */
    enum { LOG_LIMIT = 256 * 1024 * 1024 };
    return (match_observer){.context = watch,
                            .on_frame = on_frame,
                            .on_round = on_round,
                            .on_saved_data = on_saved_data,
                            .log_limit = LOG_LIMIT};
}

void play_watch_write_results(play_watch *watch, const match_result *result) {
    if (watch->results.stream == NULL) {
        return;
    }
    roster names;
    roster_init(&names, watch->plan, true);
    results_text_append(&watch->line, result, watch->plan->settings.rounds, names.side_names);
    fputs(buffer_text(&watch->line), watch->results.stream);
    roster_free(&names);
}

bool play_watch_close(play_watch *watch, failure *why) {
    clear_progress(watch);
    buffer_free(&watch->line);
    bool trace_written = close_file(&watch->trace, why);
    bool logs_written = close_file(&watch->logs, why);
    if (watch->has_lost_data) {
        *why = watch->cause_of_loss;
    }
    return close_file(&watch->results, why) && logs_written && trace_written &&
           !watch->has_lost_data;
}
