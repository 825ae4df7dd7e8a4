/* One program for all targets: `fuzzer --target=NAME`, then libFuzzer's own arguments. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "recording/frame_json.h"
#include "recording/recording.h"

static const struct {
    const char *name;
    void (*run)(bytes input);
} TARGETS[] = {
    {"class", fuzz_class},           {"zip", fuzz_zip},       {"package", fuzz_package},
    {"properties", fuzz_properties}, {"battle", fuzz_battle}, {"participants", fuzz_participants},
    {"recording", fuzz_recording},   {"track", fuzz_track},   {"drawing", fuzz_drawing},
    {"reply", fuzz_reply},           {"intent", fuzz_intent}, {"tick", fuzz_tick},
    {"multipart", fuzz_multipart},   {"rumble", fuzz_rumble}, {"project", fuzz_project},
    {"challenge", fuzz_challenge},   {"roster", fuzz_roster},
};

static void (*chosen)(bytes input);

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    static const char FLAG[] = "--target=";
    const char *name =
        *argc > 1 && text_starts_with((*argv)[1], FLAG) ? (*argv)[1] + strlen(FLAG) : "";
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
        chosen = text_equal(name, TARGETS[i].name) ? TARGETS[i].run : chosen;
    }
    if (chosen == NULL) {
        fputs("The first argument must be --target=NAME; docs/fuzzing.md has the names.\n", stderr);
        exit(2);
    }
    json_object_seed(1);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen((bytes){data, size});
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

bool is_text(const char *text) {
    return text != NULL && text_is_valid(text, strlen(text));
}

bool is_refusal(const failure *why) {
    return failure_is_users(why) && is_text(why->message) && why->message[0] != '\0';
}

bool is_json(bytes text) {
    json_t *value = json_loadb((const char *)text.data, text.size, 0, NULL);
    bool parsed = value != NULL;
    json_decref(value);
    return parsed;
}

uint8_t take_byte(bytes *input) {
    if (input->size == 0) {
        return 0;
    }
    input->size--;
    return *input->data++;
}

bytes take_until(bytes *input, const char *separator) {
    const uint8_t *found = memmem(input->data, input->size, separator, strlen(separator));
    bytes taken = {input->data, found == NULL ? input->size : (size_t)(found - input->data)};
    size_t passed = taken.size + (found == NULL ? 0 : strlen(separator));
    *input = (bytes){input->data + passed, input->size - passed};
    return taken;
}

void rehearsal_add(rehearsal *round, const frame *world) {
    round->writer = round->writer == NULL ? recorder_create() : round->writer;
    recorder_add(round->writer, world);
    frame_json_append(&round->expected, world, FRAME_JSON_RECORDED);
}

static void require_frames(bytes chunk, bytes expected) {
    failure why;
    buffer actual = {0};
    playback *reader = playback_open(chunk, &why);
    REQUIRE(reader != NULL);
    for (int left = playback_turn_count(reader); left > 0; left--) {
        const frame *world = playback_next(reader, &why);
        REQUIRE(world != NULL);
        frame_json_append(&actual, world, FRAME_JSON_RECORDED);
    }
    REQUIRE(bytes_equal(buffer_bytes(&actual), expected));
    playback_close(reader);
    buffer_free(&actual);
}

bool rehearsal_finish(rehearsal *round) {
    failure why;
    buffer chunk = {0};
    bool recorded = round->writer == NULL || recorder_finish_round(round->writer, &chunk, &why);
    if (chunk.size > 0) {
        require_frames(buffer_bytes(&chunk), buffer_bytes(&round->expected));
    }
    recorder_destroy(round->writer);
    buffer_free(&round->expected);
    buffer_free(&chunk);
    return recorded;
}
