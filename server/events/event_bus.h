/*
 * Tells this process what has changed, in whichever process. One thread LISTENs, fires the wakeups,
 * and passes events to their readers. An event is an object with a "type", and the schema's
 * triggers say what else. The type "reset" means that events were lost.
 */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"

typedef struct event_reader event_reader;

event_reader *event_reader_open(void);
void event_reader_close(event_reader *reader);

/* A new list of the items since the last call. It is empty if none came in time. */
json_t *event_reader_wait(event_reader *reader, int64_t timeout_ns);

/* Ends the wait from another thread, with a reset. */
void event_reader_interrupt(event_reader *reader);

bool event_bus_start(database *db, failure *why);

/* Does nothing if it has not started. */
void event_bus_stop(void);
