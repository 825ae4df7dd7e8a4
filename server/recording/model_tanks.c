/* Format 1's predictions for tanks. Read model.h before changing anything here. */
#include "recording/model.h"

#include <stdlib.h>

static milli_tank to_milli(const tank_state *tank) {
    milli_tank rounded = {
        .alive = tank->alive,
        .x = milli_of(tank->x),
        .y = milli_of(tank->y),
        .direction = milli_of_direction(tank->direction),
        .gun_direction = milli_of_direction(tank->gun_direction),
        .radar_direction = milli_of_direction(tank->radar_direction),
        .speed = milli_of(tank->speed),
        .energy = milli_of_energy(tank->energy),
        .gun_heat = milli_of(tank->gun_heat),
        .turn_rate = milli_of(tank->turn_rate),
        .gun_turn_rate = milli_of(tank->gun_turn_rate),
        .radar_turn_rate = milli_of(tank->radar_turn_rate),
        .radar_sweep = milli_of(tank->radar_sweep),
    };
    for (int part = 0; part < PART_COUNT; part++) {
        rounded.colors[part] = tank->colors[part];
    }
    return rounded;
}

static tank_state from_milli(const milli_tank *rounded) {
    tank_state tank = {
        .alive = rounded->alive,
        .x = milli_value(rounded->x),
        .y = milli_value(rounded->y),
        .direction = milli_value(rounded->direction),
        .gun_direction = milli_value(rounded->gun_direction),
        .radar_direction = milli_value(rounded->radar_direction),
        .speed = milli_value(rounded->speed),
        .energy = milli_value(rounded->energy),
        .gun_heat = milli_value(rounded->gun_heat),
        .turn_rate = milli_value(rounded->turn_rate),
        .gun_turn_rate = milli_value(rounded->gun_turn_rate),
        .radar_turn_rate = milli_value(rounded->radar_turn_rate),
        .radar_sweep = milli_value(rounded->radar_sweep),
    };
    for (int part = 0; part < PART_COUNT; part++) {
        tank.colors[part] = rounded->colors[part];
    }
    return tank;
}

/* One seat's columns. Each step below replaces fields of `now` by their coded values. */
typedef struct {
    column_table *table;
    size_t first_column;
    const milli_tank *before;
    milli_tank *now;
} tank_coder;

static milli code(const tank_coder *tank, size_t field, milli predicted, milli value) {
    return columns_code(tank->table, tank->first_column + field, predicted, value);
}

/* Codes a value with a list of predictions, of which the first is the fallback. */
#define CODE_AMONG(tank, field, value, ...)                                                        \
    columns_code_among((tank)->table, (tank)->first_column + (field),                              \
                       (const milli[]){__VA_ARGS__}, COUNT_OF(((const milli[]){__VA_ARGS__})),     \
                       value)

static milli towards_zero(milli value, milli step) {
    if (llabs(value) <= step) {
        return 0;
    }
    return value < 0 ? value + step : value - step;
}

/* A tank holds its speed, or accelerates up to the top speed, or brakes. */
static void code_speed(const tank_coder *tank) {
    milli speed = tank->before->speed;
    milli faster = llabs(speed) + 1000 < 8000 ? llabs(speed) + 1000 : 8000;
    tank->now->speed = CODE_AMONG(tank, TANK_SPEED, tank->now->speed, speed,
                                  speed < 0 ? -faster : faster, towards_zero(speed, 2000));
}

/* The fastest turn at this speed, to the same side as the last turn. */
static milli hardest_turn(const tank_coder *tank, milli speed) {
    milli limit = 10000 - fixed_divide(3 * llabs(speed), 4);
    return tank->before->turn_rate < 0 ? -limit : limit;
}

/* Classic rules limit a turn by the old speed, Tank Royale's by the new. */
static void code_body(const tank_coder *tank) {
    const milli_tank *before = tank->before;
    milli_tank *now = tank->now;
    now->turn_rate = CODE_AMONG(tank, TANK_TURN_RATE, now->turn_rate, before->turn_rate,
                                hardest_turn(tank, before->speed), hardest_turn(tank, now->speed));
    milli turn = model_turn_between(before->direction, now->direction);
    turn = CODE_AMONG(tank, TANK_DIRECTION, turn, now->turn_rate, 0);
    now->direction = milli_wrap(before->direction + turn);
}

/* A gun is carried round by the body, or turned against it, or set free of it. */
static void code_gun(const tank_coder *tank) {
    const milli_tank *before = tank->before;
    milli_tank *now = tank->now;
    milli steady = before->gun_turn_rate + before->turn_rate - now->turn_rate;
    now->gun_turn_rate =
        CODE_AMONG(tank, TANK_GUN_TURN_RATE, now->gun_turn_rate, before->gun_turn_rate, steady);
    milli turn = model_turn_between(before->gun_direction, now->gun_direction);
    turn = CODE_AMONG(tank, TANK_GUN_DIRECTION, turn, now->turn_rate + now->gun_turn_rate,
                      now->gun_turn_rate, 0);
    now->gun_direction = milli_wrap(before->gun_direction + turn);
}

/* A radar is carried by the gun, by the body, by their difference or by neither. */
static void code_radar(const tank_coder *tank) {
    const milli_tank *before = tank->before;
    milli_tank *now = tank->now;
    milli gun = model_turn_between(before->gun_direction, now->gun_direction);
    milli body = now->turn_rate;
    milli own = CODE_AMONG(tank, TANK_RADAR_TURN_RATE, now->radar_turn_rate,
                           before->radar_turn_rate, -before->radar_turn_rate);
    now->radar_turn_rate = own;
    now->radar_sweep = CODE_AMONG(tank, TANK_RADAR_SWEEP, now->radar_sweep, own + gun, own,
                                  own + body, own + gun - body, before->radar_sweep);
    milli turn = model_turn_between(before->radar_direction, now->radar_direction);
    turn = CODE_AMONG(tank, TANK_RADAR_DIRECTION, turn, now->radar_sweep, gun);
    now->radar_direction = milli_wrap(before->radar_direction + turn);
}

/* Classic tanks turn and then move; Tank Royale's move and then turn; some are stopped. */
static void code_position(const tank_coder *tank, fixed_unit old, fixed_unit fresh) {
    milli x = tank->before->x;
    milli y = tank->before->y;
    milli_tank *now = tank->now;
    now->x = CODE_AMONG(tank, TANK_X, now->x, x + fixed_scale(now->speed, fresh.x),
                        x + fixed_scale(now->speed, old.x), x);
    now->y = CODE_AMONG(tank, TANK_Y, now->y, y + fixed_scale(now->speed, fresh.y),
                        y + fixed_scale(now->speed, old.y), y);
}

/* Returns the cooling rate, which is learnt from any fall that stops short of zero. */
static milli code_gun_heat(const tank_coder *tank, milli cooling) {
    milli before = tank->before->gun_heat;
    milli predicted = tank->before->alive ? towards_zero(before, cooling) : before;
    milli heat = code(tank, TANK_GUN_HEAT, predicted, tank->now->gun_heat);
    tank->now->gun_heat = heat;
    return heat > 0 && heat < before ? before - heat : cooling;
}

static void code_colors(const tank_coder *tank) {
    for (int part = 0; part < PART_COUNT; part++) {
        tank->now->colors[part] =
            model_code_color(tank->table, tank->first_column + TANK_COLORS,
                             tank->before->colors[part], tank->now->colors[part]);
    }
}

void model_code_tank(replay_model *model, int seat, const tank_state *original,
                     tank_state *decoded) {
    tank_history *history = &model->tanks[seat];
    milli_tank *now = &history->now;
    history->before = *now;
    if (!model->table->reading) {
        *now = to_milli(original);
    }
    const tank_coder tank = {model->table, COLUMN_TANKS + (size_t)seat * TANK_COLUMN_COUNT,
                             &history->before, now};

    now->alive = code(&tank, TANK_ALIVE, history->before.alive, now->alive) != 0;
    code_speed(&tank);
    code_body(&tank);
    code_gun(&tank);
    code_radar(&tank);
    fixed_unit old_heading = history->heading;
    bool first_turn = old_heading.x == 0 && old_heading.y == 0;
    if (first_turn || now->direction != history->before.direction) {
        history->heading = fixed_unit_of(now->direction);
    }
    code_position(&tank, old_heading, history->heading);
    now->energy = code(&tank, TANK_ENERGY, history->before.energy, now->energy);
    history->gun_cooling = code_gun_heat(&tank, history->gun_cooling);
    code_colors(&tank);

    if (model->table->reading) {
        *decoded = from_milli(now);
    }
}
