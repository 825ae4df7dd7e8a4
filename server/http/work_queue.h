/*
 * Bounds each kind of costly work, and each caller's writes. A request waits here before it borrows
 * a connection to the database, so it holds up only its own kind, or its own caller.
 */
#pragma once

#include <sys/queue.h>

#include "http/request.h"
#include "policy/policy.h"

typedef enum {
    COST_NONE,
    COST_UPLOAD,
    COST_BATCH,
    COST_EXPORT,
    COST_PREVIEW, /* apart from exports, since a chat waits only a moment for one */
    COST_PASSWORD,
    COST_COUNT
} work_cost;

/* The request fills in the first two members, and keeps the ticket until it leaves. */
typedef struct work_ticket {
    work_cost cost;
    caller writer; /* all zeros for a read */
    bool is_running;
    TAILQ_ENTRY(work_ticket) link;
} work_ticket;

/*
 * Waits for the ticket's turn, which work_queue_leave() must then end. False refuses the request.
 */
bool work_queue_enter(work_ticket *ticket, http_request *req);

void work_queue_leave(work_ticket *ticket);
