/*
 * A chunk is "TKR", a byte for the format, and one zstd frame with a size and a checksum. In format
 * 1 that frame holds the counts of turns and of tanks as varints, then a table of columns.
 */
#include "recording/recording.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "recording/model.h"

enum { MAGIC_SIZE = 3 };
static const uint8_t PREAMBLE[MAGIC_SIZE + 1] = {'T', 'K', 'R', RECORDING_FORMAT};

static size_t column_count(int tank_count) {
    return COLUMN_TANKS + (size_t)tank_count * TANK_COLUMN_COUNT;
}

static void forget_model(replay_model *model) {
    free(model->known.items);
    free(model->flying.items);
    *model = (replay_model){0};
}

struct recorder {
    column_table table;
    replay_model model;
    int64_t turn_count;
    ZSTD_CCtx *compressor;
};

recorder *recorder_create(void) {
    return memory_new(1, sizeof(recorder));
}

void recorder_destroy(recorder *writer) {
    if (writer != NULL) {
        ZSTD_freeCCtx(writer->compressor);
        forget_model(&writer->model);
        columns_free(&writer->table);
        free(writer);
    }
}

static void start_round(recorder *writer, int tank_count) {
    forget_model(&writer->model);
    writer->model.table = &writer->table;
    writer->model.tank_count = tank_count >= 1 && tank_count <= MAX_SEATS ? tank_count : 1;
    columns_start_writing(&writer->table, column_count(writer->model.tank_count));
}

void recorder_add(recorder *writer, const frame *world) {
    replay_model *model = &writer->model;
    if (writer->turn_count++ == 0) {
        start_round(writer, world->tank_count);
    }
    if (world->tank_count != model->tank_count || writer->turn_count > RECORDING_MAX_TURNS) {
        writer->table.faulty = true;
        return;
    }
    model_code_turn(model, world->round, world->turn);
    for (int seat = 0; seat < model->tank_count; seat++) {
        model_code_tank(model, seat, &world->tanks[seat], NULL);
    }
    size_t event_count = model_code_event_count(model, world->event_count);
    for (size_t i = 0; i < event_count; i++) {
        model_code_event(model, &world->events[i], NULL);
    }
    size_t bullet_count = model_code_bullet_count(model, world->bullet_count);
    for (size_t i = 0; i < bullet_count; i++) {
        model_code_bullet(model, &world->bullets[i], NULL);
    }
}

static bool compress_part(ZSTD_CCtx *compressor, bytes part, ZSTD_EndDirective then, buffer *out) {
    ZSTD_inBuffer in = {part.data, part.size, 0};
    size_t pending = 0;
    do {
        size_t room = ZSTD_compressBound(part.size) + 1024;
        ZSTD_outBuffer packed = {buffer_extend(out, room), room, 0};
        pending = ZSTD_compressStream2(compressor, &packed, &in, then);
        out->size -= room - packed.pos;
    } while (!ZSTD_isError(pending) &&
             (in.pos < in.size || (then != ZSTD_e_continue && pending > 0)));
    return !ZSTD_isError(pending);
}

/* zstd has one Huffman table for each block, so every long stream is given a block of its own. */
static bool compress_table(recorder *writer, bytes heading, size_t size, buffer *out) {
    enum { LONG_STREAM = 256 };
    ZSTD_CCtx *compressor = writer->compressor;
    ZSTD_CCtx_reset(compressor, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_minMatch, 7); /* shorter ones are mostly chance */
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(compressor, size);
    bool done = compress_part(compressor, heading, ZSTD_e_continue, out);
    for (size_t i = 0; done && i < columns_stream_count(&writer->table); i++) {
        bytes stream = columns_stream(&writer->table, i);
        done = stream.size < LONG_STREAM
                   ? compress_part(compressor, stream, ZSTD_e_continue, out)
                   : compress_part(compressor, (bytes){0}, ZSTD_e_flush, out) &&
                         compress_part(compressor, stream, ZSTD_e_flush, out);
    }
    return done && compress_part(compressor, (bytes){0}, ZSTD_e_end, out);
}

static bool write_chunk(recorder *writer, bytes heading, buffer *out, failure *why) {
    size_t size = heading.size;
    for (size_t i = 0; i < columns_stream_count(&writer->table); i++) {
        size += columns_stream(&writer->table, i).size;
    }
    if (writer->turn_count > RECORDING_MAX_TURNS || size > RECORDING_MAX_UNPACKED_BYTES) {
        return FAIL(why, FAILURE_TOO_LARGE,
                    "the round is too long to record: the limits are %d turns and %d MiB",
                    RECORDING_MAX_TURNS, RECORDING_MAX_UNPACKED_BYTES >> 20);
    }
    if (writer->table.faulty) {
        return FAIL(why, FAILURE_SYSTEM,
                    "the round cannot be recorded: a frame has a seat, id or count out of range");
    }
    if (writer->compressor == NULL) {
        writer->compressor = ZSTD_createCCtx();
    }
    size_t start = out->size;
    buffer_append(out, PREAMBLE, sizeof PREAMBLE);
    if (writer->compressor == NULL || !compress_table(writer, heading, size, out)) {
        out->size = start;
        return FAIL(why, FAILURE_SYSTEM, "the round's recording cannot be compressed");
    }
    return true;
}

bool recorder_finish_round(recorder *writer, buffer *out, failure *why) {
    if (writer->turn_count == 0) {
        start_round(writer, 1);
    }
    buffer heading = {0};
    varint_append(&heading, (uint64_t)writer->turn_count);
    varint_append(&heading, (uint64_t)writer->model.tank_count);
    columns_append_directory(&writer->table, &heading);
    bool done = write_chunk(writer, buffer_bytes(&heading), out, why);
    buffer_free(&heading);
    writer->turn_count = 0;
    return done;
}

struct playback {
    buffer content;
    column_table table;
    replay_model model;
    int turn_count, turns_read;
    tank_state tanks[MAX_SEATS];
    LIST(frame_event) events;
    LIST(bullet_state) bullets;
    frame world;
};

static bool damaged(failure *why, const char *how) {
    return FAIL(why, FAILURE_SYSTEM, "the recording is damaged: %s", how);
}

static bool unpack(bytes chunk, buffer *content, failure *why) {
    if (chunk.size < sizeof PREAMBLE || memcmp(chunk.data, PREAMBLE, MAGIC_SIZE) != 0) {
        return damaged(why, "it does not start as a recording does");
    }
    if (chunk.data[MAGIC_SIZE] != RECORDING_FORMAT) {
        return FAIL(
            why, FAILURE_SYSTEM,
            "the recording has format %d, but this Tankard reads only format %d; upgrade it",
            chunk.data[MAGIC_SIZE], RECORDING_FORMAT);
    }
    bytes packed = {chunk.data + sizeof PREAMBLE, chunk.size - sizeof PREAMBLE};
    unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.size);
    if (size > RECORDING_MAX_UNPACKED_BYTES) { /* so are the values that mean "unknown" */
        return damaged(why, "its size is wrong");
    }
    size_t got = ZSTD_decompress(buffer_extend(content, size), size, packed.data, packed.size);
    return got == size || damaged(why, ZSTD_isError(got) ? ZSTD_getErrorName(got) : "it is short");
}

static bool read_heading(playback *reader, failure *why) {
    bytes rest = buffer_bytes(&reader->content);
    uint64_t turn_count = 0;
    uint64_t tank_count = 0;
    if (!varint_read(&rest, &turn_count) || !varint_read(&rest, &tank_count) ||
        turn_count > RECORDING_MAX_TURNS || tank_count < 1 || tank_count > MAX_SEATS) {
        return damaged(why, "its counts of turns and tanks are wrong");
    }
    reader->turn_count = (int)turn_count;
    reader->model.table = &reader->table;
    reader->model.tank_count = (int)tank_count;
    columns_start_reading(&reader->table, column_count((int)tank_count), rest);
    return !reader->table.faulty || damaged(why, "its columns do not add up");
}

playback *playback_open(bytes chunk, failure *why) {
    playback *reader = memory_new(1, sizeof *reader);
    if (!unpack(chunk, &reader->content, why) || !read_heading(reader, why)) {
        playback_close(reader);
        return NULL;
    }
    return reader;
}

void playback_close(playback *reader) {
    if (reader != NULL) {
        free(reader->events.items);
        free(reader->bullets.items);
        forget_model(&reader->model);
        columns_free(&reader->table);
        buffer_free(&reader->content);
        free(reader);
    }
}

int playback_turn_count(const playback *reader) {
    return reader->turn_count;
}

static void read_frame(playback *reader) {
    replay_model *model = &reader->model;
    model_code_turn(model, 0, 0);
    for (int seat = 0; seat < model->tank_count; seat++) {
        model_code_tank(model, seat, NULL, &reader->tanks[seat]);
    }
    reader->events.count = 0;
    for (size_t left = model_code_event_count(model, 0); left > 0; left--) {
        frame_event event;
        model_code_event(model, NULL, &event);
        LIST_ADD(&reader->events, event);
    }
    reader->bullets.count = 0;
    for (size_t left = model_code_bullet_count(model, 0); left > 0; left--) {
        bullet_state bullet;
        model_code_bullet(model, NULL, &bullet);
        LIST_ADD(&reader->bullets, bullet);
    }
    reader->world = (frame){
        .round = model->round,
        .turn = model->turn,
        .tank_count = model->tank_count,
        .tanks = reader->tanks,
        .bullet_count = reader->bullets.count,
        .bullets = reader->bullets.items,
        .event_count = reader->events.count,
        .events = reader->events.items,
    };
}

const frame *playback_next(playback *reader, failure *why) {
    if (reader->turns_read == reader->turn_count) {
        failure_set(why, FAILURE_NOT_FOUND, "the recording has only %d turns", reader->turn_count);
        return NULL;
    }
    read_frame(reader);
    bool was_last = ++reader->turns_read == reader->turn_count;
    if (was_last ? !columns_are_spent(&reader->table) : reader->table.faulty) {
        damaged(why, "a column holds what no frame could");
        return NULL;
    }
    return &reader->world;
}
