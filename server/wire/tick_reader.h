/* An outside server's ticks as frames. Nothing in them is trusted to be present or in range. */
#pragma once

#include "base/json.h"
#include "base/memory.h"
#include "engine/frame.h"

/* Starts as all zeros, but for the first two members. */
typedef struct {
    int seat_count;
    int ids[MAX_SEATS]; /* each seat's bot id on that server; other bots are passed over */

    frame view; /* of the latest tick */
    tank_state tanks[MAX_SEATS];
    LIST(bullet_state) bullets;
    LIST(frame_event) events;
} tick_reader;

bool tick_read_for_observer(tick_reader *reader, const json_t *tick, failure *why);

/*
 * A bot is told of no other tank, only how many enemies live. So that many of the seats from
 * `first_enemy` on are marked alive, and the seats before that are left as they were.
 */
bool tick_read_for_bot(tick_reader *reader, const json_t *tick, int seat, int first_enemy,
                       failure *why);

/* The seat of the bot whose id is in that member, or -1. */
int tick_reader_seat(const tick_reader *reader, const json_t *object, const char *name);

void tick_reader_add_event(tick_reader *reader, frame_event event);
void tick_reader_free(tick_reader *reader);
