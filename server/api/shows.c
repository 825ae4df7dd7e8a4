#include "api/shows.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "store/matches.h"
#include "store/replays.h"
#include "store/rounds.h"

/* A classic robot goes by its class alone, since its package would crowd the arena. */
static void read_seat(const json_t *row, scene_seat *seat) {
    const char *name = json_text_at(row, "name");
    const char *dot = json_is_true(json_field(row, "classic")) ? strrchr(name, '.') : NULL;
    snprintf(seat->name, sizeof seat->name, "%s", dot == NULL ? name : dot + 1);
    text_mend(seat->name, strlen(seat->name));
    seat->side = (int)json_integer_at(row, "side");
}

static bool load_setup(exchange *call, const match_summary *match, round_playback *round) {
    scene_setup *setup = &round->setup;
    json_t *seats = store_list_seats(call->db, match->id, &call->why);
    setup->battlefield = match->settings.battlefield;
    setup->seat_count = (int)json_array_size(seats);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const json_t *row = json_array_get(seats, (size_t)seat);
        read_seat(row, &setup->seats[seat]);
        setup->has_sentries |=
            match->settings.rules == RULES_CLASSIC && json_is_true(json_field(row, "sentry"));
        if (caller_may_touch(&call->who, match->entrants[setup->seats[seat].side].owner_id)) {
            round->drawn_seats |= seat_bit(seat);
        }
    }
    json_decref(seats);

    const char *slug = match->source.ladder;
    buffer start = {0};
    bool good = setup->seat_count > 0 &&
                (slug == NULL || store_read_backdrop(call->db, slug, 1, &start, &call->why));
    if (start.size > 0) {
        snprintf(call->ladder.slug, sizeof call->ladder.slug, "%s", slug);
        snprintf(setup->backdrop, sizeof setup->backdrop, API_PREFIX "/ladders/%s/backdrop", slug);
    }
    buffer_free(&start);
    return good;
}

static bool load_cues(exchange *call, round_playback *round) {
    json_t *rows = store_list_cues(call->db, call->ids[0], call->ids[1], &call->why);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        cue own = {(cue_kind)text_index(json_text_at(row, "kind"), CUE_KIND_NAMES),
                   (int)json_integer_at(row, "from"), (int)json_integer_at(row, "to"),
                   .ms = json_field(row, "ms") == NULL ? CUE_UNTIL_RESUMED
                                                       : (int)json_integer_at(row, "ms")};
        snprintf(own.caption, sizeof own.caption, "%s", json_text_at(row, "caption"));
        LIST_ADD(&round->own_cues, own);
    }
    bool good = rows != NULL;
    json_decref(rows);
    return good;
}

static bool read_choices(exchange *call, round_playback *round) {
    int64_t followed = FOLLOW_NOBODY;
    bool uses_cues = true;
    bool good = exchange_read_integer(call, "follow", 0, round->setup.seat_count - 1, &followed) &&
                exchange_read_bool(call, "cues", &uses_cues);
    round->followed = (int)followed;
    round->ignores_cues = !uses_cues;
    round->drawn_seats &=
        !good || followed == FOLLOW_NOBODY ? UINT64_MAX : seat_bit(round->followed);
    return good;
}

/* The drawings of the shows that are open. A slow reader keeps its own for as long as it reads. */
enum { MAX_HELD_DRAWING_BYTES = 128 * 1024 * 1024 };
static atomic_size_t held_drawing_bytes;

/* A track can be 32 MiB, and anyone may ask for the cues in it. So they are read one at a time. */
static bool begin_with_track(exchange *call, const match_summary *match, round_playback *round,
                             json_t *timeline) {
    static pthread_mutex_t reading = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&reading);
    bool good =
        (round->drawn_seats == 0 || held_drawing_bytes < MAX_HELD_DRAWING_BYTES ||
         REFUSE(call, MHD_HTTP_SERVICE_UNAVAILABLE,
                "too many debug drawings are being sent; try again soon")) &&
        store_read_debug_track(call->db, match, call->ids[1], &round->debug_track, &call->why) &&
        round_playback_begin(round, timeline, &call->why);
    held_drawing_bytes += round->debug_lines.size;
    pthread_mutex_unlock(&reading);
    return good;
}

static bool begin(exchange *call, const match_summary *match, round_playback *round,
                  json_t *timeline) {
    if (!store_read_recording(call->db, match, call->ids[1], &round->recording, &call->why) ||
        !load_setup(call, match, round) || !read_choices(call, round) || !load_cues(call, round)) {
        return false;
    }
    bool needs_track =
        match->settings.debug && (round->drawn_seats != 0 || round->followed != FOLLOW_NOBODY);
    return needs_track ? begin_with_track(call, match, round, timeline)
                       : round_playback_begin(round, timeline, &call->why);
}

round_playback *shows_open(exchange *call, json_t *timeline) {
    round_playback *round = memory_new(1, sizeof *round);
    match_list found;
    bool good = store_get_match(call->db, call->ids[0], &found, &call->why) &&
                begin(call, &found.items[0], round, timeline);
    match_list_free(&found);
    if (!good) {
        shows_close(round);
    }
    return good ? round : NULL;
}

void shows_close(round_playback *round) {
    if (round != NULL) {
        held_drawing_bytes -= round->debug_lines.size;
        round_playback_free(round);
        free(round);
    }
}

bool shows_read_layers(exchange *call, layer_set *wanted) {
    const char *list = exchange_parameter(call, "layers");
    *wanted = ALL_LAYERS;
    return list == NULL || layers_parse(list, wanted, &call->why) ||
           REFUSE(call, MHD_HTTP_BAD_REQUEST, "%s", call->why.message);
}

bool shows_read_span(exchange *call, const round_playback *round, turn_span *span) {
    int64_t first = 1;
    int64_t last = round->turns;
    if (!exchange_read_integer(call, "from", 1, round->turns, &first) ||
        !exchange_read_integer(call, "to", first, INT32_MAX, &last)) {
        failure_prefix(&call->why, "the round has turns 1 to %d", round->turns);
        return false;
    }
    *span = (turn_span){(int)first, last < round->turns ? (int)last : round->turns};
    return true;
}

const char *backdrop_type(bytes image) {
    if (image.size < 12) {
        return NULL;
    }
    if (memcmp(image.data, "RIFF", 4) == 0 && memcmp(image.data + 8, "WEBP", 4) == 0) {
        return "image/webp";
    }
    if (memcmp(image.data, "\xFF\xD8\xFF", 3) == 0) {
        return "image/jpeg";
    }
    return memcmp(image.data, "\x89PNG\r\n\x1A\n", 8) == 0 ? "image/png" : NULL;
}
