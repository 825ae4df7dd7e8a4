#include "hosts/yield_policy.h"

#include "base/clock.h"

enum { LAP_TURNS = 32, SHORTEST_REST_TURNS = 64, LONGEST_REST_TURNS = 8192 };

static const int64_t SLOW_LAP_NS = 16 * MILLISECOND_NS;

/* A compiler at work is soon done, and a stranger is not. So each slow lap doubles the rest. */
static void begin_rest(yield_policy *self) {
    int doubled = self->rest_turns == 0 ? SHORTEST_REST_TURNS : 2 * self->rest_turns;
    self->rest_turns = doubled < LONGEST_REST_TURNS ? doubled : LONGEST_REST_TURNS;
    self->rest_left = self->rest_turns;
    self->lap_turns = 0;
}

bool yield_policy_allows(yield_policy *self, int64_t now_ns) {
    if (self->rest_left > 0) {
        self->rest_left--;
        return false;
    }
    if (self->lap_turns == 0) {
        self->lap_began_ns = now_ns;
    }
    if (now_ns - self->lap_began_ns > SLOW_LAP_NS) {
        begin_rest(self);
        return false;
    }
    if (++self->lap_turns == LAP_TURNS) {
        *self = (yield_policy){0};
    }
    return true;
}
