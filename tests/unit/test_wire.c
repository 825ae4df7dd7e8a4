/* Tank Royale's messages: written and read back, and read from a server that talks nonsense. */
#include "support/unit.h"

#include "support/skirmish.h"
#include "wire/intent.h"
#include "wire/tick_reader.h"
#include "wire/tick_writer.h"
#include "wire/vocabulary.h"

enum { TANKS = 5 };

typedef struct {
    wire_game game;
    tick_reader reader;
    uint64_t stream;
    size_t events_seen;
} bench;

static void play_on_bench(void (*on_frame)(void *context, const frame *world)) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        bench state = {.game.seat_count = TANKS, .reader.seat_count = TANKS, .stream = seed};
        for (int seat = 0; seat < TANKS; seat++) {
            state.game.players[seat] = (wire_player){.name = "", .version = "", .side = seat};
            state.reader.ids[seat] = seat + 1;
        }
        skirmish_play((skirmish){.tank_count = TANKS, .max_turns = 600, .seed = seed}, on_frame,
                      &state);
        assert_true(state.events_seen > 100);
        tick_reader_free(&state.reader);
    }
}

static bool holds(const json_t *list, const json_t *item) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        found = found || json_equal(json_array_get(list, i), item);
    }
    return found;
}

static void write_read_and_write(void *context, const frame *world) {
    bench *state = context;
    failure why;
    json_t *first = wire_tick_for_observer(&state->game, world);
    assert_true(tick_read_for_observer(&state->reader, first, &why));
    json_t *second = wire_tick_for_observer(&state->game, &state->reader.view);
    assert_true(json_equal(json_field(first, "botStates"), json_field(second, "botStates")));
    assert_true(json_equal(json_field(first, "bulletStates"), json_field(second, "bulletStates")));
    const json_t *events = json_field(first, "events");
    assert_int_equal(json_array_size(events), state->reader.view.event_count);
    for (size_t i = 0; i < json_array_size(events); i++, state->events_seen++) {
        assert_true(holds(json_field(second, "events"), json_array_get(events, i)));
    }
    json_decref(first);
    json_decref(second);
}

TEST(a_tick_read_back_is_the_same_tick) {
    play_on_bench(write_read_and_write);
}

static void look_as_first_seat(void *context, const frame *world) {
    bench *state = context;
    failure why;
    json_t *tick = wire_tick_for_bot(&state->game, world, 0);
    const frame *view = &state->reader.view;
    assert_true(tick != NULL || !world->tanks[0].alive);
    if (tick == NULL || !tick_read_for_bot(&state->reader, tick, 0, 1, &why)) {
        return;
    }
    for (size_t i = 0; i < view->bullet_count; i++) {
        assert_int_equal(view->bullets[i].owner, 0);
    }
    for (const frame_event *event = view->events; event < view->events + view->event_count;
         event++) {
        assert_true(event->seat == 0 || event->type == EVENT_TANK_DIED ||
                    (event->type == EVENT_BULLET_HIT_TANK && event->other == 0));
    }
    state->events_seen += world->event_count;
    json_decref(tick);
}

TEST(a_bot_is_told_only_what_concerns_it) {
    play_on_bench(look_as_first_seat);
}

/* NOLINTNEXTLINE(misc-no-recursion): a tick is three levels deep */
static void garble(json_t *node, uint64_t *stream) {
    static const double NASTY[] = {-1, 0, 2.5, 65, 1e300, -1e300};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(node, key, value) {
        size_t choice = (size_t)unit_random(stream, 0, 60);
        if (choice <= COUNT_OF(NASTY)) {
            json_object_set_new(node, key,
                                choice == 0 ? json_null() : json_real(NASTY[choice - 1]));
        } else {
            garble(value, stream);
        }
    }
    for (size_t i = 0; i < json_array_size(node); i++) {
        garble(json_array_get(node, i), stream);
    }
}

static void read_garbled(void *context, const frame *world) {
    bench *state = context;
    failure why;
    json_t *tick = wire_tick_for_observer(&state->game, world);
    garble(tick, &state->stream);
    tick_read_for_observer(&state->reader, tick, &why);
    const frame *view = &state->reader.view;
    for (size_t i = 0; i < view->event_count; i++, state->events_seen++) {
        assert_in_range(view->events[i].seat, 0, TANKS - 1);
        assert_in_range(view->events[i].other, 0, TANKS - 1);
        assert_in_range(view->events[i].other_bullet.owner, 0, TANKS - 1);
    }
    for (size_t i = 0; i < view->bullet_count; i++) {
        assert_in_range(view->bullets[i].owner, 0, TANKS - 1);
    }
    json_decref(tick);
}

TEST(a_garbled_tick_names_no_seat_that_is_not_there) {
    play_on_bench(read_garbled);
}

static color color_of(const char *text) {
    json_t *object = json_pack("{ss}", "color", text);
    color shade = wire_read_color(object, "color");
    json_decref(object);
    return shade;
}

TEST(only_the_two_official_forms_are_colours) {
    static const char *const BAD[] = {"", "#", "red", "#12", "#1234", "#12345G", "#1234567", "123"};
    assert_int_equal(color_of("#a1F"), COLOR_SET | 0xAA11FF);
    assert_int_equal(color_of("#000000"), COLOR_SET);
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_int_equal(color_of(BAD[i]), COLOR_UNSET);
    }
}

TEST(a_later_intent_changes_only_what_it_mentions) {
    failure why;
    royale_intent merged = wire_blank_intent();
    json_t *first = wire_intent(&(royale_intent){.turn_rate = 3, .firepower = 1, .rescan = true});
    json_t *second = json_pack("{si sn}", "firepower", 2, "turnRate");
    assert_true(wire_merge_intent(&merged, first, &why) &&
                wire_merge_intent(&merged, second, &why));
    assert_true(merged.turn_rate == 3 && merged.firepower == 2);
    assert_true(merged.rescan && !merged.fire_assist);
    json_decref(first);
    json_decref(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_read_back_is_the_same_tick),
        cmocka_unit_test(a_bot_is_told_only_what_concerns_it),
        cmocka_unit_test(a_garbled_tick_names_no_seat_that_is_not_there),
        cmocka_unit_test(only_the_two_official_forms_are_colours),
        cmocka_unit_test(a_later_intent_changes_only_what_it_mentions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
