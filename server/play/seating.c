#include "play/seating.h"

#include <stdlib.h>

#include "base/clock.h"

/* The kernel brings another process's CPU clock up to date about this often. */
#define NATIVE_SLICE_NS (4 * MILLISECOND_NS)

static bool for_each_robot(seating *seats, bool (*step)(robot_seat *, failure *), failure *why) {
    bool going = true;
    for (int i = 0; going && i < seats->robot_count; i++) {
        going = step(&seats->robots[i], why);
    }
    return going;
}

/*
 * Waits for all native bots together, so that each is timed from the same moment and none waits on
 * another. In each pass, only the first that is still awaited is given time to answer.
 */
static bool await_natives(seating *seats, native_wait *wait, failure *why) {
    for (bool any_awaited = seats->native_count > 0; any_awaited;) {
        any_awaited = false;
        for (int i = 0; i < seats->native_count; i++) {
            bool is_awaited = false;
            if (!wait(&seats->natives[i], any_awaited ? 0 : NATIVE_SLICE_NS, &is_awaited, why)) {
                return false;
            }
            any_awaited |= is_awaited;
        }
        if (match_is_stopped(seats->natives[0].context, why)) {
            return false;
        }
    }
    return true;
}

static bool start_everyone(seating *seats, match_context *context, const roster *list,
                           host_supply *supply, failure *why) {
    bool going = true;
    for (int seat = 0; going && seat < list->setup.seat_count; seat++) {
        const tank_setup *tank = &list->setup.tanks[seat];
        if (tank->gives_intents) {
            native_seat *native = &seats->natives[seats->native_count++];
            *native = (native_seat){.context = context, .index = seat};
            const bot_package *bot = list->plan->entrants[tank->side];
            native_team team = {tank->side + 1, tank->in_team ? bot->name : NULL, bot->version};
            going = native_seat_open(native, list->robots[seat], team,
                                     list->plan->links[tank->side], supply, why);
        } else {
            seat_init(&seats->robots[seats->robot_count++], context, seat);
        }
    }
    return going;
}

bool seating_load_robots(seating *seats, failure *why) {
    robot_seat *loading[MAX_SEATS];
    int count = 0;
    bool going = true;
    for (int i = 0; going && i < seats->robot_count; i++) {
        if (seat_needs_host(&seats->robots[i])) {
            loading[count++] = &seats->robots[i];
            going = seat_take_host(&seats->robots[i], seats->supply, why);
        }
    }
    for (int i = 0; going && i < count; i++) {
        briefing brief;
        int seat = loading[i]->index;
        roster_brief(seats->list, seat, loading[i]->context->script.seeds[seat], &brief);
        going = seat_brief(loading[i], &brief, why);
    }
    for (int i = 0; going && i < count; i++) {
        going = seat_collect_load(loading[i], why);
    }
    return going;
}

/* A remote bot has a link instead. */
static int hosts_needed(const roster *list) {
    int count = 0;
    for (int seat = 0; seat < list->setup.seat_count; seat++) {
        count += list->plan->links[list->setup.tanks[seat].side] == NULL;
    }
    return count;
}

/* A game that our robots are only lent to has begun already, and would not wait for them. */
static bool await_memory(seating *seats, match_context *context, const roster *list,
                         host_supply *supply, failure *why) {
    int host_count = list->plan->has_strangers ? 0 : hosts_needed(list);
    bool admitted = hosts_admit(supply, host_count, context->stop, &seats->place, why);
    context->began_ns = clock_now_ns();
    return admitted;
}

/* Bots are told where they will start before there is a game. One with the same seed knows. */
static void foretell_starts(const roster *list, wire_game *description) {
    royale_game *rehearsal = royale_create(&list->setup);
    royale_start_round(rehearsal);
    for (int seat = 0; seat < list->setup.seat_count; seat++) {
        const tank_state *tank = &royale_frame(rehearsal)->tanks[seat];
        description->players[seat].start = (start_position){tank->x, tank->y, tank->direction};
    }
    description->has_starts = true;
    royale_destroy(rehearsal);
}

bool seating_open(seating *seats, match_context *context, roster *list, host_supply *supply,
                  failure *why) {
    size_t count = (size_t)list->setup.seat_count;
    *seats = (seating){.list = list,
                       .supply = supply,
                       .robots = memory_new(count, sizeof *seats->robots),
                       .natives = memory_new(count, sizeof *seats->natives)};
    if (!await_memory(seats, context, list, supply, why) ||
        !start_everyone(seats, context, list, supply, why) || !seating_load_robots(seats, why) ||
        !await_natives(seats, native_seat_await_arrival, why)) {
        return false;
    }
    for (int i = 0; i < seats->native_count; i++) {
        list->setup.tanks[seats->natives[i].index].traits.droid |= seats->natives[i].is_droid;
    }
    roster_describe(list, &context->description);
    if (seats->native_count > 0 && list->plan->outside == NULL) {
        foretell_starts(list, &context->description);
    }
    for (int i = 0; i < seats->native_count; i++) {
        native_seat_start_game(&seats->natives[i]);
    }
    return await_natives(seats, native_seat_await_ready, why);
}

void seating_close(seating *seats) {
    for (int i = 0; i < seats->robot_count; i++) {
        seat_close(&seats->robots[i]);
    }
    for (int i = 0; i < seats->native_count; i++) {
        native_seat_close(&seats->natives[i]);
    }
    capacity_leave(&seats->place);
    free(seats->robots);
    free(seats->natives);
}

/* Where time may run by the clock, nobody should have to wait for a core. */
static bool goes_by_the_clock(const seating *seats) {
    return seats->native_count > 0 || seats->robots[0].context->robots_have_deadline;
}

static void place_robots(seating *seats) {
    bool yields =
        seats->place.core_count == 1 && yield_policy_allows(&seats->turns, clock_now_ns());
    for (int i = 0; i < seats->robot_count; i++) {
        seat_place(&seats->robots[i], capacity_core_of(&seats->place, i), yields);
    }
}

bool seating_start_round(seating *seats, failure *why) {
    if (!goes_by_the_clock(seats)) {
        capacity_settle(&seats->place, seats->robot_count,
                        4 * seats->heavy_turns < seats->round_turns);
    }
    seats->round_turns = seats->heavy_turns = 0;
    place_robots(seats);
    for (int i = 0; i < seats->robot_count; i++) {
        seat_start_round(&seats->robots[i]);
    }
    for (int i = 0; i < seats->native_count; i++) {
        native_seat_start_round(&seats->natives[i]);
    }
    return seating_collect(seats, why);
}

/* Waking another core costs about this much, so a quicker robot is better run after the slowest. */
static void weigh_turn(seating *seats) {
    const int64_t wake_up_ns = 30000;
    int64_t sum_ns = 0;
    int64_t most_ns = 0;
    for (int i = 0; i < seats->robot_count; i++) {
        int64_t spent_ns =
            seats->robots[i].declared_ns < SECOND_NS ? seats->robots[i].declared_ns : SECOND_NS;
        sum_ns += spent_ns;
        most_ns = spent_ns > most_ns ? spent_ns : most_ns;
    }
    seats->round_turns++;
    seats->heavy_turns += sum_ns - most_ns > wake_up_ns * (seats->robot_count - 1);
}

void seating_submit(seating *seats) {
    weigh_turn(seats);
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

/* Native bots first: their time is read only while we wait for them. */
bool seating_collect(seating *seats, failure *why) {
    return await_natives(seats, native_seat_await_intent, why) &&
           for_each_robot(seats, seat_collect, why);
}

bool seating_await_last_words(seating *seats, failure *why) {
    return await_natives(seats, native_seat_await_last_words, why);
}

bool seating_save_data(seating *seats, int entrant, file_set *data, failure *why) {
    bool going = true;
    for (int i = seats->robot_count - 1; going && i >= 0; i--) {
        robot_seat *seat = &seats->robots[i];
        const package_member *robot = seats->list->robots[seat->index];
        if (seats->list->setup.tanks[seat->index].side == entrant && robot->traits.advanced) {
            going = seat_save_data(seat, robot->class_name, data, why);
        }
    }
    return going;
}

int64_t seating_cpu_ns(const seating *seats) {
    int64_t sum_ns = 0;
    for (int i = 0; i < seats->robot_count; i++) {
        const host *peer = seats->robots[i].dog.peer;
        sum_ns += peer == NULL ? 0 : host_cpu_ns(peer);
    }
    for (int i = 0; i < seats->native_count; i++) {
        native_host *hosted = seats->natives[i].host;
        sum_ns += hosted == NULL ? 0 : sandbox_cpu_ns(native_host_sandbox(hosted));
    }
    return sum_ns;
}
