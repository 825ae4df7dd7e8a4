/*
 * Hashing a password takes 64 MiB and a core, and anyone may ask for it. So the requests that
 * carry one are counted, and take turns before they borrow a connection to the database.
 */
#pragma once

#include "api/exchange.h"

typedef struct password_queue password_queue;

password_queue *password_queue_create(void);
void password_queue_destroy(password_queue *self);

/* Waits for the request's turn, which must then be ended. False refuses the request. */
bool password_queue_begin_turn(password_queue *self, exchange *call);
void password_queue_end_turn(password_queue *self);
