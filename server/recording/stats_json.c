/* The public form of statistics, which is also how they are stored. */
#include <math.h>

#include "recording/stats.h"

static json_t *mean_json(double total, int64_t count) {
    return json_measure(count == 0 ? NAN : total / (double)count);
}

static json_t *add_shooting_json(json_t *object, shooting fired) {
    json_object_update_new(object, json_pack("{sI sI so}", "shots", (json_int_t)fired.shots, "hits",
                                             (json_int_t)fired.hits, "hit_rate",
                                             mean_json(100 * (double)fired.hits, fired.shots)));
    return object;
}

static json_t *ranges_json(const stats_sum *sum) {
    json_t *rows = json_array();
    for (int range = 0; range < STATS_RANGES; range++) {
        json_t *end = range + 1 < STATS_RANGES
                          ? json_integer((json_int_t)(range + 1) * STATS_RANGE_WIDTH)
                          : json_null();
        json_t *row = json_pack("{si so}", "from", range * STATS_RANGE_WIDTH, "to", end);
        json_array_append_new(rows, add_shooting_json(row, sum->by_distance[range]));
    }
    return rows;
}

json_t *stats_add_json(json_t *object, const stats_sum *sum) {
    add_shooting_json(object, sum->fired);
    json_object_set_new(object, "friendly_hits", json_integer(sum->friendly_hits));
    json_object_set_new(object, "wall_hits", json_integer(sum->wall_hits));
    json_object_set_new(object, "rams", json_integer(sum->rams));
    json_object_set_new(object, "damage_dealt", json_measure(sum->damage_dealt));
    json_object_set_new(object, "damage_taken", json_measure(sum->damage_taken));
    json_object_set_new(object, "mean_firepower", mean_json(sum->firepower, sum->fired.shots));
    json_object_set_new(object, "mean_distance", mean_json(sum->distance, sum->turns));
    json_object_set_new(object, "turns", json_integer(sum->turns));
    json_object_set_new(object, "skipped_turns",
                        sum->skipped_turns == STATS_UNKNOWN ? json_null()
                                                            : json_integer(sum->skipped_turns));
    json_object_set_new(object, "by_distance", ranges_json(sum));
    return object;
}

static shooting read_shooting(const json_t *object) {
    return (shooting){json_integer_at(object, "shots"), json_integer_at(object, "hits")};
}

static stats_sum read_sum(const json_t *object) {
    const json_t *skipped = json_field(object, "skipped_turns");
    stats_sum sum = {
        .fired = read_shooting(object),
        .friendly_hits = json_integer_at(object, "friendly_hits"),
        .wall_hits = json_integer_at(object, "wall_hits"),
        .rams = json_integer_at(object, "rams"),
        .skipped_turns = skipped == NULL ? STATS_UNKNOWN : json_integer_value(skipped),
        .turns = json_integer_at(object, "turns"),
        .damage_dealt = json_number_at(object, "damage_dealt"),
        .damage_taken = json_number_at(object, "damage_taken"),
    };
    sum.firepower = json_number_at(object, "mean_firepower") * (double)sum.fired.shots;
    sum.distance = json_number_at(object, "mean_distance") * (double)sum.turns;
    for (size_t range = 0; range < STATS_RANGES; range++) {
        sum.by_distance[range] =
            read_shooting(json_array_get(json_field(object, "by_distance"), range));
    }
    return sum;
}

stats_sum stats_of_entrant(const json_t *seats, int entrant) {
    stats_sum sum = {0};
    for (size_t i = 0; i < json_array_size(seats); i++) {
        if (json_integer_at(json_array_get(seats, i), "entrant") == entrant) {
            stats_sum more = read_sum(json_array_get(seats, i));
            stats_add(&sum, &more);
        }
    }
    return sum;
}

json_t *stats_sums_json(const stats_counter *self) {
    json_t *rows = json_array();
    for (size_t seat = 0; seat < self->seats.count; seat++) {
        const seat_stats *own = &self->seats.items[seat];
        json_t *row = json_pack("{si si}", "seat", (int)seat, "entrant", own->side);
        json_array_append_new(rows, stats_add_json(row, &own->sum));
    }
    return rows;
}

static json_t *map_json(const seat_stats *own) {
    json_t *rows = json_array();
    for (int row = 0; row < STATS_MAP_ROWS; row++) {
        json_t *cells = json_array();
        for (int column = 0; column < STATS_MAP_COLUMNS; column++) {
            json_array_append_new(cells, json_integer(own->map[row][column]));
        }
        json_array_append_new(rows, cells);
    }
    return rows;
}

json_t *stats_details_json(const stats_counter *self) {
    json_t *rows = json_array();
    for (const seat_stats *own = self->seats.items; own != LIST_END(&self->seats); own++) {
        json_t *rounds = json_array();
        for (size_t i = 0; i < own->by_round.count; i++) {
            json_array_append_new(rounds, add_shooting_json(json_pack("{si}", "round", (int)i + 1),
                                                            own->by_round.items[i]));
        }
        json_array_append_new(rows, json_pack("{so so}", "by_round", rounds, "map", map_json(own)));
    }
    return rows;
}

json_t *stats_join(json_t *sums, json_t *details) {
    for (size_t seat = 0; seat < json_array_size(sums); seat++) {
        json_object_update(json_array_get(sums, seat), json_array_get(details, seat));
    }
    json_decref(details);
    return sums;
}
