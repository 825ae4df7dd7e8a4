/*
 * Points and placings. Teammates count like enemies throughout. Sums run in the official order,
 * because their last digit decides ties and the truncated bullet bonus.
 */
#include "engine/royale/state.h"

#include <string.h>

#define POINTS_PER_TURN_OUTLIVED 50.0
#define POINTS_PER_TANK_OUTLASTED 10.0
#define POINTS_PER_RAM_DAMAGE 2.0
#define BULLET_KILL_SHARE 0.2
#define RAM_KILL_SHARE 0.3

static void add_once(seat_list *list, int seat) {
    if (memchr(list->seats, seat, (size_t)list->count) == NULL) {
        list->seats[list->count++] = (uint8_t)seat;
    }
}

void royale_credit_hit(royale_game *game, int seat, int victim, double damage, bool killed) {
    royale_tally *tally = &game->tallies[seat];
    tally->bullet_damage[victim] += damage;
    add_once(&tally->shot, victim);
    if (killed) {
        add_once(&tally->shot_dead, victim);
    }
}

void royale_credit_ram(royale_game *game, int seat, int victim, bool killed) {
    royale_tally *tally = &game->tallies[seat];
    tally->rams[victim]++;
    if (killed) {
        add_once(&tally->rammed_dead, victim);
    }
}

/* Several deaths in one turn count as one. If nobody is left, the last to die share the honour. */
void royale_credit_survivors(royale_game *game, const seat_list *dead) {
    const seat_list *living = &game->playing;
    for (int i = 0; i < living->count; i++) {
        game->tallies[living->seats[i]].turns_outlived++;
    }
    if (living->count <= 1) {
        const seat_list *last = living->count == 1 ? living : dead;
        for (int i = 0; i < last->count; i++) {
            game->tallies[last->seats[i]].tanks_outlasted = game->setup.seat_count - living->count;
        }
    }
}

static double all_damage_to(const royale_tally *tally, const seat_list *victims) {
    double sum = 0;
    for (int i = 0; i < victims->count; i++) {
        int victim = victims->seats[i];
        sum += tally->bullet_damage[victim] + tally->rams[victim] * ROYALE_COLLISION_DAMAGE;
    }
    return sum;
}

static score points_of(const royale_tally *tally) {
    double bullet_damage = 0;
    for (int i = 0; i < tally->shot.count; i++) {
        bullet_damage += tally->bullet_damage[tally->shot.seats[i]];
    }
    int rams = 0;
    for (int victim = 0; victim < MAX_SEATS; victim++) {
        rams += tally->rams[victim];
    }
    return (score){
        .survival = POINTS_PER_TURN_OUTLIVED * tally->turns_outlived,
        .last_survivor_bonus = POINTS_PER_TANK_OUTLASTED * tally->tanks_outlasted,
        .bullet_damage = bullet_damage,
        .bullet_bonus = BULLET_KILL_SHARE * all_damage_to(tally, &tally->shot_dead),
        .ram_damage = POINTS_PER_RAM_DAMAGE * (rams * ROYALE_COLLISION_DAMAGE),
        .ram_bonus = RAM_KILL_SHARE * all_damage_to(tally, &tally->rammed_dead),
    };
}

static double total_of(const score *points) {
    return points->bullet_damage + points->bullet_bonus + points->ram_damage + points->ram_bonus +
           points->survival + points->last_survivor_bonus;
}

/* Ties share a rank, as in 1, 2, 2, 4. If nobody scored, every rank is 0. */
static int rank_of(const royale_game *game, int seat) {
    double own = total_of(&game->scores[seat]);
    int ahead = 0;
    for (int other = 0; other < game->setup.seat_count; other++) {
        ahead += total_of(&game->scores[other]) > own;
    }
    return ahead == 0 && own == 0 ? 0 : ahead + 1;
}

void royale_settle_scores(royale_game *game) {
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        bool eliminated = game->tanks[seat].eliminated;
        game->scores[seat] = eliminated ? (score){0} : points_of(&game->tallies[seat]);
    }
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        int rank = game->tanks[seat].eliminated ? 0 : rank_of(game, seat);
        game->scores[seat].firsts = rank == 1;
        game->scores[seat].seconds = rank == 2;
        game->scores[seat].thirds = rank == 3;
    }
}

score royale_round_score(const royale_game *game, int seat) {
    return game->scores[seat];
}

score_card royale_score_card(const score *points) {
    score_card card = score_round(points);
    card.total = llround(total_of(points));
    card.bullet_bonus = (int64_t)points->bullet_bonus; /* the one figure that is truncated */
    return card;
}
