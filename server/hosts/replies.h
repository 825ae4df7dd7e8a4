/* What a peer host tells the server, checked so that no engine ever sees a value it cannot take. */
#pragma once

#include "engine/robot.h"
#include "hosts/host.h"

/* As Channel.Reply in the Java peer. The comments name the fields that each kind uses. */
typedef enum {
    REPLY_READY,
    REPLY_CALIBRATED,   /* cpu_constant_ns */
    REPLY_ORDERS,       /* orders */
    REPLY_ROUND_OVER,   /* orders */
    REPLY_ROUND_FAILED, /* reason, orders: the robot threw something that it did not catch */
    REPLY_BROKEN,       /* reason: the robot cannot be loaded or created */
    REPLY_OUTPUT,       /* output */
    REPLY_KIND_COUNT
} reply_kind;

enum { REPLY_MAX_MESSAGES = 1024, REPLY_MAX_MESSAGE_BYTES = 32768 };
enum { REPLY_MAX_OUTPUT_BYTES = 256 * 1024 }; /* the size of all pieces but the last */

/* Its bytes are borrowed from the host_reply. */
typedef struct {
    reply_kind kind;
    int64_t cpu_constant_ns;
    char reason[512]; /* valid UTF-8 */
    bytes output;     /* a piece of the compiler's, or of saved data */
    robot_orders orders;
    bool has_sketch; /* in a debug match these two follow the orders */
    bytes drawing, properties;
    robot_message messages[REPLY_MAX_MESSAGES];
} robot_reply;

/* False if the Java peer could not have written it. */
bool reply_decode(const host_reply *raw, robot_reply *reply);
