/*
 * The warden outlives its server just long enough to kill all that it started, and to tidy up.
 * bubblewrap's --die-with-parent would miss a server that dies while the sandbox is being built.
 */
#include "peerhost/warden.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "peerhost/setup.h"

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

pid_t warden_fork(void) {
    sigset_t signals = stop_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    pid_t warden = getpid();
    pid_t child = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 ? fork() : -1;
    if (child < 0) {
        setup_fail("start a process");
    }
    setpgid(child, child); /* in both, since either may run first */
    if (child == 0) {
        close(WARDEN_LIFELINE_FD);
        sigprocmask(SIG_UNBLOCK, &signals, NULL);
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != warden) {
            setup_fail("stay with the warden");
        }
    }
    return child;
}

static void wait_for_an_end(pid_t child, syscall_quota *allowed) {
    sigset_t signals = stop_signals();
    struct pollfd watched[] = {
        {allowed == NULL ? -1 : allowed->requests_fd, POLLIN, 0},
        {WARDEN_LIFELINE_FD, POLLIN, 0},
        {signalfd(-1, &signals, 0), POLLIN, 0},
        {pidfd_open(child, 0), POLLIN, 0},
    };
    while (watched[2].fd >= 0 && watched[3].fd >= 0 &&
           TEMP_FAILURE_RETRY(poll(watched, COUNT_OF(watched), -1)) == 1 &&
           watched[0].revents == POLLIN) {
        syscall_quota_answer(allowed);
    }
}

int warden_guard(pid_t child, syscall_quota *allowed) {
    wait_for_an_end(child, allowed);
    kill(-child, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    while (TEMP_FAILURE_RETRY(wait(NULL)) > 0) {
        /* What the child left behind has become ours. */
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void warden_run_bubblewrap(char **command) {
    pid_t child = warden_fork();
    if (child == 0) {
        execv(command[0], command);
        setup_fail("run bubblewrap");
    }
    close(WARDEN_GUEST_FD);
    close(WARDEN_INFO_FD);
    closefrom(WARDEN_PROGRAM_FD);
    _exit(warden_guard(child, NULL));
}
