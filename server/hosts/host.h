/*
 * The server's handle on one peer host. One thread at a time uses it. Once robot code
 * has run, all that the host writes is hostile: it is copied out first, and checked afterwards.
 */
#pragma once

#include "base/buffer.h"
#include "hosts/activity.h"
#include "hosts/jvm_threads.h"
#include "sandbox/sandbox.h"

typedef struct host host;

/* `plan` needs no shared_fd. The host's first reply, unasked, says that it is ready. */
host *host_start(const sandbox_plan *plan, failure *why);

/* Ends the process, waits until it is gone, and frees the handle. Takes NULL. */
void host_stop(host *peer);

/* Does not block. */
bool host_has_ended(host *peer);

/* From the next request on, it answers on this core, or anywhere if negative. See capacity.h. */
void host_place(host *peer, int core, bool yields);

/* A request is built up piece by piece, then sent. Callers keep within the hand-off's limits. */
void host_put_number(host *peer, double number);
void host_put_bytes(host *peer, bytes content);
void host_send(host *peer);

/* Our own copy, valid until the next host_wait(). Empty if the host sent nonsense. */
typedef struct {
    const double *numbers;
    size_t number_count;
    bytes content;
    int64_t spent_ns; /* the CPU time that the robot's host owns up to */
} host_reply;

typedef enum { HOST_REPLIED, HOST_BUSY, HOST_ENDED } host_progress;

/* Waits for the reply to the last request, for about this long at most. */
host_progress host_wait(host *peer, int64_t timeout_ns, host_reply *reply);

/* All the CPU time of the process, by the kernel's count. It may lag by a scheduler tick. */
int64_t host_cpu_ns(const host *peer);

/* For before robot code runs. */
jvm_threads host_jvm_threads(const host *peer);

/* Asks a host that owes a reply to end its robot's thread, and to answer that the round is over. */
void host_stop_robot(host *peer);

/* What a host that owes a reply is doing at this moment. */
activity host_activity(const host *peer);

/* Appends what the robot has printed since the last call, as valid UTF-8. */
void host_read_console(host *peer, buffer *out);

/*
 * After HOST_ENDED, says why. Returns whether a robot could have brought that about; otherwise the
 * host was killed from outside.
 */
bool host_explain_end(const host *peer, failure *why);

/* Likewise. */
bool host_ran_out_of_memory(const host *peer);
