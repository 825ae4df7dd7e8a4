#include "worker/lobby.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "base/memory.h"
#include "store/remote_bots.h"
#include "wire/handshake.h"

enum {
    PRESENCE_S = 30, /* how long a bot still shows as online if this process dies */
    RENEWAL_S = 10,
    MAX_IDLE_MESSAGES = 1000, /* between games, where only a few late intents have reason to come */
};

typedef enum { GUEST_IDLE, GUEST_WANTED, GUEST_LENT, GUEST_REPLACED } guest_state;

typedef struct guest {
    TAILQ_ENTRY(guest) place;
    int64_t bot_id;
    wire_link *link;
    bool is_droid;
    guest_state state;
    int64_t renewal_ns;
} guest;

struct lobby {
    store *db;
    pthread_mutex_t lock; /* guards the list, and each guest's state */
    pthread_cond_t changed;
    TAILQ_HEAD(, guest) guests;
};

lobby *lobby_create(store *db) {
    lobby *self = memory_new(1, sizeof *self);
    self->db = db;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    TAILQ_INIT(&self->guests);
    return self;
}

void lobby_destroy(lobby *self) {
    if (self != NULL) {
        pthread_cond_destroy(&self->changed);
        pthread_mutex_destroy(&self->lock);
        free(self);
    }
}

static guest *find_locked(lobby *self, int64_t bot_id) {
    guest *each = NULL;
    TAILQ_FOREACH(each, &self->guests, place) {
        if (each->bot_id == bot_id && each->state != GUEST_REPLACED) {
            break;
        }
    }
    return each;
}

static bool admit(lobby *self, guest *newcomer) {
    pthread_mutex_lock(&self->lock);
    guest *earlier = find_locked(self, newcomer->bot_id);
    bool has_room = earlier == NULL || earlier->state == GUEST_IDLE;
    if (has_room && earlier != NULL) {
        earlier->state = GUEST_REPLACED;
        link_interrupt(earlier->link);
    }
    if (has_room) {
        TAILQ_INSERT_TAIL(&self->guests, newcomer, place);
    }
    pthread_mutex_unlock(&self->lock);
    return has_room;
}

/* If the database is away, the next renewal makes up for it. */
static void renew_presence(lobby *self, guest *bot) {
    failure ignored;
    if (clock_now_ns() >= bot->renewal_ns) {
        store_mark_online(self->db, bot->bot_id, PRESENCE_S, &ignored);
        bot->renewal_ns = clock_now_ns() + RENEWAL_S * SECOND_NS;
    }
}

/* Lends the link if it is wanted, and returns whether it was. The lock is held before and after. */
static bool lend_if_wanted(lobby *self, guest *bot) {
    bool was_lent = false;
    while (bot->state == GUEST_WANTED || bot->state == GUEST_LENT) {
        was_lent = true;
        bot->state = GUEST_LENT;
        pthread_cond_broadcast(&self->changed);
        struct timespec until = clock_timespec(bot->renewal_ns);
        pthread_cond_clockwait(&self->changed, &self->lock, CLOCK_MONOTONIC, &until);
        pthread_mutex_unlock(&self->lock);
        renew_presence(self, bot);
        pthread_mutex_lock(&self->lock);
    }
    return was_lent;
}

static void listen_briefly(wire_link *link, int *message_count) {
    json_t *message = link_receive(link, clock_now_ns() + 500 * MILLISECOND_NS);
    handshake_refuse_control(link, message);
    if (message != NULL && ++*message_count > MAX_IDLE_MESSAGES) {
        link_close(link, LINK_REFUSED, "over %d messages came between games", MAX_IDLE_MESSAGES);
    }
    json_decref(message);
}

void lobby_host(lobby *self, remote_bot arrival, const atomic_bool *stopping) {
    wire_link *link = arrival.link;
    guest bot = {.bot_id = arrival.id, .link = link, .is_droid = arrival.is_droid};
    if (!admit(self, &bot)) {
        link_close(link, LINK_TRY_LATER, "this bot is in a match on another connection");
        return;
    }
    int message_count = 0;
    bool is_last = false;
    for (bool stays = true; stays;) {
        renew_presence(self, &bot);
        listen_briefly(link, &message_count);
        pthread_mutex_lock(&self->lock);
        if (lend_if_wanted(self, &bot)) {
            message_count = 0;
            bot.renewal_ns = 0; /* which wakes the workers for its next match */
        }
        stays = bot.state == GUEST_IDLE && link_why_closed(link) == NULL && !*stopping;
        if (!stays) {
            TAILQ_REMOVE(&self->guests, &bot, place);
            is_last = find_locked(self, bot.bot_id) == NULL;
        }
        pthread_mutex_unlock(&self->lock);
    }
    if (bot.state == GUEST_REPLACED) {
        link_close(link, LINK_REFUSED, "this bot has connected again from elsewhere");
    }
    failure ignored;
    if (is_last) {
        store_mark_online(self->db, bot.bot_id, 0, &ignored);
    }
}

json_t *lobby_idle_bots(lobby *self) {
    json_t *ids = json_array();
    guest *each = NULL;
    pthread_mutex_lock(&self->lock);
    TAILQ_FOREACH(each, &self->guests, place) {
        if (each->state == GUEST_IDLE) {
            json_array_append_new(ids, json_integer(each->bot_id));
        }
    }
    pthread_mutex_unlock(&self->lock);
    return ids;
}

remote_bot lobby_borrow(lobby *self, int64_t bot_id) {
    pthread_mutex_lock(&self->lock);
    guest *bot = find_locked(self, bot_id);
    wire_link *link = bot != NULL && bot->state == GUEST_IDLE ? bot->link : NULL;
    remote_bot lent = {bot_id, link, link != NULL && bot->is_droid};
    if (link != NULL) {
        bot->state = GUEST_WANTED;
        link_interrupt(link);
        while (bot->state == GUEST_WANTED) {
            pthread_cond_wait(&self->changed, &self->lock);
        }
    }
    pthread_mutex_unlock(&self->lock);
    if (link != NULL && link_why_closed(link) != NULL) {
        lobby_give_back(self, link);
        lent.link = NULL;
    }
    return lent;
}

void lobby_give_back(lobby *self, const wire_link *link) {
    guest *each = NULL;
    pthread_mutex_lock(&self->lock);
    TAILQ_FOREACH(each, &self->guests, place) {
        each->state = each->link == link ? GUEST_IDLE : each->state;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}
