/*
 * The remote bots that are connected to this process. Each waits on its connection's thread, and
 * lends its link to the worker slot whose match it is in.
 */
#pragma once

#include "base/json.h"
#include "db/database.h"
#include "http/websocket_server.h"
#include "wire/link.h"

typedef struct lobby lobby;

typedef struct {
    int64_t id;
    wire_link *link;
    bool is_droid; /* as its handshake says */
} remote_bot;

lobby *lobby_create(database *db);
void lobby_destroy(lobby *self);

/* A new list of the ids of those that are free to play. */
json_t *lobby_idle_bots(lobby *self);

/* The link is NULL if the bot has just left, or is playing. */
remote_bot lobby_borrow(lobby *self, int64_t bot_id);
void lobby_give_back(lobby *self, const wire_link *link);

/* Serves a bot's connection. The context is the lobby, or NULL if this process plays nothing. */
void lobby_serve_bot(void *context, const websocket_client *client);
