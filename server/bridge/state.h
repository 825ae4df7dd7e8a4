/* The inside of a bridge, shared by its three parts: intents, senses and bullets. */
#pragma once

#include "bridge/bridge.h"
#include "engine/royale/rules.h"

/* One of the robot's own bullets, under both of its ids. */
typedef struct {
    int frame_id, robot_id;
} own_bullet;

struct bridge {
    game_setup setup;
    int seat;
    int total_turns;

    robot_orders orders;
    bool overshooting;
    tank_state tank; /* as of the last frame */
    double step;     /* the speed that this turn's intent should bring about */
    robot_shot shot; /* the shot that it asks for */
    LIST(own_bullet) flying;

    /*
     * Tank Royale tests a bullet's next step, so it reports a hit one turn before classic would,
     * while scans show the damage a turn later. Robots work out enemy fire from those two together.
     * So hits, and the energy and deaths that come of them, are held back for a turn.
     */
    LIST(robot_event) held_events;
    double held_energy;

    robot_inbox inbox;
};

static inline bool bridge_is_disabled(double energy) {
    return energy < ROYALE_ENABLED_ENERGY;
}

/* A classic robot's energy is never below zero, and exactly zero when it is disabled. */
static inline double bridge_energy(double energy) {
    return bridge_is_disabled(energy) ? 0 : energy;
}

/* Tells the robot what has become of its bullets, and of those that struck it. */
void bridge_observe_bullets(bridge *link, const frame *world);

void bridge_release_held_events(bridge *link);
