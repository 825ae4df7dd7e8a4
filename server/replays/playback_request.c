#include "replays/playback_request.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "db/sql.h"
#include "engine/frame.h"
#include "matches/matches.h"
#include "matches/observer_stream.h"
#include "matches/rounds.h"
#include "play/settings.h"
#include "play/summary.h"
#include "replays/cues.h"
#include "replays/playback_request.sql.h"
#include "scene/cues.h"
#include "scene/scene_builder.h"

/*
 * The drawings of the playbacks that are open. A slow reader keeps its own for as long as it reads.
 */
enum { MAX_HELD_DRAWING_BYTES = 128 * 1024 * 1024 };

bool backdrop_read(database *db, int64_t match_id, int size_limit, buffer *out, failure *why) {
    return sql_take_bytes(SQL(db, why, SQL_READ_BACKDROP, sql_int(match_id), sql_int(size_limit)),
                          "content", out);
}

static bool load_setup(http_request *req, const match_summary *match, round_playback *round) {
    scene_setup *setup = &round->setup;
    json_t *seats = match_list_seats(req->db, match->id, &req->why);
    setup->battlefield = match->settings.battlefield;
    scene_tank tanks[MAX_SEATS];
    int count = (int)json_array_size(seats);
    for (int seat = 0; seat < count; seat++) {
        const json_t *row = json_array_get(seats, (size_t)seat);
        int side = (int)json_integer_at(row, "side");
        const match_entrant *bot = &match->entrants[side];
        tanks[seat] = (scene_tank){json_text_at(row, "name"),
                                   json_is_true(json_field(row, "classic")),
                                   side,
                                   bot->name,
                                   bot->version,
                                   bot->owner};
        setup->has_sentries |=
            match->settings.rules == RULES_CLASSIC && json_is_true(json_field(row, "sentry"));
        if (policy_allows(&req->who, ACTION_READ_DRAWING,
                          (policy_facts){.owner_id = bot->owner_id})) {
            round->drawn_seats |= seat_bit(seat);
        }
    }
    scene_setup_seats(setup, tanks, count);
    json_decref(seats);

    const char *slug = match->source.ladder;
    buffer start = {0};
    bool good = setup->seat_count > 0 &&
                (slug == NULL || backdrop_read(req->db, match->id, 1, &start, &req->why));
    if (start.size > 0) {
        snprintf(setup->backdrop, sizeof setup->backdrop, API_PREFIX "/ladders/%s/backdrop", slug);
    }
    buffer_free(&start);
    return good;
}

static bool load_cues(http_request *req, round_playback *round) {
    json_t *rows = cues_list(req->db, req->ids[0], req->ids[1], &req->why);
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

static bool read_choices(http_request *req, round_playback *round) {
    int64_t followed = FOLLOW_NOBODY;
    bool uses_cues = true;
    bool good = request_read_integer(req, "follow", 0, round->setup.seat_count - 1, &followed) &&
                request_read_bool(req, "cues", &uses_cues);
    round->followed = (int)followed;
    round->ignores_cues = !uses_cues;
    round->drawn_seats &=
        !good || followed == FOLLOW_NOBODY ? UINT64_MAX : seat_bit(round->followed);
    return good;
}

static atomic_size_t held_drawing_bytes;

/* A track can be 32 MiB, and anyone may ask for the cues in it. So they are read one at a time. */
static bool begin_with_track(http_request *req, const match_summary *match, round_playback *round,
                             json_t *timeline) {
    static pthread_mutex_t reading = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&reading);
    bool good =
        (round->drawn_seats == 0 || held_drawing_bytes < MAX_HELD_DRAWING_BYTES ||
         FAIL_AS(&req->why, CODE_BUSY, "too many debug drawings are being sent; try again soon")) &&
        sql_take_bytes(SQL(req->db, &req->why, SQL_READ_DEBUG_TRACK, sql_int(match->id),
                           sql_int(match->attempt), sql_int(req->ids[1])),
                       "debug_track", &round->debug_track) &&
        round_playback_begin(round, timeline, &req->why);
    held_drawing_bytes += round->debug_lines.size;
    pthread_mutex_unlock(&reading);
    return good;
}

static bool begin(http_request *req, const match_summary *match, round_playback *round,
                  json_t *timeline) {
    if (!round_read_recording(req->db, match, req->ids[1], &round->recording, &req->why) ||
        !load_setup(req, match, round) || !read_choices(req, round) || !load_cues(req, round)) {
        return false;
    }
    bool needs_track =
        match->settings.debug && (round->drawn_seats != 0 || round->followed != FOLLOW_NOBODY);
    return needs_track ? begin_with_track(req, match, round, timeline)
                       : round_playback_begin(round, timeline, &req->why);
}

void playback_request_close(round_playback *round) {
    if (round != NULL) {
        held_drawing_bytes -= round->debug_lines.size;
        round_playback_free(round);
        free(round);
    }
}

round_playback *playback_request_open(http_request *req, json_t *timeline) {
    round_playback *round = memory_new(1, sizeof *round);
    match_list found;
    bool good = match_get(req->db, &req->who, req->ids[0], &found, &req->why) &&
                begin(req, &found.items[0], round, timeline);
    match_list_free(&found);
    if (!good) {
        playback_request_close(round);
    }
    return good ? round : NULL;
}

bool playback_request_layers(http_request *req, layer_set *wanted) {
    const char *list = request_parameter(req, "layers");
    *wanted = ALL_LAYERS;
    return list == NULL || layers_parse(list, wanted, &req->why) ||
           FAIL_AS(&req->why, CODE_MALFORMED, "%s", req->why.message);
}

bool playback_request_span(http_request *req, const round_playback *round, turn_span *span) {
    int64_t first = 1;
    int64_t last = round->turns;
    if (!request_read_integer(req, "from", 1, round->turns, &first) ||
        !request_read_integer(req, "to", first, INT32_MAX, &last)) {
        failure_prefix(&req->why, "the round has turns 1 to %d", round->turns);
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
