/* Recordings: what goes in comes back, to a thousandth; what is damaged is refused. */
#include <stdlib.h>
#include <zstd.h>

#include "base/files.h"
#include "base/memory.h"
#include "recording/fixed_point.h"
#include "recording/frame_json.h"
#include "recording/recording.h"
#include "tests/unit/support/skirmish.h"
#include "tests/unit/support/unit.h"

enum { PREAMBLE_SIZE = 4 };

/* A round on its way into a chunk, with the frames that must come out of it. */
typedef struct {
    recorder *writer;
    buffer expected;
    int turns;
    unsigned event_types;
} take;

static void record(void *context, const frame *world) {
    take *round = context;
    recorder_add(round->writer, world);
    frame_json_append(&round->expected, world, FRAME_JSON_RECORDED);
    round->turns++;
    for (size_t i = 0; i < world->event_count; i++) {
        round->event_types |= 1U << world->events[i].type;
    }
}

static buffer finish(take *round) {
    buffer chunk = {0};
    failure why;
    assert_true(recorder_finish_round(round->writer, &chunk, &why));
    return chunk;
}

/* Printed exactly, the frames that come back are the originals printed to three decimals. */
static size_t assert_round_trip(take *round) {
    buffer chunk = finish(round);
    size_t size = chunk.size;
    failure why;
    playback *reader = playback_open(buffer_bytes(&chunk), &why);
    buffer_free(&chunk);
    assert_non_null(reader);
    assert_int_equal(playback_turn_count(reader), round->turns);
    buffer actual = {0};
    for (; round->turns > 0; round->turns--) {
        const frame *world = playback_next(reader, &why);
        assert_non_null(world);
        frame_json_append(&actual, world, FRAME_JSON_EXACT);
    }
    assert_null(playback_next(reader, &why));
    assert_true(strcmp(buffer_text(&actual), buffer_text(&round->expected)) == 0);
    playback_close(reader);
    buffer_free(&actual);
    buffer_free(&round->expected);
    return size;
}

TEST(rounds_of_both_rule_sets_come_back_through_one_recorder) {
    take round = {.writer = recorder_create()};
    for (uint64_t seed = 0; seed < 16; seed++) {
        skirmish_play((skirmish){seed % 2 == 0, 2 + (int)seed / 2, 1500, seed}, record, &round);
        assert_round_trip(&round);
    }
    assert_int_equal(round.event_types, (1U << EVENT_TYPE_COUNT) - 1);
    recorder_destroy(round.writer);
}

TEST(a_duel_takes_few_bytes_a_turn) {
    take round = {.writer = recorder_create()};
    for (uint64_t seed = 0; seed < 4; seed++) {
        skirmish_play((skirmish){seed % 2 == 0, 2, 3000, seed}, record, &round);
        int turns = round.turns;
        assert_in_range(assert_round_trip(&round), 1, 20 * turns);
    }
    recorder_destroy(round.writer);
}

static int pick(uint64_t *stream, int count) {
    return (int)unit_random(stream, 0, count);
}

static double wild_number(uint64_t *stream) {
    static const double EDGES[] = {0,   -0.0, -1e-9, 0.0005,   -0.0005,   180, 359.9996,
                                   1e9, -1e9, 1e300, INFINITY, -INFINITY, NAN, 360};
    double scale = pow(10, pick(stream, 10));
    return pick(stream, 3) == 0 ? EDGES[pick(stream, COUNT_OF(EDGES))]
                                : unit_random(stream, -scale, scale);
}

static void scramble(uint64_t *stream, double **numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *numbers[i] = wild_number(stream);
    }
}

static tank_state wild_tank(uint64_t *stream) {
    tank_state tank = {.alive = pick(stream, 2)};
    double *numbers[] = {&tank.x,         &tank.y,
                         &tank.direction, &tank.gun_direction,
                         &tank.speed,     &tank.radar_direction,
                         &tank.energy,    &tank.gun_turn_rate,
                         &tank.gun_heat,  &tank.radar_turn_rate,
                         &tank.turn_rate, &tank.radar_sweep};
    scramble(stream, numbers, COUNT_OF(numbers));
    tank.colors[pick(stream, PART_COUNT)] = COLOR_SET | 0xFFFFFF;
    return tank;
}

/* Ids repeat, and come in any order. */
static bullet_state wild_bullet(uint64_t *stream, int tank_count) {
    bullet_state bullet = {.id = pick(stream, 9)};
    bullet.owner = pick(stream, tank_count);
    bullet.color = COLOR_SET | (color)pick(stream, 0x1000000);
    scramble(stream, (double *[]){&bullet.power, &bullet.x, &bullet.y, &bullet.direction}, 4);
    return bullet;
}

static frame_event wild_event(uint64_t *stream, int tank_count) {
    frame_event event = {.type = (event_type)pick(stream, EVENT_TYPE_COUNT)};
    event.seat = pick(stream, tank_count);
    event.other = pick(stream, tank_count);
    event.rammed = pick(stream, 2);
    event.bullet = wild_bullet(stream, tank_count);
    event.other_bullet = wild_bullet(stream, tank_count);
    double *numbers[] = {&event.damage, &event.energy, &event.direction,
                         &event.x,      &event.y,      &event.speed};
    scramble(stream, numbers, COUNT_OF(numbers));
    return event;
}

static void record_wild_frame(take *round, uint64_t *stream, int tank_count) {
    enum { MOST = 8 };
    tank_state tanks[MAX_SEATS];
    bullet_state bullets[MOST];
    frame_event events[MOST];
    for (int seat = 0; seat < tank_count; seat++) {
        tanks[seat] = wild_tank(stream);
    }
    for (int i = 0; i < MOST; i++) {
        bullets[i] = wild_bullet(stream, tank_count);
        events[i] = wild_event(stream, tank_count);
    }
    size_t bullet_count = (size_t)pick(stream, MOST + 1);
    size_t event_count = (size_t)pick(stream, MOST + 1);
    record(round, &(frame){7, round->turns + 1, tank_count, tanks, bullet_count, bullets,
                           event_count, events});
}

TEST(frames_that_obey_no_rules_come_back_too) {
    static const int TANK_COUNTS[] = {1, 2, 3, 5, MAX_SEATS};
    take round = {.writer = recorder_create()};
    uint64_t stream = 1;
    for (size_t i = 0; i < 100; i++) {
        for (int left = pick(&stream, 30); left > 0; left--) {
            record_wild_frame(&round, &stream, TANK_COUNTS[i % COUNT_OF(TANK_COUNTS)]);
        }
        assert_round_trip(&round);
    }
    recorder_destroy(round.writer);
}

TEST(a_frame_that_cannot_be_kept_fails_its_round_alone) {
    take round = {.writer = recorder_create()};
    tank_state tanks[2] = {0};
    frame_event stranger = {.type = EVENT_TANK_DIED, .seat = 2};
    bullet_state stray = {.id = 1, .owner = -1};
    const frame sound = {.round = 1, .turn = 1, .tank_count = 2, .tanks = tanks};
    const frame unsound[] = {
        {.tank_count = 1, .tanks = tanks},
        {.tank_count = 2, .tanks = tanks, .event_count = 1, .events = &stranger},
        {.tank_count = 2, .tanks = tanks, .bullet_count = 1, .bullets = &stray},
    };
    for (size_t i = 0; i < COUNT_OF(unsound); i++) {
        buffer chunk = {0};
        failure why;
        recorder_add(round.writer, &sound);
        recorder_add(round.writer, &unsound[i]);
        assert_false(recorder_finish_round(round.writer, &chunk, &why));
        assert_contains(why.message, "out of range");
        assert_int_equal(chunk.size, 0);
        record(&round, &sound);
        assert_round_trip(&round);
    }
    recorder_destroy(round.writer);
}

static buffer small_chunk(void) {
    take round = {.writer = recorder_create()};
    skirmish_play((skirmish){true, 3, 90, 5}, record, &round);
    buffer chunk = finish(&round);
    buffer_free(&round.expected);
    recorder_destroy(round.writer);
    return chunk;
}

static void assert_seats_exist(const frame *world) {
    for (size_t i = 0; i < world->event_count; i++) {
        assert_in_range(world->events[i].type, 0, EVENT_TYPE_COUNT - 1);
        assert_in_range(world->events[i].seat, 0, world->tank_count - 1);
        assert_in_range(world->events[i].other, 0, world->tank_count - 1);
    }
    for (size_t i = 0; i < world->bullet_count; i++) {
        assert_in_range(world->bullets[i].owner, 0, world->tank_count - 1);
    }
}

/* Plays to the end, into `text` if there is one. False if the chunk is refused. */
static bool play_back(bytes chunk, buffer *text, failure *why) {
    playback *reader = playback_open(chunk, why);
    bool sound = reader != NULL;
    for (int turn = 0; sound && turn < playback_turn_count(reader); turn++) {
        const frame *world = playback_next(reader, why);
        sound = world != NULL;
        if (sound) {
            assert_seats_exist(world);
        }
        if (sound && text != NULL) {
            frame_json_append(text, world, FRAME_JSON_EXACT);
        }
    }
    playback_close(reader);
    return sound;
}

TEST(a_cut_or_changed_chunk_never_gives_other_frames) {
    buffer chunk = small_chunk();
    buffer original = {0};
    failure why;
    assert_true(play_back(buffer_bytes(&chunk), &original, &why));
    for (size_t at = 0; at < chunk.size; at++) {
        assert_false(play_back((bytes){chunk.data, at}, NULL, &why));
        assert_contains(why.message, "damaged");

        buffer text = {0};
        chunk.data[at] ^= 1U << at % 8;
        if (play_back(buffer_bytes(&chunk), &text, &why)) {
            assert_string_equal(buffer_text(&text), buffer_text(&original));
        }
        chunk.data[at] ^= 1U << at % 8;
        buffer_free(&text);
    }
    buffer_free(&original);
    buffer_free(&chunk);
}

TEST(a_later_format_is_named) {
    buffer chunk = small_chunk();
    failure why;
    chunk.data[PREAMBLE_SIZE - 1] = 200;
    assert_null(playback_open(buffer_bytes(&chunk), &why));
    assert_contains(why.message, "format 200");
    buffer_free(&chunk);
}

/* The checksum stops accidents, so these changes are made underneath it. */
TEST(forged_columns_are_refused_or_stay_in_range) {
    buffer chunk = small_chunk();
    uint8_t sound[8192];
    uint8_t forged[sizeof sound];
    uint8_t packed[2 * sizeof sound] = {'T', 'K', 'R', 1};
    size_t size = ZSTD_decompress(sound, sizeof sound, chunk.data + PREAMBLE_SIZE,
                                  chunk.size - PREAMBLE_SIZE);
    assert_false(ZSTD_isError(size));
    uint64_t stream = 2;
    int refused = 0;
    for (int trial = 0; trial < 1500; trial++) {
        memcpy(forged, sound, size);
        for (int left = 1 + pick(&stream, 3); left > 0; left--) {
            int at = pick(&stream, (int)size);
            forged[at] = (uint8_t)pick(&stream, 256);
        }
        size_t packed_size =
            ZSTD_compress(packed + PREAMBLE_SIZE, sizeof packed - PREAMBLE_SIZE, forged, size, 1);
        failure why;
        refused += !play_back((bytes){packed, PREAMBLE_SIZE + packed_size}, NULL, &why);
    }
    assert_in_range(refused, 100, 1400);
    buffer_free(&chunk);
}

TEST(integer_sines_are_close_and_never_change) {
    uint64_t digest = 0;
    for (milli direction = 0; direction < MILLI_TURN; direction++) {
        fixed_unit unit = fixed_unit_of(direction);
        assert_near((double)unit.x, FIXED_ONE * cos(milli_value(direction) * M_PI / 180), 0.6);
        assert_near((double)unit.y, FIXED_ONE * sin(milli_value(direction) * M_PI / 180), 0.6);
        digest = digest * 1000003 + (uint64_t)unit.x * 7 + (uint64_t)unit.y;
    }
    assert_int_equal(digest, UINT64_C(0x2d1fa8633ce0b500));
}

static void digest_numbers(uint64_t *digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *digest = *digest * 1000003 + (uint64_t)llround(numbers[i] * 1000);
    }
}

#define DIGEST(digest, ...)                                                                        \
    digest_numbers(digest, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static void digest_bullet(uint64_t *digest, const bullet_state *bullet) {
    DIGEST(digest, bullet->id, bullet->owner, bullet->power, bullet->x, bullet->y,
           bullet->direction, bullet->color);
}

/* Not by way of JSON, which may gain fields. */
static void digest_frame(uint64_t *digest, const frame *world) {
    DIGEST(digest, world->round, world->turn, (double)world->bullet_count,
           (double)world->event_count);
    for (const tank_state *t = world->tanks; t < world->tanks + world->tank_count; t++) {
        DIGEST(digest, t->alive, t->x, t->y, t->direction, t->gun_direction, t->radar_direction,
               t->speed, t->energy, t->gun_heat, t->turn_rate, t->gun_turn_rate, t->radar_turn_rate,
               t->radar_sweep);
        for (int part = 0; part < PART_COUNT; part++) {
            DIGEST(digest, t->colors[part]);
        }
    }
    for (size_t i = 0; i < world->bullet_count; i++) {
        digest_bullet(digest, &world->bullets[i]);
    }
    for (size_t i = 0; i < world->event_count; i++) {
        const frame_event *e = &world->events[i];
        DIGEST(digest, e->type, e->seat, e->other, e->rammed, e->damage, e->energy, e->x, e->y,
               e->direction, e->speed);
        digest_bullet(digest, &e->bullet);
        digest_bullet(digest, &e->other_bullet);
    }
}

/* Between them these use every prediction. Never make them again: users hold chunks like them. */
TEST(every_format_still_gives_the_frames_it_always_did) {
    static const struct {
        const char *path;
        int turns;
        uint64_t digest;
    } FIXTURES[] = {
        {"tests/fixtures/recording-1-classic.tkr", 330, UINT64_C(0x170b2d6751860560)},
        {"tests/fixtures/recording-1-tank-royale.tkr", 400, UINT64_C(0x5ddd3dd4069b8066)},
        {"tests/fixtures/recording-1-lawless.tkr", 9, UINT64_C(0xd87bafe541158707)},
    };
    bool has_current_format = false;
    for (size_t i = 0; i < COUNT_OF(FIXTURES); i++) {
        buffer chunk = {0};
        failure why;
        assert_true(file_read(FIXTURES[i].path, 65536, &chunk, &why));
        has_current_format |= chunk.data[PREAMBLE_SIZE - 1] == RECORDING_FORMAT;
        playback *reader = playback_open(buffer_bytes(&chunk), &why);
        assert_non_null(reader);
        assert_int_equal(playback_turn_count(reader), FIXTURES[i].turns);
        uint64_t digest = 0;
        for (int turn = 0; turn < FIXTURES[i].turns; turn++) {
            const frame *world = playback_next(reader, &why);
            assert_non_null(world);
            digest_frame(&digest, world);
        }
        assert_int_equal(digest, FIXTURES[i].digest);
        playback_close(reader);
        buffer_free(&chunk);
    }
    assert_true(has_current_format);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_of_both_rule_sets_come_back_through_one_recorder),
        cmocka_unit_test(a_duel_takes_few_bytes_a_turn),
        cmocka_unit_test(frames_that_obey_no_rules_come_back_too),
        cmocka_unit_test(a_frame_that_cannot_be_kept_fails_its_round_alone),
        cmocka_unit_test(a_cut_or_changed_chunk_never_gives_other_frames),
        cmocka_unit_test(a_later_format_is_named),
        cmocka_unit_test(forged_columns_are_refused_or_stay_in_range),
        cmocka_unit_test(every_format_still_gives_the_frames_it_always_did),
        cmocka_unit_test(integer_sines_are_close_and_never_change),
    };
    return cmocka_run_group_tests_name("recording", tests, NULL, NULL);
}
