/* A classic game's state, and the steps that work on it. Private to this folder. */
#pragma once

#include "engine/classic/classic.h"
#include "engine/classic/java_random.h"
#include "engine/classic/motion.h"
#include "engine/classic/shapes.h"

#define CLASSIC_RAM_DAMAGE 0.6

typedef struct {
    classic_point position;
    double heading;
} classic_pose;

/* What a tank keeps from round to round. Only `start` is meant to; the others are classic's quirks.
 */
typedef struct {
    classic_pose start; /* if its seat has a start position */
    classic_box box;    /* refreshed only at certain moments, so it can lag behind the position */
    bool overshooting;
} classic_carry;

typedef struct {
    int seat;
    seat_set side; /* itself and its teammates */
    bool is_leader;
    robot_traits traits;
    classic_carry kept;

    robot_orders orders;
    classic_point position;
    double heading, gun_heading, radar_heading;
    double velocity, energy, gun_heat;
    bool alive, won;
    bool retired; /* its robot has had its last turn, so it hears nothing and gains no energy */
    bool disqualified;

    /* Its latest move. */
    motion_turns turns;
    double sweep_start, sweep_angle;
    bool began_aligned; /* gun and radar pointed the same way before it */
    bool scanning;
    bool rammed;
    bool may_be_assisted; /* the engine's half of the fire-assist test */

    score points;
    double damage_dealt[MAX_SEATS]; /* by victim, towards the kill bonuses */
} classic_tank;

/*
 * A bullet, or the burst that a bullet or a tank leaves on classic's screen. Bursts do nothing, but
 * they take part in the shuffles, so the random stream depends on how long they last.
 */
typedef struct {
    robot_bullet seen; /* as robots know it */
    classic_point previous;
    classic_point step;
    int number; /* its id in frames */
    color color;
    int burst_turns;    /* those left, once it is no longer active */
    bool owner_follows; /* the owner has yet to learn how it ended */
} classic_bullet;

enum { CLASSIC_BURST_TURNS = 17, CLASSIC_EXPLOSION_TURNS = 71 };

/* Indexes into the list of bullets, shuffled. */
typedef LIST(int) classic_order;

struct classic_game {
    game_setup setup;
    java_random random;
    int round, turn, total_turns;
    int decided_turn; /* 0 until the round is decided */
    int idle_turns;
    double lost_energy;       /* towards the next reset of idle_turns; it outlasts the round */
    int contenders, sentries; /* the living, as last counted */

    int tank_count;
    classic_tank tanks[MAX_SEATS];
    robot_inbox inboxes[MAX_SEATS];
    int newly_dead[MAX_SEATS];
    int newly_dead_count;

    LIST(classic_bullet) bullets; /* in order of creation */
    int bullets_fired;
    classic_order flight_order, target_order; /* scratch */

    frame published;
    tank_state published_tanks[MAX_SEATS];
    LIST(bullet_state) published_bullets;
    LIST(frame_event) events;
};

static inline bool classic_are_allies(const classic_tank *a, const classic_tank *b) {
    return a->side == b->side;
}

/* Fills `order` with every seat, the dead included, freshly shuffled. */
static inline void classic_shuffle_seats(classic_game *game, int order[MAX_SEATS]) {
    for (int seat = 0; seat < game->tank_count; seat++) {
        order[seat] = seat;
    }
    java_random_shuffle(&game->random, order, game->tank_count);
}

/* For where classic shuffles the seats but nothing depends on their order. */
static inline void classic_skip_seat_shuffle(classic_game *game) {
    java_random_skip_shuffle(&game->random, game->tank_count);
}

/* placement.c */
void classic_settle_starts(classic_game *game);
void classic_place_tanks(classic_game *game);

/* bullets.c */
void classic_fire_guns(classic_game *game);
void classic_fly_bullets(classic_game *game);
void classic_add_burst(classic_game *game, int turns);

/* driving.c */
void classic_drive_tanks(classic_game *game);

/* senses.c */
void classic_scan_and_talk(classic_game *game);

/* energy.c */
void classic_change_energy(classic_game *game, classic_tank *tank, double change);
void classic_set_energy(classic_tank *tank, double energy);
void classic_zap(classic_game *game, classic_tank *tank);
void classic_kill(classic_game *game, classic_tank *tank);

/* scoring.c */
void classic_score_hit(classic_game *game, classic_tank *shooter, const classic_tank *victim,
                       double damage);
void classic_score_ram(classic_game *game, classic_tank *rammer, const classic_tank *victim);
void classic_score_death(classic_game *game, classic_tank *dead);
void classic_score_win(classic_game *game, classic_tank *winner);
void classic_disqualify(classic_game *game, classic_tank *tank);

/* report.c */
void classic_tell(classic_game *game, const classic_tank *tank, const robot_event *event);
bullet_state classic_bullet_state(const classic_bullet *bullet);
void classic_publish_statuses(classic_game *game, bool halting);
void classic_publish_frame(classic_game *game);
