#include "bots/lobby.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "base/memory.h"
#include "bots/lobby.sql.h"
#include "db/sql.h"
#include "wire/handshake.h"

enum {
    PRESENCE_S = 30, /* how long a bot still shows as online if this process dies */
    RENEWAL_S = 10,
    MAX_IDLE_MESSAGES = 1000, /* between games, where only a few late intents have reason to come */
};

typedef enum { BOT_IDLE, BOT_WANTED, BOT_LENT, BOT_REPLACED } bot_state;

typedef struct waiting_bot {
    TAILQ_ENTRY(waiting_bot) place;
    int64_t bot_id;
    wire_link *link;
    bool is_droid;
    bot_state state;
    int64_t renewal_ns;
} waiting_bot;

struct lobby {
    database *db;
    pthread_mutex_t lock; /* guards the list, and each bot's state */
    pthread_cond_t changed;
    TAILQ_HEAD(, waiting_bot) bots;
};

lobby *lobby_create(database *db) {
    lobby *self = memory_new(1, sizeof *self);
    self->db = db;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    TAILQ_INIT(&self->bots);
    return self;
}

void lobby_destroy(lobby *self) {
    if (self != NULL) {
        pthread_cond_destroy(&self->changed);
        pthread_mutex_destroy(&self->lock);
        free(self);
    }
}

static waiting_bot *find_locked(lobby *self, int64_t bot_id) {
    waiting_bot *each = NULL;
    TAILQ_FOREACH(each, &self->bots, place) {
        if (each->bot_id == bot_id && each->state != BOT_REPLACED) {
            break;
        }
    }
    return each;
}

static bool admit(lobby *self, waiting_bot *newcomer) {
    pthread_mutex_lock(&self->lock);
    waiting_bot *earlier = find_locked(self, newcomer->bot_id);
    bool has_room = earlier == NULL || earlier->state == BOT_IDLE;
    if (has_room && earlier != NULL) {
        earlier->state = BOT_REPLACED;
        link_interrupt(earlier->link);
    }
    if (has_room) {
        TAILQ_INSERT_TAIL(&self->bots, newcomer, place);
    }
    pthread_mutex_unlock(&self->lock);
    return has_room;
}

/* The bot counts as online for that much longer; for 0 seconds, it has left. Workers are woken. */
static bool mark_online(database *db, int64_t id, int seconds, failure *why) {
    return sql_done(SQL(db, why, SQL_MARK_ONLINE, sql_int(id), sql_int(seconds)));
}

/* If the database is away, the next renewal makes up for it. */
static void renew_presence(lobby *self, waiting_bot *bot) {
    failure ignored;
    if (clock_now_ns() >= bot->renewal_ns) {
        mark_online(self->db, bot->bot_id, PRESENCE_S, &ignored);
        bot->renewal_ns = clock_now_ns() + RENEWAL_S * SECOND_NS;
    }
}

/* Lends the link if it is wanted, and returns whether it was. The lock is held before and after. */
static bool lend_if_wanted(lobby *self, waiting_bot *bot) {
    bool was_lent = false;
    while (bot->state == BOT_WANTED || bot->state == BOT_LENT) {
        was_lent = true;
        bot->state = BOT_LENT;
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

/*
 * Keeps the bot online until its link closes, or `stopping` is set. It takes the place of an
 * earlier connection of the same bot, unless that one is in a match.
 */
static void keep_online(lobby *self, remote_bot arrival, const atomic_bool *stopping) {
    wire_link *link = arrival.link;
    waiting_bot bot = {.bot_id = arrival.id, .link = link, .is_droid = arrival.is_droid};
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
        stays = bot.state == BOT_IDLE && link_why_closed(link) == NULL && !*stopping;
        if (!stays) {
            TAILQ_REMOVE(&self->bots, &bot, place);
            is_last = find_locked(self, bot.bot_id) == NULL;
        }
        pthread_mutex_unlock(&self->lock);
    }
    if (bot.state == BOT_REPLACED) {
        link_close(link, LINK_REFUSED, "this bot has connected again from elsewhere");
    }
    failure ignored;
    if (is_last) {
        mark_online(self->db, bot.bot_id, 0, &ignored);
    }
}

json_t *lobby_idle_bots(lobby *self) {
    json_t *ids = json_array();
    waiting_bot *each = NULL;
    pthread_mutex_lock(&self->lock);
    TAILQ_FOREACH(each, &self->bots, place) {
        if (each->state == BOT_IDLE) {
            json_array_append_new(ids, json_integer(each->bot_id));
        }
    }
    pthread_mutex_unlock(&self->lock);
    return ids;
}

void lobby_give_back(lobby *self, const wire_link *link) {
    waiting_bot *each = NULL;
    pthread_mutex_lock(&self->lock);
    TAILQ_FOREACH(each, &self->bots, place) {
        each->state = each->link == link ? BOT_IDLE : each->state;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

remote_bot lobby_borrow(lobby *self, int64_t bot_id) {
    pthread_mutex_lock(&self->lock);
    waiting_bot *bot = find_locked(self, bot_id);
    wire_link *link = bot != NULL && bot->state == BOT_IDLE ? bot->link : NULL;
    remote_bot lent = {bot_id, link, link != NULL && bot->is_droid};
    if (link != NULL) {
        bot->state = BOT_WANTED;
        link_interrupt(link);
        while (bot->state == BOT_WANTED) {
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

/* *id is 0 if no bot has that secret. */
static bool find_remote_bot(database *db, const char *secret, int64_t *id, failure *why) {
    sql_digest digest;
    return sql_take_int(SQL(db, why, SQL_FIND_REMOTE_BOT, sql_hashed(secret, &digest)), "id", id);
}

void lobby_serve_bot(void *context, const websocket_client *client) {
    wire_link *link = client->link;
    const char *secret = json_string_value(json_object_get(client->handshake, "secret"));
    int64_t bot_id = 0;
    failure why;
    if (secret != NULL && !find_remote_bot(client->settings->db, secret, &bot_id, &why)) {
        link_close(link, LINK_TRY_LATER, "the database is away");
    } else if (bot_id == 0) {
        link_close(link, LINK_REFUSED, "wrong secret; registering a remote bot gives it its own");
    } else if (context == NULL) {
        link_close(link, LINK_REFUSED, "this server has no workers, so it cannot seat a bot");
    } else if (websocket_slot_take(client->slot, ROLE_BOT, link)) {
        link_limit(link, LINK_MAX_MESSAGE_BYTES);
        bool is_droid = json_is_true(json_object_get(client->handshake, "isDroid"));
        keep_online(context, (remote_bot){bot_id, link, is_droid}, client->stopping);
    }
}
