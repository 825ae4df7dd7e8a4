/* Energy: gaining and losing it, the idle clock that losses reset, death, and the penalties. */
#include "engine/classic/game.h"

static const double LEAST_ENERGY = 0.01;
static const double LOSS_THAT_ENDS_IDLING = 10;
static const double ZAP = 0.1;
static const double COST_OF_LOSING_LEADER = 30;

static void count_loss(classic_game *game, double loss) {
    game->lost_energy += loss;
    while (game->lost_energy >= LOSS_THAT_ENDS_IDLING) {
        game->lost_energy -= LOSS_THAT_ENDS_IDLING;
        game->idle_turns = 0;
    }
}

static void disable(classic_tank *tank) {
    tank->energy = 0;
    tank->orders.remaining.distance = 0;
    tank->orders.remaining.body_turn = 0;
}

/* Unlike classic_change_energy, this leaves the idle clock running. */
void classic_set_energy(classic_tank *tank, double energy) {
    tank->energy = energy;
    if (energy < LEAST_ENERGY) {
        disable(tank);
    }
}

void classic_change_energy(classic_game *game, classic_tank *tank, double change) {
    if (change >= 0 && tank->retired) {
        return;
    }
    double energy = tank->energy + change;
    if (energy < tank->energy) {
        count_loss(game, tank->energy - energy);
    }
    classic_set_energy(tank, energy);
}

void classic_zap(classic_game *game, classic_tank *tank) {
    if (tank->energy == 0) {
        classic_kill(game, tank);
        return;
    }
    tank->energy -= ZAP;
    if (tank->energy < ZAP) {
        disable(tank);
    }
}

static void weaken_followers(classic_game *game, const classic_tank *leader) {
    for (int seat = 0; seat < game->tank_count; seat++) {
        classic_tank *tank = &game->tanks[seat];
        if (tank != leader && tank->alive && classic_are_allies(tank, leader)) {
            classic_change_energy(game, tank, -COST_OF_LOSING_LEADER);
            classic_add_burst(game, CLASSIC_BURST_TURNS);
        }
    }
}

/* The others hear of it, and score for it, later in the turn. */
void classic_kill(classic_game *game, classic_tank *tank) {
    count_loss(game, LOSS_THAT_ENDS_IDLING);
    classic_tell(game, tank, &(robot_event){.type = ROBOT_DIED});
    if (tank->is_leader) {
        weaken_followers(game, tank);
    }
    classic_add_burst(game, CLASSIC_EXPLOSION_TURNS);
    classic_change_energy(game, tank, -tank->energy);
    tank->alive = false;
    game->newly_dead[game->newly_dead_count++] = tank->seat;
}

void classic_drain(classic_game *game, int seat) {
    classic_tank *tank = &game->tanks[seat];
    count_loss(game, tank->energy);
    disable(tank);
    tank->retired = true;
    game->published_tanks[seat].energy = 0;
}

void classic_eliminate(classic_game *game, int seat) {
    classic_tank *tank = &game->tanks[seat];
    if (tank->alive) {
        classic_kill(game, tank);
    }
    classic_disqualify(game, tank);
}
