/* The inside of a game, and the steps that work on it. Only this folder includes it. */
#pragma once

#include "base/memory.h"
#include "engine/royale/royale.h"
#include "engine/royale/rules.h"

/* Seats in a meaningful order. */
typedef struct {
    int count;
    uint8_t seats[MAX_SEATS];
} seat_list;

/* What the rules remember about a tank, beyond what its tank_state shows. */
typedef struct {
    royale_intent intent;
    point old_position; /* at the start of the turn */
    bool turned;        /* some part changed direction this turn */
    bool hit_wall;      /* its last turn had a wall event */
    bool has_target;    /* its last turn had a scan... */
    point target;       /* ...and this is where fire assist aims */
    bool drained, eliminated;
} royale_tank;

/* What a tank has done this round that is worth points. */
typedef struct {
    double bullet_damage[MAX_SEATS]; /* by victim, as is `rams` */
    int rams[MAX_SEATS];
    seat_list shot, shot_dead, rammed_dead;
    int turns_outlived, tanks_outlasted;
} royale_tally;

typedef struct {
    bullet_state state;
    point start, step; /* the step is a unit vector */
    int age;
    segment path; /* from where it is to where it will be next turn */
    bool spent;
} royale_bullet;

struct royale_game {
    game_setup setup;
    uint64_t random_state;
    seat_list order;
    seat_list playing; /* in processing order; a tank stays until the end of the turn it dies in */

    tank_state states[MAX_SEATS];
    royale_tank tanks[MAX_SEATS];
    LIST(royale_bullet) bullets; /* in firing order */
    int bullets_fired;
    int quiet_turns; /* since a bullet last hit a tank */
    bool round_is_over;

    royale_tally tallies[MAX_SEATS];
    score scores[MAX_SEATS]; /* filled in when the round ends */

    frame frame;
    tank_state frame_tanks[MAX_SEATS];
    LIST(bullet_state) frame_bullets;
    LIST(frame_event) events;
};

static inline point royale_position(const tank_state *tank) {
    return (point){tank->x, tank->y};
}

static inline void royale_move_to(tank_state *tank, point position) {
    tank->x = position.x;
    tank->y = position.y;
}

static inline bool royale_is_enabled(const tank_state *tank) {
    return tank->energy >= ROYALE_ENABLED_ENERGY;
}

/* Returns whether this was the blow that took the tank below zero. */
static inline bool royale_damage(tank_state *tank, double damage) {
    bool was_standing = tank->energy >= 0;
    tank->energy -= damage;
    return was_standing && tank->energy < 0;
}

static inline void royale_report(royale_game *game, const frame_event *event) {
    LIST_ADD(&game->events, *event);
}

/* turn.c */
void royale_publish_frame(royale_game *game);

/* chance.c: everything that is drawn from the seed. */
void royale_draw_order(royale_game *game);
void royale_draw_starts(royale_game *game, start_position *starts);
point royale_draw_position(royale_game *game);

/* movement.c */
void royale_move_tanks(royale_game *game);
void royale_stop_at_walls(royale_game *game);
void royale_collide_tanks(royale_game *game);
void royale_keep_inside_walls(royale_game *game);

/* radar.c */
void royale_scan(royale_game *game);

/* bullets.c */
void royale_fire_guns(royale_game *game);
void royale_advance_bullets(royale_game *game);
void royale_collide_bullets(royale_game *game);
void royale_hit_tanks(royale_game *game);

/* scoring.c */
void royale_credit_hit(royale_game *game, int seat, int victim, double damage, bool killed);
void royale_credit_ram(royale_game *game, int seat, int victim, bool killed);
void royale_credit_survivors(royale_game *game, const seat_list *dead);
void royale_settle_scores(royale_game *game);
