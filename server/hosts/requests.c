/* The order of the fields is the protocol. Each writer names the Java class that reads it. */
#include "hosts/requests.h"

#include "peerhost/handoff.h"

_Static_assert(PACKAGE_MAX_UNPACKED_BYTES + PACKAGE_MAX_ENTRIES * (PACKAGE_MAX_PATH_BYTES + 64) +
                       SAVED_DATA_MAX_PACKED_BYTES <
                   HANDOFF_MAX_REQUEST_BYTES,
               "any robot's files fit in one request");

/* As Channel.Request. */
typedef enum {
    REQUEST_CALIBRATE,
    REQUEST_LOAD,
    REQUEST_START_ROUND,
    REQUEST_TURN,
    REQUEST_END_MATCH,
    REQUEST_COMPILE,
    REQUEST_MORE_OUTPUT,
    REQUEST_SAVE_DATA
} request_kind;

/* These keep a turn within the hand-off. A robot's event queue holds only 256 in any case. */
enum { MAX_ORDINARY_EVENTS = 300, MAX_BULLET_NEWS = 1000, MAX_LETTERS = 300 };

#define PUT(peer, ...)                                                                             \
    put_numbers(peer, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void put_numbers(host *peer, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        host_put_number(peer, numbers[i]);
    }
}

static void put_text(host *peer, const char *text) {
    host_put_bytes(peer, bytes_of_text(text));
}

static size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

void request_calibration(host *peer) {
    PUT(peer, REQUEST_CALIBRATE);
    host_send(peer);
}

/* Channel */
static void put_files(host *peer, const package_file *files, size_t count) {
    PUT(peer, (double)count);
    for (size_t i = 0; i < count; i++) {
        put_text(peer, files[i].path);
        host_put_bytes(peer, files[i].content);
    }
}

/* Host */
void request_compilation(host *peer, const package_file *files, size_t count) {
    PUT(peer, REQUEST_COMPILE);
    put_files(peer, files, count);
    host_send(peer);
}

void request_more_output(host *peer) {
    PUT(peer, REQUEST_MORE_OUTPUT);
    host_send(peer);
}

/* Lineup */
static void put_lineup(host *peer, const briefing *brief) {
    const battlefield_rules *battlefield = &brief->battlefield;
    PUT(peer, brief->seat, brief->rounds, battlefield->width, battlefield->height,
        battlefield->gun_cooling, battlefield->sentry_border, brief->in_team, brief->debug,
        brief->seat_count);
    for (int i = 0; i < brief->seat_count; i++) {
        const briefing_seat *seat = &brief->seats[i];
        put_text(peer, seat->name);
        put_text(peer, seat->class_name);
        PUT(peer, seat->teammate, seat->sentry);
    }
}

/* Contestant */
void request_load(host *peer, const briefing *brief) {
    const package_member *robot = brief->robot;
    PUT(peer, REQUEST_LOAD);
    put_lineup(peer, brief);
    PUT(peer, (double)brief->random_seed);
    put_files(peer, robot->files, robot->file_count);
    put_files(peer, brief->saved_data.items, brief->saved_data.count);
    host_send(peer);
}

/* Host */
void request_saved_data(host *peer) {
    PUT(peer, REQUEST_SAVE_DATA);
    host_send(peer);
}

/* EventReader */
static void put_bullet(host *peer, const robot_bullet *bullet) {
    PUT(peer, bullet->heading, bullet->x, bullet->y, bullet->power, bullet->owner, bullet->victim,
        bullet->active, bullet->id);
}

/* EventReader */
static void put_event(host *peer, const robot_event *event) {
    PUT(peer, event->type);
    switch (event->type) {
    case ROBOT_SCANNED:
        PUT(peer, event->other, event->energy, event->dx, event->dy, event->own_heading,
            event->heading, event->velocity);
        break;
    case ROBOT_HIT_WALL:
        PUT(peer, event->bearing);
        break;
    case ROBOT_HIT_ROBOT:
    case ROBOT_WAS_RAMMED:
        PUT(peer, event->other, event->energy, event->dx, event->dy, event->own_heading,
            event->at_fault);
        break;
    case ROBOT_HIT_BY_BULLET:
        PUT(peer, event->bearing);
        put_bullet(peer, &event->bullet);
        break;
    case ROBOT_BULLET_HIT:
        PUT(peer, event->other, event->energy);
        put_bullet(peer, &event->bullet);
        break;
    case ROBOT_BULLET_HIT_BULLET:
        put_bullet(peer, &event->bullet);
        put_bullet(peer, &event->other_bullet);
        break;
    case ROBOT_BULLET_MISSED:
        put_bullet(peer, &event->bullet);
        break;
    case ROBOT_OTHER_DIED:
        PUT(peer, event->other);
        break;
    case ROBOT_ROUND_ENDED:
        PUT(peer, event->turn, event->total_turns);
        break;
    case ROBOT_SKIPPED_TURN:
        PUT(peer, event->turn);
        break;
    case ROBOT_DIED:
    case ROBOT_WON:
        break;
    }
}

static void put_events(host *peer, const robot_inbox *inbox) {
    size_t critical = 0;
    for (size_t i = 0; i < inbox->events.count; i++) {
        critical += robot_event_is_critical(&inbox->events.items[i]);
    }
    size_t ordinary = at_most(inbox->events.count - critical, MAX_ORDINARY_EVENTS);
    PUT(peer, (double)(critical + ordinary));
    for (size_t i = 0; i < inbox->events.count; i++) {
        const robot_event *event = &inbox->events.items[i];
        if (robot_event_is_critical(event)) {
            put_event(peer, event);
        } else if (ordinary > 0) {
            put_event(peer, event);
            ordinary--;
        }
    }
}

/* EventReader */
static void put_standing(host *peer, const final_standing *standing) {
    const score *points = &standing->points;
    put_text(peer, standing->name);
    PUT(peer, standing->rank, score_total(points), points->survival, points->last_survivor_bonus,
        points->bullet_damage, points->bullet_bonus, points->ram_damage, points->ram_bonus,
        points->firsts, points->seconds, points->thirds);
}

/* Turns */
static void put_status(host *peer, const robot_status *status) {
    const robot_remainders *remaining = &status->remaining;
    PUT(peer, status->time, status->fate, status->others, status->sentries, status->energy,
        status->x, status->y, status->heading, status->gun_heading, status->radar_heading,
        status->velocity, status->gun_heat, remaining->distance, remaining->body_turn,
        remaining->gun_turn, remaining->radar_turn);
}

/* Turns. If there is too much, the latest news is kept. */
static void put_bullet_news(host *peer, const robot_inbox *inbox) {
    size_t count = at_most(inbox->bullets.count, MAX_BULLET_NEWS);
    PUT(peer, (double)count);
    for (size_t i = inbox->bullets.count - count; i < inbox->bullets.count; i++) {
        const robot_bullet *bullet = &inbox->bullets.items[i];
        PUT(peer, bullet->id, bullet->victim, bullet->active, bullet->x, bullet->y);
    }
}

/* EventReader */
static void put_letters(host *peer, const robot_inbox *inbox) {
    size_t count = at_most(inbox->letters.count, MAX_LETTERS);
    PUT(peer, (double)count);
    for (size_t i = 0; i < count; i++) {
        const robot_letter *letter = &inbox->letters.items[i];
        PUT(peer, letter->sender);
        host_put_bytes(peer, (bytes){inbox->message_bytes.data + letter->offset, letter->size});
    }
}

/* Turns */
static void put_turn(host *peer, const robot_inbox *inbox, const final_standing *standing) {
    put_status(peer, &inbox->status);
    put_events(peer, inbox);
    PUT(peer, standing != NULL);
    if (standing != NULL) {
        put_standing(peer, standing);
    }
    put_bullet_news(peer, inbox);
    put_letters(peer, inbox);
}

void request_round(host *peer, int round, const robot_inbox *inbox) {
    PUT(peer, REQUEST_START_ROUND, round - 1);
    put_turn(peer, inbox, NULL);
    host_send(peer);
}

void request_turn(host *peer, const robot_inbox *inbox, const final_standing *standing) {
    PUT(peer, REQUEST_TURN);
    put_turn(peer, inbox, standing);
    host_send(peer);
}

void request_match_end(host *peer, const robot_status *status, const final_standing *standing) {
    PUT(peer, REQUEST_END_MATCH);
    put_status(peer, status);
    put_standing(peer, standing);
    host_send(peer);
}
