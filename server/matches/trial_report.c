#include "matches/trial_report.h"

#include <string.h>

#include "base/text.h"

/* Takes the first line, with its line end, off `rest`. */
static bytes take_line(bytes *rest) {
    const uint8_t *end = memchr(rest->data, '\n', rest->size);
    bytes line = {rest->data, end == NULL ? rest->size : (size_t)(end - rest->data) + 1};
    *rest = (bytes){rest->data + line.size, rest->size - line.size};
    return line;
}

static bool starts_with(bytes line, const char *prefix) {
    return line.size >= strlen(prefix) && memcmp(line.data, prefix, strlen(prefix)) == 0;
}

static bool contains(bytes text, bytes part) {
    return text.size > 0 && memmem(text.data, text.size, part.data, part.size) != NULL;
}

static bool names_throwable(bytes line) {
    return contains(line, bytes_of_text("Exception")) || contains(line, bytes_of_text("Error"));
}

/*
 * Java prints a heading, whose message may run over several lines, and then "\tat" lines. So the
 * heading is the last line before those to name a throwable, or failing that simply the last.
 */
static bytes find_stack_trace(bytes text) {
    const uint8_t *heading = NULL;
    const uint8_t *previous = text.data;
    bytes rest = text;
    while (rest.size > 0 && !starts_with(rest, "\tat ")) {
        bytes line = take_line(&rest);
        heading = names_throwable(line) ? line.data : heading;
        previous = line.data;
    }
    if (rest.size == 0) {
        return (bytes){0};
    }
    while (starts_with(rest, "\t") || starts_with(rest, "Caused by: ")) {
        take_line(&rest);
    }
    const uint8_t *start = heading == NULL ? previous : heading;
    return (bytes){start, (size_t)(rest.data - start)};
}

/* What Python or the Java compiler says of a hosted bot runs from its first line to the end. */
static bytes find_complaint(bytes text) {
    for (bytes rest = text; rest.size > 0;) {
        bytes from_here = rest;
        bytes line = take_line(&rest);
        if (starts_with(line, "Traceback (most recent call last)") ||
            starts_with(line, "  File \"") ||
            (contains(line, bytes_of_text(".java:")) &&
             contains(line, bytes_of_text(": error: ")))) {
            return from_here;
        }
    }
    return find_stack_trace(text);
}

/* Cuts between characters. */
static void append_within_limit(buffer *out, bytes text) {
    size_t size = text.size;
    if (size > TRIAL_REPORT_MAX_BYTES - out->size) {
        size = TRIAL_REPORT_MAX_BYTES - out->size;
        while (!text_is_valid((const char *)text.data, size)) {
            size--;
        }
    }
    buffer_append(out, text.data, size);
}

void trial_report_add_frame(trial_report *self, const frame *world) {
    for (int seat = 0; seat < world->tank_count; seat++) {
        const tank_state *tank = &world->tanks[seat];
        self->has_acted |= tank->speed != 0 || tank->turn_rate != 0 || tank->gun_turn_rate != 0 ||
                           tank->radar_turn_rate != 0;
    }
    for (size_t i = 0; i < world->event_count; i++) {
        self->has_acted |= world->events[i].type == EVENT_BULLET_FIRED;
    }
}

/* The Python API prints what escapes from run(), from the function that called it, and plays on. */
static bool escaped_from_python_run(bytes text) {
    return contains(find_complaint(text), bytes_of_text(", in runnable\n"));
}

void trial_report_add_round(trial_report *self, const round_result *round) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        self->has_thrown |= round->faults[seat] == FAULT_THREW;
        self->has_hung |= round->faults[seat] == FAULT_HUNG;
    }
    for (size_t i = 0; i < round->log_count; i++) {
        const log_entry *entry = &round->log[i];
        self->has_thrown |= !entry->from_server && escaped_from_python_run(entry->text);
        if (entry->from_server && !contains(buffer_bytes(&self->notes), entry->text)) {
            append_within_limit(&self->notes, entry->text);
        } else if (!entry->from_server && self->stack_trace.size == 0) {
            append_within_limit(&self->stack_trace, find_complaint(entry->text));
        }
    }
}

static const char *outcome_name(const trial_report *self, match_outcome worst) {
    if (worst != OUTCOME_OK || self->has_hung) {
        return match_outcome_name(worst != OUTCOME_OK ? worst : OUTCOME_STALLED);
    }
    if (self->has_thrown || (!self->has_acted && self->stack_trace.size > 0)) {
        return "threw";
    }
    return self->has_acted ? match_outcome_name(OUTCOME_OK) : "never_acted";
}

trial_findings trial_report_conclude(trial_report *self, const match_result *result) {
    match_outcome outcome = OUTCOME_OK;
    int skipped_turns = 0;
    for (int i = 0; i < result->entrant_count; i++) {
        const entrant_result *copy = &result->entrants[i];
        outcome = copy->outcome > outcome ? copy->outcome : outcome;
        skipped_turns = copy->skipped_turns > skipped_turns ? copy->skipped_turns : skipped_turns;
    }
    return (trial_findings){
        .outcome = outcome_name(self, outcome),
        .skipped_turns = skipped_turns,
        .stack_trace = self->stack_trace.size == 0 ? NULL : buffer_text(&self->stack_trace),
        .notes = self->notes.size == 0 ? NULL : buffer_text(&self->notes),
    };
}

void trial_report_free(trial_report *self) {
    buffer_free(&self->stack_trace);
    buffer_free(&self->notes);
}
