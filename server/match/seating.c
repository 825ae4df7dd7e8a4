#include "match/seating.h"

#include <stdlib.h>

#include "base/clock.h"

static bool for_each_robot(seating *seats, bool (*step)(robot_seat *, failure *), failure *why) {
    bool going = true;
    for (int i = 0; going && i < seats->robot_count; i++) {
        going = step(&seats->robots[i], why);
    }
    return going;
}

static bool for_each_native(seating *seats, bool (*step)(native_seat *, failure *), failure *why) {
    bool going = true;
    for (int i = 0; going && i < seats->native_count; i++) {
        going = step(&seats->natives[i], why);
    }
    return going;
}

static bool start_everyone(seating *seats, match_table *table, const roster *list, host_pool *pool,
                           failure *why) {
    bool going = true;
    for (int seat = 0; going && seat < list->setup.seat_count; seat++) {
        const tank_setup *tank = &list->setup.tanks[seat];
        if (tank->gives_intents) {
            native_seat *native = &seats->natives[seats->native_count++];
            *native = (native_seat){.table = table, .index = seat};
            going = native_seat_open(native, list->robots[seat], list->plan->links[tank->side],
                                     pool, why);
        } else {
            going = seat_open(&seats->robots[seats->robot_count++], table, seat, pool, why);
        }
    }
    return going;
}

static bool load_robots(seating *seats, const roster *list, failure *why) {
    bool going = true;
    for (int i = 0; going && i < seats->robot_count; i++) {
        briefing brief;
        roster_brief(list, seats->robots[i].index, &brief);
        going = seat_brief(&seats->robots[i], &brief, why);
    }
    return going && for_each_robot(seats, seat_collect_load, why);
}

/* A remote bot has a link instead. */
static int hosts_needed(const roster *list) {
    int count = 0;
    for (int seat = 0; seat < list->setup.seat_count; seat++) {
        count += list->plan->links[list->setup.tanks[seat].side] == NULL;
    }
    return count;
}

/* A game that our robots only visit has begun already, and would not wait for them. */
static bool await_memory(seating *seats, match_table *table, const roster *list, host_pool *pool,
                         failure *why) {
    int host_count = list->plan->has_strangers ? 0 : hosts_needed(list);
    bool admitted = pool_admit(pool, host_count, table->stop, &seats->place, why);
    table->began_ns = clock_now_ns();
    return admitted;
}

bool seating_open(seating *seats, match_table *table, roster *list, host_pool *pool, failure *why) {
    size_t count = (size_t)list->setup.seat_count;
    *seats = (seating){.robots = memory_new(count, sizeof *seats->robots),
                       .natives = memory_new(count, sizeof *seats->natives)};
    if (!await_memory(seats, table, list, pool, why) ||
        !start_everyone(seats, table, list, pool, why) || !load_robots(seats, list, why) ||
        !for_each_native(seats, native_seat_greet, why)) {
        return false;
    }
    for (int i = 0; i < seats->native_count; i++) {
        list->setup.tanks[seats->natives[i].index].traits.droid |= seats->natives[i].is_droid;
    }
    roster_describe(list, &table->description);
    return for_each_native(seats, native_seat_start_game, why);
}

void seating_close(seating *seats) {
    for (int i = 0; i < seats->robot_count; i++) {
        seat_close(&seats->robots[i]);
    }
    for (int i = 0; i < seats->native_count; i++) {
        native_seat_close(&seats->natives[i]);
    }
    room_leave(&seats->place);
    free(seats->robots);
    free(seats->natives);
}

/* Where time runs by the clock, nobody should have to wait for a core. */
static bool goes_by_the_clock(const seating *seats) {
    return seats->native_count > 0 || seats->robots[0].table->robots_have_deadline;
}

static void place_robots(seating *seats) {
    bool yields =
        seats->place.core_count == 1 && pace_allows_yielding(&seats->turns, clock_now_ns());
    for (int i = 0; i < seats->robot_count; i++) {
        seat_place(&seats->robots[i], room_core_of(&seats->place, i), yields);
    }
}

bool seating_start_round(seating *seats, failure *why) {
    if (!goes_by_the_clock(seats)) {
        room_settle(&seats->place, seats->robot_count);
    }
    place_robots(seats);
    for (int i = 0; i < seats->robot_count; i++) {
        seat_start_round(&seats->robots[i]);
    }
    for (int i = 0; i < seats->native_count; i++) {
        native_seat_start_round(&seats->natives[i]);
    }
    return seating_collect(seats, why);
}

void seating_submit(seating *seats) {
    place_robots(seats);
    for (int i = 0; i < seats->robot_count; i++) {
        seat_submit(&seats->robots[i]);
    }
    for (int i = 0; i < seats->native_count; i++) {
        native_seat_submit(&seats->natives[i]);
    }
}

bool seating_await_stragglers(seating *seats, failure *why) {
    return for_each_robot(seats, seat_await_straggler, why);
}

/* Native bots first: their time runs by the clock, and a slow robot must not lengthen it. */
bool seating_collect(seating *seats, failure *why) {
    return for_each_native(seats, native_seat_collect, why) &&
           for_each_robot(seats, seat_collect, why);
}
