#include "hosts/replies.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "peerhost/handoff.h"

_Static_assert((int)REPLY_MAX_OUTPUT_BYTES == (int)HANDOFF_MAX_REPLY_BYTES,
               "a piece fills a reply");

/* Once anything is missing or out of range, `valid` stays false and reads give harmless values. */
typedef struct {
    const host_reply *raw;
    size_t numbers_read, bytes_read;
    bool valid;
} reader;

static double read_any(reader *in) {
    if (in->numbers_read == in->raw->number_count) {
        in->valid = false;
        return 0;
    }
    return in->raw->numbers[in->numbers_read++];
}

static double read_between(reader *in, double low, double high) {
    double number = read_any(in);
    if (number >= low && number <= high) {
        return number;
    }
    in->valid = false;
    return low;
}

static bool read_flag(reader *in) {
    return read_between(in, 0, 1) != 0;
}

/* Honest robots do order NaN, after dividing zero by zero. As a distance it counts as none. */
static double read_distance(reader *in) {
    double distance = read_any(in);
    return isnan(distance) ? 0 : distance;
}

static bytes read_bytes(reader *in, size_t size_limit) {
    size_t left = in->raw->content.size - in->bytes_read;
    size_t size = (size_t)read_between(in, 0, (double)(left < size_limit ? left : size_limit));
    if (size == 0) {
        return bytes_of_text("");
    }
    in->bytes_read += size;
    return (bytes){in->raw->content.data + in->bytes_read - size, size};
}

static void read_reason(reader *in, robot_reply *reply) {
    bytes text = read_bytes(in, SIZE_MAX);
    size_t length = text.size < sizeof reply->reason ? text.size : sizeof reply->reason - 1;
    memcpy(reply->reason, text.data, length);
    reply->reason[length] = '\0';
    text_mend(reply->reason, length);
}

static void read_shot(reader *in, robot_shot *shot) {
    shot->power = read_between(in, 0, 3);
    shot->requested = shot->power > 0;
    shot->bullet_id = (int)read_between(in, INT32_MIN, INT32_MAX);
    shot->assisted = read_flag(in);
    shot->heading = read_between(in, 0, 2 * M_PI);
}

static void read_messages(reader *in, robot_reply *reply) {
    reply->orders.messages = reply->messages;
    reply->orders.message_count = (size_t)read_between(in, 0, REPLY_MAX_MESSAGES);
    for (size_t i = 0; i < reply->orders.message_count; i++) {
        seat_set high = (seat_set)read_between(in, 0, UINT32_MAX);
        seat_set low = (seat_set)read_between(in, 0, UINT32_MAX);
        reply->messages[i] =
            (robot_message){high << 32 | low, read_bytes(in, REPLY_MAX_MESSAGE_BYTES)};
    }
}

/* As the Java peer's Orders writes them. */
static void read_orders(reader *in, robot_reply *reply) {
    robot_orders *orders = &reply->orders;
    *orders = (robot_orders){0};
    orders->remaining.distance = read_distance(in);
    orders->remaining.body_turn = read_any(in);
    orders->remaining.gun_turn = read_any(in);
    orders->remaining.radar_turn = read_any(in);
    orders->max_speed = read_between(in, 0, ROBOT_MAX_SPEED);
    orders->max_turn_rad = read_between(in, 0, ROBOT_MAX_TURN_RAD);
    orders->adjust_gun_for_body = read_flag(in);
    orders->adjust_radar_for_gun = read_flag(in);
    orders->adjust_radar_for_body = read_flag(in);
    orders->scan = read_flag(in);
    read_shot(in, &orders->shot);
    for (int part = PART_BODY; part <= PART_SCAN; part++) {
        double rgb = read_between(in, -1, 0xFFFFFF);
        orders->colors[part] = rgb < 0 ? COLOR_UNSET : COLOR_SET | (color)rgb;
    }
    read_messages(in, reply);
}

bool reply_decode(const host_reply *raw, robot_reply *reply) {
    reader in = {.raw = raw, .valid = true};
    reply->kind = (reply_kind)read_between(&in, 0, REPLY_KIND_COUNT - 1);
    if (reply->kind == REPLY_CALIBRATED) {
        reply->cpu_constant_ns = (int64_t)read_between(&in, 1, 1e12);
    }
    if (reply->kind == REPLY_ROUND_FAILED || reply->kind == REPLY_BROKEN) {
        read_reason(&in, reply);
    }
    if (reply->kind == REPLY_OUTPUT) {
        reply->output = read_bytes(&in, SIZE_MAX);
    }
    reply->has_sketch = false;
    if (reply->kind >= REPLY_ORDERS && reply->kind <= REPLY_ROUND_FAILED) {
        read_orders(&in, reply);
        reply->has_sketch = in.numbers_read < raw->number_count;
    }
    if (reply->has_sketch) {
        reply->drawing = read_bytes(&in, SIZE_MAX);
        reply->properties = read_bytes(&in, SIZE_MAX);
    }
    return in.valid && in.numbers_read == raw->number_count;
}
