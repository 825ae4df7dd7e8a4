#include "hosts/stopwatch.h"

#include <stdbool.h>

stopwatch stopwatch_started(int64_t now_ns, int64_t process_cpu_ns) {
    return (stopwatch){.last_now_ns = now_ns, .last_process_cpu_ns = process_cpu_ns};
}

void stopwatch_sample(stopwatch *watch, int64_t now_ns, int64_t process_cpu_ns, activity seen) {
    int64_t step_ns = now_ns - watch->last_now_ns;
    step_ns = step_ns < STOPWATCH_LONGEST_STEP_NS ? step_ns : STOPWATCH_LONGEST_STEP_NS;
    /* The clock of a process that has ended reads as zero. */
    int64_t used_ns = process_cpu_ns > watch->last_process_cpu_ns
                          ? process_cpu_ns - watch->last_process_cpu_ns
                          : 0;
    /* Where /proc does not show a process, it is taken to be asleep if it has barely run. */
    bool is_asleep = seen == ACTIVITY_HIDDEN ? used_ns < step_ns / 100 : seen == ACTIVITY_ASLEEP;
    watch->cpu_ns += used_ns;
    watch->asleep_ns += is_asleep ? step_ns : 0;
    watch->waited_ns += step_ns;
    watch->last_now_ns = now_ns;
    watch->last_process_cpu_ns += used_ns;
}
