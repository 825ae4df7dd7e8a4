/*
 * The thread that empties the outbox. Each webhook has one delivery under way at a time, under a
 * lease, and all go side by side. A delivery ends only once its receiver has answered, so after a
 * crash it is sent again.
 */
#pragma once

#include "base/failure.h"
#include "db/database.h"

typedef struct webhook_sender webhook_sender;

/* `public_url` may be NULL. */
webhook_sender *webhook_sender_start(database *db, const char *public_url, failure *why);
void webhook_sender_stop(webhook_sender *self); /* takes NULL */
