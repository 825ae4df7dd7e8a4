#include "api/admission.h"

static const struct {
    int limit;
    const char *who;
} SHARES[PORT_ROLE_COUNT] = {
    [ROLE_BOT] = {PORT_MAX_ADMITTED, "bots and observers"},
    [ROLE_OBSERVER] = {PORT_MAX_OBSERVERS, "observers"},
    [ROLE_ANONYMOUS_OBSERVER] = {PORT_MAX_ANONYMOUS_OBSERVERS, "observers without an API token"},
};

static void give_back(port_places *places, int from, int to) {
    for (int share = from; share < to; share++) {
        places->counts[share]--;
    }
}

/* The narrowest share first, so that those who are turned away never hold a bot's place. */
bool admission_ask(admission *claim, port_role role, wire_link *link) {
    for (int share = (int)role; share >= 0; share--) {
        if (++claim->places->counts[share] > SHARES[share].limit) {
            give_back(claim->places, share, (int)role + 1);
            link_close(link, LINK_TRY_LATER, "the server has its limit of %d %s; try again later",
                       SHARES[share].limit, SHARES[share].who);
            return false;
        }
    }
    claim->counted = (int)role + 1;
    return true;
}

void admission_end(admission *claim) {
    give_back(claim->places, 0, atomic_exchange(&claim->counted, 0));
}
