#include "recording/difference.h"

#include "recording/recording.h"

static bool tanks_agree(const tank_state *a, const tank_state *b) {
    return a->alive == b->alive && a->x == b->x && a->y == b->y && a->direction == b->direction &&
           a->gun_direction == b->gun_direction && a->radar_direction == b->radar_direction &&
           a->speed == b->speed && a->energy == b->energy && a->gun_heat == b->gun_heat;
}

static bool bullets_agree(const bullet_state *a, const bullet_state *b) {
    return a->id == b->id && a->owner == b->owner && a->power == b->power && a->x == b->x &&
           a->y == b->y && a->direction == b->direction;
}

static bool frames_agree(const frame *a, const frame *b) {
    bool agree = a->tank_count == b->tank_count && a->bullet_count == b->bullet_count &&
                 a->event_count == b->event_count;
    for (int seat = 0; agree && seat < a->tank_count; seat++) {
        agree = tanks_agree(&a->tanks[seat], &b->tanks[seat]);
    }
    for (size_t i = 0; agree && i < a->bullet_count; i++) {
        agree = bullets_agree(&a->bullets[i], &b->bullets[i]);
    }
    return agree;
}

static bool compare_turns(playback *one, playback *other, int *turn, failure *why) {
    for (*turn = 1; *turn <= playback_turn_count(one) && *turn <= playback_turn_count(other);
         ++*turn) {
        const frame *a = playback_next(one, why);
        const frame *b = a == NULL ? NULL : playback_next(other, why);
        if (b == NULL || !frames_agree(a, b)) {
            return b != NULL;
        }
    }
    *turn = playback_turn_count(one) == playback_turn_count(other) ? 0 : *turn;
    return true;
}

bool recordings_first_difference(bytes one, bytes other, int *turn, failure *why) {
    *turn = 0;
    if (bytes_equal(one, other)) {
        return true;
    }
    playback *first = playback_open(one, why);
    playback *second = first == NULL ? NULL : playback_open(other, why);
    bool good = second != NULL && compare_turns(first, second, turn, why);
    playback_close(first);
    playback_close(second);
    return good;
}
