/* What the official server leaves to chance, drawn here from the game's seed. */
#include "engine/royale/state.h"

#include <assert.h>

#include "base/rng.h"

enum { START_CELL_SIZE = 50 };

static double draw_fraction(royale_game *game) {
    return rng_fraction(&game->random_state);
}

static int draw_below(royale_game *game, int limit) {
    return (int)(draw_fraction(game) * limit);
}

/* A coordinate at which a whole tank fits in a span. */
static double draw_coordinate(royale_game *game, int span_start, int span_size) {
    double room = span_size - 2 * ROYALE_TANK_RADIUS;
    return span_start + ROYALE_TANK_RADIUS + draw_fraction(game) * room;
}

void royale_draw_order(royale_game *game) {
    seat_list *order = &game->order;
    order->count = game->setup.seat_count;
    for (int seat = 0; seat < order->count; seat++) {
        int place = draw_below(game, seat + 1);
        order->seats[seat] = order->seats[place];
        order->seats[place] = (uint8_t)seat;
    }
}

static int draw_free_cell(royale_game *game, int cell_count, const int *taken, int taken_count) {
    for (;;) {
        int cell = draw_below(game, cell_count);
        bool is_free = true;
        for (int i = 0; i < taken_count; i++) {
            is_free = is_free && taken[i] != cell;
        }
        if (is_free) {
            return cell;
        }
    }
}

static double chosen_or(double chosen, double drawn) {
    return isnan(chosen) ? drawn : chosen;
}

/* Each tank gets a grid cell of its own. Fixing one tank's start does not move the others. */
void royale_draw_starts(royale_game *game, start_position *starts) {
    const battlefield_rules *battlefield = &game->setup.battlefield;
    int columns = battlefield->width / START_CELL_SIZE;
    int rows = battlefield->height / START_CELL_SIZE;
    assert(columns > 0 && rows > 0 && columns * rows >= game->setup.seat_count);
    int cell_width = battlefield->width / columns;
    int cell_height = battlefield->height / rows;

    int cells[MAX_SEATS];
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        cells[seat] = draw_free_cell(game, columns * rows, cells, seat);
        double x = draw_coordinate(game, cells[seat] % columns * cell_width, cell_width);
        double y = draw_coordinate(game, cells[seat] / columns * cell_height, cell_height);
        double direction = draw_fraction(game) * 360;

        const start_position *chosen = &game->setup.tanks[seat].start;
        double margin = ROYALE_TANK_RADIUS;
        starts[seat] = (start_position){
            .x = clamp(chosen_or(chosen->x, x), margin, battlefield->width - margin),
            .y = clamp(chosen_or(chosen->y, y), margin, battlefield->height - margin),
            .direction = degrees_absolute(chosen_or(chosen->direction, direction)),
        };
    }
}

point royale_draw_position(royale_game *game) {
    double x = draw_coordinate(game, 0, game->setup.battlefield.width);
    double y = draw_coordinate(game, 0, game->setup.battlefield.height);
    return (point){x, y};
}
