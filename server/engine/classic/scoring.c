/* Points and placings. Points stop once the round is decided, but placings do not. */
#include <string.h>

#include "engine/classic/game.h"

static const double SURVIVAL_POINTS = 50;
static const double LAST_SURVIVOR_POINTS = 10; /* for each tank of another side */
static const double RAM_POINTS = 1.2;
static const double BULLET_KILL_SHARE = 0.2;
static const double RAM_KILL_SHARE = 0.3;

static bool is_earning(const classic_game *game, const classic_tank *tank) {
    return game->decided_turn == 0 && !tank->disqualified;
}

static bool earns_from(const classic_game *game, const classic_tank *tank,
                       const classic_tank *victim) {
    return is_earning(game, tank) && !classic_are_allies(tank, victim) && !victim->traits.sentry;
}

/* A share of all that the killer's side has done to the victim in this round. */
static double kill_bonus(const classic_game *game, const classic_tank *killer,
                         const classic_tank *victim, double share) {
    double bonus = 0;
    for (int seat = 0; seat < game->tank_count; seat++) {
        if (classic_are_allies(&game->tanks[seat], killer)) {
            bonus += game->tanks[seat].damage_dealt[victim->seat] * share;
        }
    }
    return bonus;
}

void classic_score_hit(classic_game *game, classic_tank *shooter, const classic_tank *victim,
                       double damage) {
    if (earns_from(game, shooter, victim)) {
        shooter->damage_dealt[victim->seat] += damage;
        shooter->points.bullet_damage += damage;
        if (!victim->alive) {
            shooter->points.bullet_bonus += kill_bonus(game, shooter, victim, BULLET_KILL_SHARE);
        }
    }
}

void classic_score_ram(classic_game *game, classic_tank *rammer, const classic_tank *victim) {
    if (earns_from(game, rammer, victim)) {
        rammer->damage_dealt[victim->seat] += CLASSIC_RAM_DAMAGE;
        rammer->points.ram_damage += RAM_POINTS;
        if (!victim->alive) {
            rammer->points.ram_bonus += kill_bonus(game, rammer, victim, RAM_KILL_SHARE);
        }
    }
}

/* A side takes its place when its last tank dies; tanks that go together each record it. */
static void record_placing(const classic_game *game, classic_tank *dead) {
    seat_set counted = 0;
    int rivals = 0;
    for (int seat = 0; seat < game->tank_count; seat++) {
        const classic_tank *tank = &game->tanks[seat];
        if (tank->alive && classic_are_allies(tank, dead)) {
            return;
        }
        if (tank->alive && !tank->traits.sentry && (counted & tank->side) == 0) {
            counted |= tank->side;
            rivals++;
        }
    }
    dead->points.firsts += rivals == 0 && !dead->won;
    dead->points.seconds += rivals == 1;
    dead->points.thirds += rivals == 2;
}

void classic_score_death(classic_game *game, classic_tank *dead) {
    record_placing(game, dead);
    for (int seat = 0; seat < game->tank_count; seat++) {
        classic_tank *tank = &game->tanks[seat];
        if (tank->alive && is_earning(game, tank) && !classic_are_allies(tank, dead)) {
            tank->points.survival += SURVIVAL_POINTS;
        }
    }
}

/* A team's one first place goes to its leader, dead or alive. */
void classic_score_win(classic_game *game, classic_tank *winner) {
    int rivals = game->tank_count - __builtin_popcountll(winner->side);
    winner->points.last_survivor_bonus = LAST_SURVIVOR_POINTS * rivals;
    classic_tank *leader = &game->tanks[__builtin_ctzll(winner->side)];
    if (is_earning(game, leader)) {
        leader->points.firsts = 1;
    }
}

void classic_disqualify(classic_game *game, classic_tank *tank) {
    if (is_earning(game, tank)) {
        score *points = &tank->points;
        *points =
            (score){.firsts = points->firsts, .seconds = points->seconds, .thirds = points->thirds};
        memset(tank->damage_dealt, 0, sizeof tank->damage_dealt);
        tank->disqualified = true;
    }
}

score classic_round_score(const classic_game *game, int seat) {
    const classic_tank *tank = &game->tanks[seat];
    score points = tank->points;
    if (tank->traits.sentry) { /* The damage it did shows, but earns it nothing. */
        points.survival = 0;
        points.firsts = points.seconds = points.thirds = 0;
        points.uncounted = score_total(&points);
    }
    return points;
}
