/* The routes by which an admin keeps a replay for good, or drops it. */
#include "api/handlers.h"

#include "store/retention.h"

bool handle_prune_replay(exchange *call) {
    return store_prune_replay(call->db, call->ids[0], &call->why) && exchange_answer_nothing(call);
}

bool handle_pin_replay(exchange *call) {
    return store_pin_replay(call->db, call->ids[0], true, &call->why) &&
           exchange_answer_nothing(call);
}

bool handle_unpin_replay(exchange *call) {
    return store_pin_replay(call->db, call->ids[0], false, &call->why) &&
           exchange_answer_nothing(call);
}
