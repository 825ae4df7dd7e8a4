/* Format 1's predictions for bullets. Read model.h before changing anything here. */
#include "recording/model.h"

#include <limits.h>

static milli_bullet to_milli(const bullet_state *bullet) {
    return (milli_bullet){
        .id = bullet->id,
        .owner = bullet->owner,
        .power = milli_of(bullet->power),
        .x = milli_of(bullet->x),
        .y = milli_of(bullet->y),
        .direction = milli_of_direction(bullet->direction),
        .color = bullet->color,
    };
}

static bullet_state from_milli(const milli_bullet *bullet) {
    return (bullet_state){
        .id = bullet->id,
        .owner = bullet->owner,
        .power = milli_value(bullet->power),
        .x = milli_value(bullet->x),
        .y = milli_value(bullet->y),
        .direction = milli_value(bullet->direction),
        .color = bullet->color,
    };
}

static milli_bullet code_fields(replay_model *model, size_t first_column, milli_bullet predicted,
                                const bullet_state *original, bullet_state *decoded) {
    column_table *table = model->table;
    milli_bullet bullet = table->reading ? predicted : to_milli(original);
    bullet.id =
        (int)columns_code_below(table, first_column + BULLET_ID, predicted.id, bullet.id, INT_MAX);
    bullet.owner = (int)columns_code_below(table, first_column + BULLET_OWNER, predicted.owner,
                                           bullet.owner, model->tank_count);
    bullet.power = columns_code(table, first_column + BULLET_POWER, predicted.power, bullet.power);
    bullet.direction = model_code_direction(table, first_column + BULLET_DIRECTION,
                                            predicted.direction, bullet.direction);
    bullet.color =
        model_code_color(table, first_column + BULLET_COLOR, predicted.color, bullet.color);
    bullet.x = columns_code(table, first_column + BULLET_X, predicted.x, bullet.x);
    bullet.y = columns_code(table, first_column + BULLET_Y, predicted.y, bullet.y);
    if (table->reading) {
        *decoded = from_milli(&bullet);
    }
    return bullet;
}

static flight flight_from(milli_bullet bullet) {
    return (flight){.last = bullet, .first_x = bullet.x, .first_y = bullet.y};
}

/* The first step follows from power and direction. After that, the path so far is more exact. */
static milli_bullet one_turn_on(const flight *path) {
    milli_bullet next = path->last;
    if (path->age == 0) {
        milli speed = 20000 - 3 * next.power;
        fixed_unit heading = fixed_unit_of(next.direction);
        next.x += fixed_scale(speed, heading.x);
        next.y += fixed_scale(speed, heading.y);
    } else {
        next.x += fixed_divide(next.x - path->first_x, path->age);
        next.y += fixed_divide(next.y - path->first_y, path->age);
    }
    return next;
}

/* Codes which known bullet this is. The place after the last stands for none, and gives NULL. */
static flight *code_place(replay_model *model, size_t first_column, size_t predicted,
                          const bullet_state *original) {
    const flight_list *known = &model->known;
    size_t place = predicted;
    if (!model->table->reading &&
        (place == known->count || known->items[place].last.id != original->id)) {
        place = 0;
        while (place < known->count && known->items[place].last.id != original->id) {
            place++;
        }
    }
    place =
        (size_t)columns_code_below(model->table, first_column + BULLET_PLACE, (int64_t)predicted,
                                   (int64_t)place, (int64_t)known->count + 1);
    return place < known->count ? &known->items[place] : NULL;
}

/* A shot leaves from where its tank last was, along the gun, and costs its power in energy. */
milli model_code_fired(replay_model *model, int seat, const bullet_state *original,
                       bullet_state *decoded) {
    const tank_history *tank = &model->tanks[seat];
    milli_bullet predicted = {
        .id = model->last_id + 1,
        .owner = seat,
        .power = tank->before.energy - tank->now.energy,
        .x = tank->before.x,
        .y = tank->before.y,
        .direction = tank->before.gun_direction,
        .color = tank->now.colors[PART_BULLET],
    };
    milli_bullet bullet = code_fields(model, COLUMN_FIRED, predicted, original, decoded);
    model->last_id = bullet.id;
    LIST_ADD(&model->known, flight_from(bullet));
    return bullet.power;
}

/* Most often it is the seat's oldest bullet that lands. */
milli model_code_spent(replay_model *model, int seat, const bullet_state *original,
                       bullet_state *decoded) {
    size_t oldest = 0;
    while (oldest < model->known.count && model->known.items[oldest].last.owner != seat) {
        oldest++;
    }
    flight *path = code_place(model, COLUMN_SPENT, oldest, original);
    milli_bullet predicted = {.owner = seat};
    if (path != NULL) {
        path->spent = true;
        predicted = one_turn_on(path);
    }
    return code_fields(model, COLUMN_SPENT, predicted, original, decoded).power;
}

size_t model_code_bullet_count(replay_model *model, size_t count) {
    int64_t unspent = 0;
    for (size_t i = 0; i < model->known.count; i++) {
        unspent += !model->known.items[i].spent;
    }
    return (size_t)columns_code_below(model->table, COLUMN_BULLET_COUNT, unspent, (int64_t)count,
                                      MODEL_MAX_ITEMS + 1);
}

void model_code_bullet(replay_model *model, const bullet_state *original, bullet_state *decoded) {
    const flight_list *known = &model->known;
    while (model->next_known < known->count && known->items[model->next_known].spent) {
        model->next_known++;
    }
    const flight *path = code_place(model, COLUMN_FLYING, model->next_known, original);
    milli_bullet predicted = path == NULL ? (milli_bullet){0} : one_turn_on(path);
    flight next = flight_from(code_fields(model, COLUMN_FLYING, predicted, original, decoded));
    if (path != NULL) {
        next = (flight){next.last, path->first_x, path->first_y, path->age + 1, false};
        model->next_known = (size_t)(path - known->items) + 1;
    }
    LIST_ADD(&model->flying, next);
}
