#include "recording/debug_track.h"

#include <ctype.h>
#include <string.h>
#include <zstd.h>

#include "base/text.h"
#include "recording/drawing.h"

enum { MAX_PROPERTIES_BYTES = 2048, SLACK_BYTES = 1024 * 1024, MAGIC_SIZE = 3 };
static const uint8_t PREAMBLE[MAGIC_SIZE + 1] = {'T', 'K', 'D', DEBUG_TRACK_FORMAT};

/* Keeps what was appended from `start` on if the seat has room for it, and otherwise takes it back.
 */
static bool charge(debug_recorder *writer, int seat, size_t start) {
    size_t size = writer->lines.size - start;
    size_t seats = (size_t)writer->seat_count;
    writer->round_bytes[seat] += size;
    writer->match_bytes[seat] += size;
    bool fits = writer->round_bytes[seat] <= DEBUG_MAX_ROUND_BYTES / seats &&
                writer->match_bytes[seat] <= DEBUG_MAX_MATCH_BYTES / seats;
    writer->lines.size = fits ? writer->lines.size : start;
    return fits;
}

static bool append_drawing(debug_recorder *writer, int turn, int seat, bytes svg, failure *why) {
    size_t start = writer->lines.size;
    buffer_printf(&writer->lines, "%d %d d ", turn, seat);
    bool is_sound = drawing_to_shapes(svg, &writer->lines, why);
    buffer_append(&writer->lines, "\n", 1);
    if (!charge(writer, seat, start)) {
        return FAIL(why, FAILURE_TOO_LARGE, "the drawings have reached their limit");
    }
    return is_sound;
}

bool debug_record_drawing(debug_recorder *writer, int turn, int seat, bytes svg, failure *why) {
    buffer *latest = &writer->latest[seat];
    bool is_too_large = svg.size > DEBUG_MAX_SVG_BYTES;
    svg.size = is_too_large ? DEBUG_MAX_SVG_BYTES : svg.size;
    if (svg.size == latest->size &&
        (svg.size == 0 || memcmp(svg.data, latest->data, svg.size) == 0)) {
        return true;
    }
    latest->size = 0;
    buffer_append(latest, svg.data, svg.size);
    if (append_drawing(writer, turn, seat, svg, why) || (writer->warned & seat_bit(seat))) {
        return true;
    }
    if (why->kind == FAILURE_TOO_LARGE) {
        buffer_printf(&writer->lines, "%d %d d []\n", turn,
                      seat); /* or the last would stay on show */
    } else if (is_too_large) {
        failure_set(why, FAILURE_TOO_LARGE, "a turn's drawing may have %d KiB",
                    DEBUG_MAX_SVG_BYTES >> 10);
    }
    writer->warned |= seat_bit(seat);
    return false;
}

void debug_record_properties(debug_recorder *writer, int turn, int seat, bytes properties) {
    buffer text = {0};
    buffer_append(&text, properties.data,
                  properties.size < MAX_PROPERTIES_BYTES ? properties.size : MAX_PROPERTIES_BYTES);
    text_mend(buffer_text(&text), text.size);
    for (char *rest = buffer_text(&text); rest != NULL && rest[0] != '\0';) {
        size_t start = writer->lines.size;
        buffer_printf(&writer->lines, "%d %d p %s\n", turn, seat, strsep(&rest, "\n"));
        charge(writer, seat, start);
    }
    buffer_free(&text);
}

void debug_finish_round(debug_recorder *writer, buffer *out) {
    if (writer->lines.size > 0) {
        buffer_append(out, PREAMBLE, sizeof PREAMBLE);
        size_t room = ZSTD_compressBound(writer->lines.size);
        size_t size = ZSTD_compress(buffer_extend(out, room), room, writer->lines.data,
                                    writer->lines.size, 3);
        out->size -= ZSTD_isError(size) ? room + sizeof PREAMBLE : room - size;
    }
    writer->lines.size = 0;
    writer->warned = 0;
    for (int seat = 0; seat < writer->seat_count; seat++) {
        writer->latest[seat].size = writer->round_bytes[seat] = 0;
    }
}

void debug_recorder_free(debug_recorder *writer) {
    buffer_free(&writer->lines);
    for (int seat = 0; seat < writer->seat_count; seat++) {
        buffer_free(&writer->latest[seat]);
    }
}

static bool skip_preamble(bytes *track, failure *why) {
    if (track->size < sizeof PREAMBLE || memcmp(track->data, PREAMBLE, MAGIC_SIZE) != 0) {
        return true;
    }
    int format = track->data[MAGIC_SIZE];
    *track = (bytes){track->data + sizeof PREAMBLE, track->size - sizeof PREAMBLE};
    return format <= DEBUG_TRACK_FORMAT ||
           FAIL(why, FAILURE_SYSTEM,
                "the debug drawings have format %d, but this Tankard reads only up to format %d; "
                "upgrade it",
                format, DEBUG_TRACK_FORMAT);
}

static bool has_only_sound_lines(const buffer *lines) {
    size_t offset = 0;
    for (debug_line line; debug_next_line(lines, &offset, &line);) {
    }
    return offset == lines->size;
}

bool debug_unpack(bytes track, buffer *lines, failure *why) {
    if (track.size == 0) {
        return true;
    }
    if (!skip_preamble(&track, why)) {
        return false;
    }
    unsigned long long size = ZSTD_getFrameContentSize(track.data, track.size);
    bool good = size <= DEBUG_MAX_ROUND_BYTES + SLACK_BYTES &&
                ZSTD_decompress(buffer_extend(lines, size), size, track.data, track.size) == size &&
                has_only_sound_lines(lines);
    buffer_text(lines);
    return good || FAIL(why, FAILURE_SYSTEM, "the debug drawings are damaged");
}

/* Takes up to nine digits and the space after them. The line's end stops it, if nothing else does.
 */
static bool take_number(const uint8_t **at, int *number) {
    const uint8_t *start = *at;
    for (*number = 0; isdigit(**at) && *at - start < 9; ++*at) {
        *number = 10 * *number + (**at - '0');
    }
    return *at > start && *(*at)++ == ' ';
}

bool debug_next_line(const buffer *lines, size_t *offset, debug_line *line) {
    const uint8_t *at = *offset < lines->size ? lines->data + *offset : NULL;
    const uint8_t *end = at == NULL ? NULL : memchr(at, '\n', lines->size - *offset);
    if (end == NULL || !take_number(&at, &line->turn) || !take_number(&at, &line->seat) ||
        line->seat >= MAX_SEATS || (at[0] != 'd' && at[0] != 'p') || at[1] != ' ') {
        return false;
    }
    line->is_drawing = at[0] == 'd';
    line->content = (bytes){at + 2, (size_t)(end - at - 2)};
    *offset = (size_t)(end + 1 - lines->data);
    return true;
}
