#include "hosts/host.h"

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "peerhost/handoff.h"

struct host {
    sandbox box;
    handoff *shared;
    bool yields;

    /* Our own counts: those in the hand-off are the host's to overwrite. */
    uint32_t requests;
    uint32_t console_read;
    uint32_t numbers_put, bytes_put;

    double reply_numbers[HANDOFF_MAX_NUMBERS];
    uint8_t reply_bytes[HANDOFF_MAX_REPLY_BYTES];
};

/* Sealed, because touching a page that the host had cut off would kill us with SIGBUS. */
static handoff *map_handoff(int fd) {
    if (ftruncate(fd, sizeof(handoff)) != 0 ||
        fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
        return NULL;
    }
    handoff *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

static bool start_process(host *peer, const sandbox_plan *plan, int shared_fd, failure *why) {
    peer->shared = shared_fd < 0 ? NULL : map_handoff(shared_fd);
    if (peer->shared == NULL) {
        return FAIL_ERRNO(why, "cannot make shared memory for a peer host");
    }
    peer->requests = 1;
    atomic_store(&peer->shared->requests, peer->requests);
    host_place(peer, -1, false);

    sandbox_plan complete = *plan;
    complete.shared_fd = shared_fd;
    if (!sandbox_start(&peer->box, &complete, why)) {
        munmap(peer->shared, sizeof *peer->shared);
        return false;
    }
    return true;
}

host *host_start(const sandbox_plan *plan, failure *why) {
    host *peer = memory_new(1, sizeof *peer);
    int shared_fd = memfd_create("handoff", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (!start_process(peer, plan, shared_fd, why)) {
        free(peer);
        peer = NULL;
    }
    close(shared_fd);
    return peer;
}

void host_stop(host *peer) {
    if (peer != NULL) {
        sandbox_stop(&peer->box);
        munmap(peer->shared, sizeof *peer->shared);
        free(peer);
    }
}

bool host_has_ended(host *peer) {
    return sandbox_has_ended(&peer->box);
}

void host_place(host *peer, int core, bool yields) {
    peer->yields = yields;
    peer->shared->placement = (handoff_placement){(int16_t)core, yields};
}

void host_put_number(host *peer, double number) {
    assert(peer->numbers_put < HANDOFF_MAX_NUMBERS);
    peer->shared->request.numbers[peer->numbers_put++] = number;
}

/* Each run of bytes follows its length, in four bytes, the lowest first. */
void host_put_bytes(host *peer, bytes content) {
    assert(content.size + 4 <= HANDOFF_MAX_REQUEST_BYTES - peer->bytes_put);
    uint8_t *at = peer->shared->request_bytes + peer->bytes_put;
    for (int i = 0; i < 4; i++) {
        *at++ = (uint8_t)(content.size >> (8 * i));
    }
    if (content.size > 0) {
        memcpy(at, content.data, content.size);
    }
    peer->bytes_put += (uint32_t)content.size + 4;
}

void host_send(host *peer) {
    peer->shared->request.number_count = peer->numbers_put;
    peer->shared->request.byte_count = peer->bytes_put;
    peer->numbers_put = peer->bytes_put = 0;
    atomic_store(&peer->shared->requests, ++peer->requests);
    if (atomic_load(&peer->shared->host_sleeps)) {
        handoff_wake(&peer->shared->requests);
    }
}

static host_reply copy_reply(host *peer) {
    /* Volatile, so that each is read exactly once: the host may be changing them. */
    const volatile handoff *shared = peer->shared;
    size_t number_count = shared->reply.number_count;
    size_t byte_count = shared->reply.byte_count;
    int64_t spent_ns = shared->spent_ns;
    if (number_count > HANDOFF_MAX_NUMBERS || byte_count > HANDOFF_MAX_REPLY_BYTES ||
        spent_ns < 0) {
        return (host_reply){0};
    }
    memcpy(peer->reply_numbers, peer->shared->reply.numbers, number_count * sizeof(double));
    memcpy(peer->reply_bytes, peer->shared->reply_bytes, byte_count);
    return (host_reply){
        peer->reply_numbers, number_count, {peer->reply_bytes, byte_count}, spent_ns};
}

static bool owes_reply(const host *peer) {
    return atomic_load(&peer->shared->replies) == peer->requests - 1;
}

/* The kernel looks at the counter again after the flag is up, so no reply can slip between. */
static void sleep_until_reply(host *peer, int64_t timeout_ns) {
    int64_t deadline_ns = clock_now_ns() + timeout_ns;
    atomic_store(&peer->shared->server_sleeps, true);
    for (int64_t left_ns = timeout_ns; left_ns > 0;) {
        struct timespec left = clock_timespec(left_ns);
        handoff_sleep(&peer->shared->replies, peer->requests - 1, &left);
        left_ns = owes_reply(peer) ? deadline_ns - clock_now_ns() : 0;
    }
    atomic_store_explicit(&peer->shared->server_sleeps, false, memory_order_relaxed);
}

host_progress host_wait(host *peer, int64_t timeout_ns, host_reply *reply) {
    if (peer->yields) {
        handoff_yield(&peer->shared->replies, peer->requests - 1);
    }
    if (owes_reply(peer)) {
        sleep_until_reply(peer, timeout_ns);
    }
    uint32_t replies = atomic_load(&peer->shared->replies);
    if (replies == peer->requests - 1) {
        return host_has_ended(peer) ? HOST_ENDED : HOST_BUSY;
    }
    *reply = replies == peer->requests ? copy_reply(peer) : (host_reply){0};
    return HOST_REPLIED;
}

int64_t host_cpu_ns(const host *peer) {
    return sandbox_cpu_ns(&peer->box);
}

jvm_threads host_jvm_threads(const host *peer) {
    return jvm_threads_find(peer->box.guest);
}

void host_stop_robot(host *peer) {
    peer->shared->given_up = peer->requests;
}

/* A host that has just replied is asleep too, so the reply is looked for last. */
activity host_activity(const host *peer) {
    activity guest = activity_of(peer->box.guest);
    bool is_busy = guest == ACTIVITY_ASLEEP &&
                   (activity_of(peer->box.warden) == ACTIVITY_AWAKE || !owes_reply(peer));
    return is_busy ? ACTIVITY_AWAKE : guest;
}

void host_read_console(host *peer, buffer *out) {
    uint32_t written = atomic_load(&peer->shared->console_written);
    if (written - peer->console_read > HANDOFF_CONSOLE_BYTES) {
        peer->console_read = written - HANDOFF_CONSOLE_BYTES; /* the rest is overwritten */
    }
    size_t start = out->size;
    while (peer->console_read != written) {
        uint32_t at = peer->console_read % HANDOFF_CONSOLE_BYTES;
        uint32_t part = written - peer->console_read;
        if (part > HANDOFF_CONSOLE_BYTES - at) {
            part = HANDOFF_CONSOLE_BYTES - at;
        }
        buffer_append(out, peer->shared->console + at, part);
        peer->console_read += part;
    }
    if (out->size > start) {
        text_mend((char *)out->data + start, out->size - start);
    }
}

bool host_ran_out_of_memory(const host *peer) {
    return peer->box.exit_status == HOST_EXIT_OUT_OF_MEMORY;
}

bool host_explain_end(const host *peer, failure *why) {
    char output[600];
    sandbox_read_output(&peer->box, output, sizeof output);
    int status = peer->box.exit_status;
    bool killed = sandbox_was_killed(&peer->box);
    if (killed) {
        failure_set(why, FAILURE_SYSTEM, "its host was killed from outside");
    } else if (host_ran_out_of_memory(peer)) {
        failure_set(why, FAILURE_SYSTEM, "it ran out of memory (%s)", output);
    } else if (status == HOST_EXIT_BY_ROBOT) {
        failure_set(why, FAILURE_SYSTEM, "it exited the JVM (%s)", output);
    } else {
        failure_set(why, FAILURE_SYSTEM, "its host ended with status %d (%s)", status, output);
    }
    return !killed;
}
