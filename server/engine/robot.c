#include "engine/robot.h"

#include <stdlib.h>

robot_orders robot_idle_orders(void) {
    return (robot_orders){.max_speed = ROBOT_MAX_SPEED, .max_turn_rad = ROBOT_MAX_TURN_RAD};
}

void robot_inbox_add_messages(robot_inbox *inbox, int seat, int sender,
                              const robot_orders *orders) {
    for (size_t i = 0; i < orders->message_count; i++) {
        const robot_message *message = &orders->messages[i];
        if (message->recipients & seat_bit(seat)) {
            LIST_ADD(&inbox->letters,
                     (robot_letter){sender, inbox->message_bytes.size, message->content.size});
            buffer_append(&inbox->message_bytes, message->content.data, message->content.size);
        }
    }
}

void robot_inbox_clear(robot_inbox *inbox) {
    inbox->events.count = 0;
    inbox->bullets.count = 0;
    inbox->letters.count = 0;
    inbox->message_bytes.size = 0;
}

void robot_inbox_free(robot_inbox *inbox) {
    free(inbox->events.items);
    free(inbox->bullets.items);
    free(inbox->letters.items);
    buffer_free(&inbox->message_bytes);
    *inbox = (robot_inbox){0};
}
