#include "cli/play_observer.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/play_memory.h"
#include "play/results_text.h"
#include "play/roster.h"
#include "recording/frame_json.h"
#include "workbench/replay_page.h"

static const char CLEAR_LINE[] = "\r\033[K";

static bool open_file(output_file *file, failure *why) {
    if (file->path != NULL && (file->stream = fopen(file->path, "we")) == NULL) {
        failure_set_errno(why, "cannot write %s", file->path);
        why->kind = FAILURE_INVALID;
        return false;
    }
    return true;
}

static bool flush_file(output_file *file, failure *why) {
    return file->stream == NULL || (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           FAIL_ERRNO(why, "cannot write %s", file->path);
}

static bool close_file(output_file *file, failure *why) {
    return file->stream == NULL || fclose(file->stream) == 0 ||
           FAIL_ERRNO(why, "cannot write %s", file->path);
}

static void write_line(play_observer *self, const output_file *file) {
    buffer_append(&self->line, "\n", 1);
    fwrite(self->line.data, 1, self->line.size, file->stream);
    self->line.size = 0;
}

static void draw_progress(play_observer *self, const frame *world) {
    enum { BAR_WIDTH = 30, REDRAWS_PER_SECOND = 10 };
    if (clock_now_ns() < self->next_redraw_ns) {
        return;
    }
    self->next_redraw_ns = clock_now_ns() + SECOND_NS / REDRAWS_PER_SECOND;
    int rounds = self->plan->settings.rounds;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < BAR_WIDTH * (world->round - 1) / rounds ? '#' : '.';
    }
    fprintf(stderr, "%s[%s] round %d of %d, turn %d", CLEAR_LINE, bar, world->round, rounds,
            world->turn);
}

static void clear_progress(const play_observer *self) {
    if (self->shows_progress) {
        fputs(CLEAR_LINE, stderr);
    }
}

static void on_frame(void *context, const frame *world) {
    play_observer *self = context;
    if (self->trace.stream != NULL) {
        frame_json_append(&self->line, world, FRAME_JSON_EXACT);
        write_line(self, &self->trace);
    }
    if (self->recorder != NULL) {
        recorder_add(self->recorder, world);
    }
    if (self->shows_progress) {
        draw_progress(self, world);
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
static void show_note(const play_observer *self, int round, const log_entry *entry) {
    char *note =
        text_format("%s (seat %d), round %d, turn %d: %.*s", class_name_at(self->plan, entry->seat),
                    entry->seat, round, entry->turn, (int)entry->text.size - 1, entry->text.data);
    text_blank_controls(note);
    clear_progress(self);
    fprintf(stderr, "%s\n", note);
    free(note);
}

static bool pass_recording_on(play_observer *self, const round_result *round, failure *why) {
    const play_outputs *wanted = self->wanted;
    buffer chunk = {0};
    bool good =
        recorder_finish_round(self->recorder, &chunk, why) &&
        (self->page.stream == NULL ||
         replay_page_add_round(self->page.stream, self->plan, round, buffer_bytes(&chunk), why)) &&
        (wanted->compare_round == NULL ||
         wanted->compare_round(wanted->context, round, buffer_bytes(&chunk), why));
    buffer_free(&chunk);
    return good && flush_file(&self->page, why);
}

static bool on_round(void *context, const round_result *round, failure *why) {
    play_observer *self = context;
    for (size_t i = 0; i < round->log_count; i++) {
        if (round->log[i].from_server) {
            show_note(self, round->round, &round->log[i]);
        }
        if (self->logs.stream != NULL) {
            json_append_new(&self->line, log_entry_json(&round->log[i], round->round),
                            JSON_COMPACT);
            write_line(self, &self->logs);
        }
    }
    return flush_file(&self->trace, why) && flush_file(&self->logs, why) &&
           (self->recorder == NULL || pass_recording_on(self, round, why));
}

static void on_saved_data(void *context, int entrant, const file_set *data) {
    play_observer *self = context;
    clear_progress(self);
    self->has_lost_data =
        self->has_lost_data || !play_memory_save(self->wanted->memory_folder, self->plan, entrant,
                                                 data, &self->cause_of_loss);
}

bool play_observer_open(play_observer *self, failure *why) {
    self->shows_progress = isatty(STDERR_FILENO);
    if (self->page.path != NULL || self->wanted->compare_round != NULL) {
        self->recorder = recorder_create();
    }
    bool is_open = open_file(&self->trace, why) && open_file(&self->logs, why) &&
                   open_file(&self->results, why) && open_file(&self->page, why);
    if (self->page.stream != NULL) {
        replay_page_begin(self->page.stream);
    }
    return is_open;
}

match_observer play_observer_hooks(play_observer *self) {
    /* The file is the user's own, so it may hold far more than a server would keep. */
    enum { LOG_LIMIT = 256 * 1024 * 1024 };
    return (match_observer){.context = self,
                            .on_frame = on_frame,
                            .on_round = on_round,
                            .on_saved_data = self->plan->script == NULL ? on_saved_data : NULL,
                            .stats = &self->stats,
                            .log_limit = LOG_LIMIT};
}

void play_observer_write_results(play_observer *self, const match_result *result) {
    if (self->results.stream == NULL) {
        return;
    }
    roster names;
    roster_init(&names, self->plan, true);
    results_text_append(&self->line, result, self->plan->settings.rounds, names.side_names);
    fputs(buffer_text(&self->line), self->results.stream);
    roster_free(&names);
}

bool play_observer_close(play_observer *self, failure *why) {
    clear_progress(self);
    buffer_free(&self->line);
    recorder_destroy(self->recorder);
    stats_counter_free(&self->stats);
    bool page_written = close_file(&self->page, why);
    bool trace_written = close_file(&self->trace, why);
    bool logs_written = close_file(&self->logs, why);
    if (self->has_lost_data) {
        *why = self->cause_of_loss;
    }
    return close_file(&self->results, why) && logs_written && trace_written && page_written &&
           !self->has_lost_data;
}
