/* The steps of a tank-royale turn, as cases: tanks with steady intents, and what must follow. */
#include "tests/unit/support/royale_games.h"

typedef struct {
    start_position start;
    royale_intent intent; /* from turn 2 on */
    bool droid;
} actor;

/* In a turn, either a number in a tank's state or how many events of one type the tank had. */
typedef struct {
    int turn, seat;
    const char *what;
    bool is_event;
    size_t which; /* the number's offset, or the event's type */
    double value;
} expectation;

#define HAS(turn, seat, field, value)                                                              \
    { turn, seat, #field, false, offsetof(tank_state, field), value }
#define GETS(turn, seat, type, count)                                                              \
    { turn, seat, #type, true, EVENT_##type, count }

/* The battlefield is 800 by 600. A second tank that a case leaves out idles in the far corner. */
typedef struct {
    const char *name;
    actor actors[3];
    expectation expected[8]; /* by turn */
} turn_case;

// clang-format off
static const turn_case CASES[] = {
    {"turn 1 only cools the gun",
     {{.start = {100, 200, 30}}, {.start = {300, 200, 0}, .droid = true}},
     {HAS(1, 0, x, 100), HAS(1, 0, radar_direction, 30), HAS(1, 0, gun_heat, 2.9),
      HAS(1, 0, energy, 100), HAS(1, 1, energy, 120)}},

    {"a tank moves first and turns afterwards",
     {{.start = {100, 200, 0}, .intent = {.target_speed = 8, .turn_rate = 90}}},
     {HAS(2, 0, x, 101), HAS(2, 0, y, 200), HAS(2, 0, direction, 9.25), HAS(9, 0, speed, 8),
      HAS(10, 0, turn_rate, 4)}},

    {"each part carries those above it",
     {{.start = {100, 200, 0},
       .intent = {.turn_rate = -99, .gun_turn_rate = -99, .radar_turn_rate = -99}}},
     {HAS(2, 0, direction, 350), HAS(2, 0, gun_direction, 330), HAS(2, 0, radar_direction, 285),
      HAS(2, 0, radar_sweep, -75)}},

    {"the adjust flags together free each part",
     {{.start = {100, 200, 0},
       .intent = {.turn_rate = 1, .gun_turn_rate = 2, .radar_turn_rate = 4,
                  .adjust_gun_for_body = true, .adjust_radar_for_gun = true,
                  .adjust_radar_for_body = true}}},
     {HAS(2, 0, direction, 1), HAS(2, 0, gun_direction, 2), HAS(2, 0, radar_direction, 4)}},

    {"a direction that rounds up to 360 is shown as 0",
     {{.start = {100, 200, 0}, .intent = {.turn_rate = -1e-15}}},
     {HAS(2, 0, direction, 0), HAS(2, 0, gun_direction, 0), HAS(2, 0, radar_direction, 0)}},

    {"a wall hurts once, and steady pushing reports every second turn",
     {{.start = {60, 200, 180}, .intent = {.target_speed = 8}}},
     {HAS(9, 0, x, 24), GETS(10, 0, TANK_HIT_WALL, 1), HAS(10, 0, x, 18), HAS(10, 0, speed, 0),
      GETS(11, 0, TANK_HIT_WALL, 0), GETS(12, 0, TANK_HIT_WALL, 1), HAS(12, 0, energy, 97)}},

    {"a tank does not slide along a wall",
     {{.start = {20, 200, 135}, .intent = {.target_speed = 8}}},
     {HAS(20, 0, x, 18), HAS(20, 0, y, 202)}},

    {"a corner holds a tank inside both walls",
     {{.start = {20, 20.05, 225}, .intent = {.target_speed = 8}}},
     {HAS(3, 0, x, 18), HAS(3, 0, y, 18.05), GETS(3, 0, TANK_HIT_WALL, 1)}},

    {"a collision sends both back, and stops only the rammer",
     {{.start = {100, 200, 0}, .intent = {.target_speed = 8}},
      {.start = {137.5, 200, 0}, .intent = {.target_speed = 0.5}}},
     {GETS(2, 0, TANK_HIT_TANK, 0), GETS(3, 0, TANK_HIT_TANK, 1), HAS(3, 0, x, 101),
      HAS(3, 1, x, 138), HAS(3, 0, speed, 0), HAS(3, 1, speed, 0.5), HAS(3, 0, energy, 99.4),
      HAS(3, 1, energy, 99.4)}},

    {"reversing into a tank is ramming too",
     {{.start = {100, 200, 180}, .intent = {.target_speed = -8}}, {.start = {136.5, 200, 0}}},
     {GETS(2, 1, TANK_HIT_TANK, 1), HAS(2, 0, speed, 0)}},

    {"a still radar sees only when asked to",
     {{.start = {100, 200, 0}},
      {.start = {300, 217, 180}, .intent = {.rescan = true}}},
     {GETS(2, 0, SCANNED, 0), GETS(2, 1, SCANNED, 1)}},

    {"a sweep sees through tanks, and a droid sees nothing",
     {{.start = {100, 200, 20}, .intent = {.radar_turn_rate = -45}},
      {.start = {300, 200, 180}, .intent = {.rescan = true}, .droid = true},
      {.start = {500, 200, 0}}},
     {GETS(2, 0, SCANNED, 2), GETS(2, 1, SCANNED, 0), GETS(3, 0, SCANNED, 0)}},

    {"the first shot leaves on turn 31, and hits one step ahead of where it shows",
     {{.start = {100, 200, 0}, .intent = {.firepower = 3}}, {.start = {160, 200, 0}}},
     {GETS(30, 0, BULLET_FIRED, 0), GETS(31, 0, BULLET_FIRED, 1), HAS(31, 0, gun_heat, 1.6),
      HAS(32, 0, energy, 97), GETS(33, 0, BULLET_HIT_TANK, 1), HAS(33, 0, energy, 106),
      HAS(33, 1, energy, 84)}},

    {"a tank pays for the power it asks for",
     {{.start = {100, 200, 0}, .intent = {.firepower = 40}}, {.start = {160, 200, 0}}},
     {HAS(31, 0, energy, 60), HAS(33, 1, energy, 84)}},

    {"too little power, or all its energy, fires nothing",
     {{.start = {100, 200, 0}, .intent = {.firepower = 0.09}},
      {.start = {100, 300, 0}, .intent = {.firepower = 100}}},
     {HAS(40, 0, energy, 100), HAS(40, 1, energy, 100)}},

    {"a bullet ends on reaching the border",
     {{.start = {778, 200, 0}, .intent = {.firepower = 3}}, {.start = {100, 100, 0}}},
     {GETS(31, 0, BULLET_HIT_WALL, 0), GETS(32, 0, BULLET_HIT_WALL, 1)}},

    {"crossing bullets make one event",
     {{.start = {100, 200, 0}, .intent = {.firepower = 3}},
      {.start = {200, 100, 90}, .intent = {.firepower = 3}}},
     {GETS(39, 0, BULLET_HIT_BULLET, 1), GETS(39, 1, BULLET_HIT_BULLET, 0)}},

    {"one bullet can hit two tanks",
     {{.start = {100, 200, 0}, .intent = {.firepower = 0.1}},
      {.start = {205, 183, 0}}, {.start = {218, 217, 0}}},
     {GETS(35, 0, BULLET_HIT_TANK, 2), HAS(35, 1, energy, 99.6), HAS(35, 2, energy, 99.6),
      HAS(35, 0, energy, 100.5)}},

    {"inactivity first costs energy on turn 452",
     {{.start = {100, 200, 0}}},
     {HAS(451, 0, energy, 100), HAS(452, 0, energy, 99.9), HAS(452, 1, energy, 99.9)}},

    {"a hit starts the inactivity count again",
     {{.start = {100, 200, 0}, .intent = {.firepower = 60}}, {.start = {160, 200, 0}}},
     {HAS(483, 1, energy, 84), HAS(484, 1, energy, 83.9)}},

    {"a disabled tank stands still but shows its last speed",
     {{.start = {100, 200, 0}, .intent = {.target_speed = 1, .firepower = 100 - 1e-7}}},
     {HAS(30, 0, x, 129), HAS(40, 0, x, 129), HAS(40, 0, speed, 1)}},

    {"a hit revives the shooter, which has forgotten its intent",
     {{.start = {100, 200, 0}, .intent = {.target_speed = 1, .firepower = 100 - 1e-7}},
      {.start = {300, 200, 0}}},
     {HAS(60, 0, energy, 9 + 1e-7), HAS(60, 0, speed, 0), HAS(60, 0, x, 129)}},
};
// clang-format on

static royale_game *begin_case(const turn_case *scene) {
    game_setup setup = melee_setup(scene->actors[2].start.x > 0 ? 3 : 2, 1);
    for (int seat = 0; seat < setup.seat_count; seat++) {
        const actor *tank = &scene->actors[seat];
        setup.tanks[seat].start = tank->start.x > 0 ? tank->start : (start_position){750, 550, 0};
        setup.tanks[seat].traits.droid = tank->droid;
    }
    royale_game *game = begin_game(&setup);
    for (int seat = 0; seat < setup.seat_count; seat++) {
        royale_set_intent(game, seat, &scene->actors[seat].intent);
    }
    return game;
}

static double observe(const royale_game *game, const expectation *check) {
    if (check->is_event) {
        return count_events(game, (event_type)check->which, check->seat);
    }
    return *(const double *)((const char *)tank_in(game, check->seat) + check->which);
}

static void run_case(void **state) {
    const turn_case *scene = *state;
    royale_game *game = begin_case(scene);
    for (size_t i = 0; i < COUNT_OF(scene->expected) && scene->expected[i].turn > 0; i++) {
        const expectation *check = &scene->expected[i];
        play_until(game, check->turn);
        assert_int_equal(royale_frame(game)->turn, check->turn);
        double found = observe(game, check);
        if (!(fabs(found - check->value) < 1e-9)) {
            fail_msg("turn %d, seat %d: %s is %.12g, not %.12g", check->turn, check->seat,
                     check->what, found, check->value);
        }
    }
    royale_destroy(game);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(CASES)];
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        tests[i] = (struct CMUnitTest){
            .name = CASES[i].name, .test_func = run_case, .initial_state = (void *)&CASES[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
