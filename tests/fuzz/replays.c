/* What is stored of a round, and the drawings that go into that. */
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "base/text.h"
#include "recording/debug_track.h"
#include "recording/drawing.h"
#include "recording/recording.h"
#include "scene/cues.h"
#include "tests/fuzz/fuzz.h"

/* No mutation gets past zstd's checksum, so an input that lacks the magic is the content to pack.
 */
static buffer packed(bytes input, const char *magic, uint8_t format) {
    static ZSTD_CCtx *compressor;
    compressor = compressor == NULL ? ZSTD_createCCtx() : compressor;
    buffer chunk = {0};
    if (input.size >= strlen(magic) && memcmp(input.data, magic, strlen(magic)) == 0) {
        buffer_append(&chunk, input.data, input.size);
        return chunk;
    }
    buffer_printf(&chunk, "%s%c", magic, format);
    size_t room = ZSTD_compressBound(input.size);
    size_t size =
        ZSTD_compressCCtx(compressor, buffer_extend(&chunk, room), room, input.data, input.size, 1);
    chunk.size -= room - size;
    return chunk;
}

static void require_seats_in_range(const frame *world) {
    unsigned seats = (unsigned)world->tank_count;
    for (size_t i = 0; i < world->bullet_count; i++) {
        REQUIRE((unsigned)world->bullets[i].owner < seats);
    }
    for (const frame_event *at = world->events;
         world->event_count > 0 && at < world->events + world->event_count; at++) {
        REQUIRE(at->type < EVENT_TYPE_COUNT && (unsigned)at->seat < seats);
        REQUIRE((unsigned)at->other < seats && (unsigned)at->bullet.owner < seats);
    }
}

void fuzz_recording(bytes input) {
    enum { MAX_ITEMS = 600 }; /* a few bytes can rightly stand for millions */
    failure why;
    buffer chunk = packed(input, "TKR", RECORDING_FORMAT);
    playback *reader = playback_open(buffer_bytes(&chunk), &why);
    buffer_free(&chunk);
    rehearsal round = {0};
    size_t items = 0;
    for (const frame *world; reader != NULL && (world = playback_next(reader, &why)) != NULL;) {
        require_seats_in_range(world);
        items += (size_t)world->tank_count + world->bullet_count + world->event_count;
        if (items > MAX_ITEMS) {
            break;
        }
        rehearsal_add(&round, world);
    }
    REQUIRE(rehearsal_finish(&round));
    playback_close(reader);
}

static void require_playable_cues(const cue_list *cues) {
    enum { TURNS = 20 };
    for (int turn = 1; turn <= TURNS; turn++) {
        beat next = cues_next_beat(cues, turn, TURNS);
        REQUIRE(next.turn >= turn && next.turn <= TURNS);
        REQUIRE(next.delay_ms >= 0 && next.delay_ms <= CUE_MAX_MS);
        REQUIRE(next.pause == NULL || is_text(next.pause->caption));
    }
}

void fuzz_track(bytes input) {
    failure why;
    buffer track = packed(input, "TKD", DEBUG_TRACK_FORMAT);
    buffer lines = {0};
    cue_list cues = {0};
    bool good = debug_unpack(buffer_bytes(&track), &lines, &why);
    size_t offset = 0;
    for (debug_line line; good && debug_next_line(&lines, &offset, &line);) {
        REQUIRE(line.turn >= 0 && line.seat >= 0 && line.seat < MAX_SEATS);
        char *content = text_format("%.*s", (int)line.content.size, line.content.data);
        cues_add_property(&cues, line.turn, content);
        free(content);
    }
    REQUIRE(!good || offset == lines.size);
    require_playable_cues(&cues);
    free(cues.items);
    buffer_free(&lines);
    buffer_free(&track);
}

/* SVG, then a NUL and debug properties. Seat 1 gives both, and cannot speak for another. */
void fuzz_drawing(bytes input) {
    bytes svg = {input.data, strnlen((const char *)input.data, input.size)};
    bytes properties = {input.data + svg.size, input.size - svg.size};
    take_byte(&properties);
    failure why;
    debug_recorder writer = {.seat_count = 2};
    debug_record_properties(&writer, 7, 1, properties);
    REQUIRE(debug_record_drawing(&writer, 7, 1, svg, &why) || is_refusal(&why));
    buffer track = {0};
    buffer lines = {0};
    debug_finish_round(&writer, &track);
    REQUIRE(debug_unpack(buffer_bytes(&track), &lines, &why));
    size_t offset = 0;
    int drawings = 0;
    for (debug_line line; debug_next_line(&lines, &offset, &line); drawings += line.is_drawing) {
        REQUIRE(line.turn == 7 && line.seat == 1);
        REQUIRE(text_is_valid((const char *)line.content.data, line.content.size));
        REQUIRE(!line.is_drawing || is_json(line.content));
    }
    REQUIRE(drawings == (svg.size > 0) && lines.size <= 100 * input.size);
    buffer_free(&lines);
    buffer_free(&track);
    debug_recorder_free(&writer);
}
