#include "play/result.h"

#include <stdlib.h>
#include <string.h>

const char *match_outcome_name(match_outcome outcome) {
    static const char *const NAMES[OUTCOME_COUNT] = {"ok", "crashed", "stalled", "violated"};
    return NAMES[outcome];
}

void log_entries_point_at(log_entry *entries, size_t count, const uint8_t *texts) {
    for (size_t i = 0; i < count; i++) {
        entries[i].text.data = texts;
        texts += entries[i].text.size;
    }
}

/* The text may move as it grows, so the entries are pointed at it last. */
static void copy_log(round_copy *copy, const round_result *round) {
    copy->log.count = copy->log_text.size = 0;
    for (size_t i = 0; i < round->log_count; i++) {
        LIST_ADD(&copy->log, round->log[i]);
        buffer_append(&copy->log_text, round->log[i].text.data, round->log[i].text.size);
    }
    log_entries_point_at(copy->log.items, copy->log.count, copy->log_text.data);
}

void round_copy_set(round_copy *copy, const round_result *round) {
    memcpy(copy->entrants, round->entrants, (size_t)round->entrant_count * sizeof *round->entrants);
    copy_log(copy, round);
    copy->debug_track.size = 0;
    buffer_append(&copy->debug_track, round->debug_track.data, round->debug_track.size);
    copy->result = *round;
    copy->result.entrants = copy->entrants;
    copy->result.log = copy->log.items;
    copy->result.debug_track = buffer_bytes(&copy->debug_track);
}

void round_copy_free(round_copy *copy) {
    free(copy->log.items);
    buffer_free(&copy->log_text);
    buffer_free(&copy->debug_track);
}

json_t *log_entry_json(const log_entry *entry, int round) {
    return json_pack("{si si si ss ss%}", "seat", entry->seat, "round", round, "turn", entry->turn,
                     "source", entry->from_server ? "server" : "bot", "text", entry->text.data,
                     entry->text.size);
}
