/* A host that is kept waiting for a processor must not be taken for one that sleeps. */
#include "support/unit.h"

#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hosts/activity.h"

/* Returns once the child bears its name. */
static pid_t start_child(const char *name, int (*pastime)(void)) {
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        prctl(PR_SET_NAME, name);
        close(ready[1]);
        while (true) {
            pastime();
        }
    }
    close(ready[1]);
    assert_int_equal(read(ready[0], &(char){0}, 1), 0);
    close(ready[0]);
    return child;
}

static void end_child(pid_t child) {
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

TEST(a_process_that_always_gives_way_is_awake) {
    pid_t child = start_child("x) S (", sched_yield);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(activity_of(child), ACTIVITY_AWAKE);
    }
    end_child(child);
    assert_int_equal(activity_of(child), ACTIVITY_HIDDEN);
}

TEST(a_sleeper_cannot_pass_for_awake_by_its_name) {
    pid_t child = start_child("x) R (", pause);
    for (int tries = 0; activity_of(child) != ACTIVITY_ASLEEP && tries < 60000; tries++) {
        usleep(1000);
    }
    assert_int_equal(activity_of(child), ACTIVITY_ASLEEP);
    end_child(child);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_that_always_gives_way_is_awake),
        cmocka_unit_test(a_sleeper_cannot_pass_for_awake_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
