/* Format 1's predictions for turns and their events. Read model.h before changing anything here. */
#include "recording/model.h"

#include <limits.h>

_Static_assert(EVENT_TYPE_COUNT == 9 && PART_COUNT == 7,
               "format 1 knows nothing of a new event or part; recordings need a new format");

void model_code_turn(replay_model *model, int round, int turn) {
    column_table *table = model->table;
    model->round = (int)columns_code_below(table, COLUMN_ROUND, model->round, round, INT_MAX);
    model->turn = (int)columns_code_below(table, COLUMN_TURN, model->turn + 1, turn, INT_MAX);

    flight_list spare = model->known;
    model->known = model->flying;
    model->flying = spare;
    model->flying.count = 0;
    model->next_known = 0;
}

size_t model_code_event_count(replay_model *model, size_t count) {
    model->event_count =
        (size_t)columns_code_below(model->table, COLUMN_EVENT_COUNT, (int64_t)model->event_count,
                                   (int64_t)count, MODEL_MAX_ITEMS + 1);
    return model->event_count;
}

/* Seats count on from another, wrapping round, so that in a duel the next one is always 0. */
static int code_seat(replay_model *model, size_t index, int after, int seat) {
    int count = model->tank_count;
    if (seat < 0 || seat >= count) {
        model->table->faulty = true;
        return 0;
    }
    int64_t skipped = (seat + count - after - 1) % count;
    return (int)(after + 1 + columns_code_below(model->table, index, 0, skipped, count)) % count;
}

static double code_number(replay_model *model, size_t index, milli predicted, milli value) {
    return milli_value(columns_code(model->table, index, predicted, value));
}

/* What an event says of the other tank is mostly what this turn's frame says. */
static void code_other_tank(replay_model *model, frame_event *event) {
    event->other = code_seat(model, COLUMN_EVENT_OTHER, event->seat, event->other);
    const milli_tank *other = &model->tanks[event->other].now;
    event->energy =
        code_number(model, COLUMN_EVENT_ENERGY, other->energy, milli_of_energy(event->energy));
    if (event->type != EVENT_BULLET_HIT_TANK) {
        event->x = code_number(model, COLUMN_EVENT_X, other->x, milli_of(event->x));
        event->y = code_number(model, COLUMN_EVENT_Y, other->y, milli_of(event->y));
    }
    if (event->type == EVENT_SCANNED) {
        milli direction = milli_of_direction(event->direction);
        event->direction = milli_value(model_code_direction(model->table, COLUMN_EVENT_DIRECTION,
                                                            other->direction, direction));
        event->speed = code_number(model, COLUMN_EVENT_SPEED, other->speed, milli_of(event->speed));
    }
}

static void code_hit(replay_model *model, frame_event *event) {
    milli power = model_code_spent(model, event->seat, &event->bullet, &event->bullet);
    milli damage = power > 1000 ? 6 * power - 2000 : 4 * power;
    event->damage = code_number(model, COLUMN_EVENT_DAMAGE, damage, milli_of(event->damage));
    code_other_tank(model, event);
}

static void code_details(replay_model *model, frame_event *event) {
    switch (event->type) {
    case EVENT_BULLET_FIRED:
        model_code_fired(model, event->seat, &event->bullet, &event->bullet);
        break;
    case EVENT_BULLET_HIT_TANK:
        code_hit(model, event);
        break;
    case EVENT_BULLET_HIT_BULLET:
        model_code_spent(model, event->seat, &event->bullet, &event->bullet);
        model_code_spent(model, (event->seat + 1) % model->tank_count, &event->other_bullet,
                         &event->other_bullet);
        break;
    case EVENT_BULLET_HIT_WALL:
        model_code_spent(model, event->seat, &event->bullet, &event->bullet);
        break;
    case EVENT_TANK_HIT_TANK:
        event->rammed = columns_code(model->table, COLUMN_EVENT_RAMMED, 0, event->rammed) != 0;
        code_other_tank(model, event);
        break;
    case EVENT_SCANNED:
        code_other_tank(model, event);
        break;
    default:
        break;
    }
}

void model_code_event(replay_model *model, const frame_event *original, frame_event *decoded) {
    frame_event event = model->table->reading ? (frame_event){0} : *original;
    event.type = (event_type)columns_code_below(model->table, COLUMN_EVENT_TYPE, EVENT_SCANNED,
                                                event.type, EVENT_TYPE_COUNT);
    event.seat = code_seat(model, COLUMN_EVENT_SEAT, model->last_seat, event.seat);
    model->last_seat = event.seat;
    code_details(model, &event);
    if (model->table->reading) {
        *decoded = event;
    }
}
