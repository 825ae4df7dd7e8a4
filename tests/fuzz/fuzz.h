/* What the fuzz targets share. docs/fuzzing.md lists them, with what each asserts. */
#pragma once

#include "base/json.h"
#include "engine/frame.h"

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Not NULL, and fit for JSON and PostgreSQL. */
bool is_text(const char *text);

/* Says something, and blames the input. */
bool is_refusal(const failure *why);

bool is_json(bytes text);

/* Both take from the front, and give zeros or nothing once all is taken. */
uint8_t take_byte(bytes *input);
bytes take_until(bytes *input, const char *separator);

/* Frames that must come back from a recording as they went in. All zeros is an empty one. */
typedef struct {
    struct recorder *writer;
    buffer expected;
} rehearsal;

void rehearsal_add(rehearsal *round, const frame *world);

/* Returns whether they could be recorded, and releases them. */
bool rehearsal_finish(rehearsal *round);

void fuzz_class(bytes input);
void fuzz_project(bytes input);
void fuzz_challenge(bytes input);
void fuzz_roster(bytes input);
void fuzz_zip(bytes input);
void fuzz_package(bytes input);
void fuzz_properties(bytes input);
void fuzz_battle(bytes input);
void fuzz_participants(bytes input);
void fuzz_recording(bytes input);
void fuzz_track(bytes input);
void fuzz_drawing(bytes input);
void fuzz_reply(bytes input);
void fuzz_intent(bytes input);
void fuzz_tick(bytes input);
void fuzz_multipart(bytes input);
void fuzz_rumble(bytes input);
