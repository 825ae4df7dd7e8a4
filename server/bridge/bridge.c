#include "bridge/state.h"

#include <stdlib.h>

bridge *bridge_create(const game_setup *setup, int seat) {
    bridge *link = memory_new(1, sizeof *link);
    link->setup = *setup;
    link->seat = seat;
    return link;
}

void bridge_destroy(bridge *link) {
    if (link != NULL) {
        free(link->flying.items);
        free(link->held_events.items);
        robot_inbox_free(&link->inbox);
        free(link);
    }
}

void bridge_set_orders(bridge *link, const robot_orders *orders) {
    link->orders = *orders;
}

robot_inbox *bridge_inbox(bridge *link) {
    return &link->inbox;
}
