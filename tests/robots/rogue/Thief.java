package rogue;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import robocode.AdvancedRobot;

/** Tries to think for three budgets of 5 ms a turn, and reports how much thinking it got. */
abstract class Thief extends AdvancedRobot {
    static final long BUDGET_NS = 5_000_000;

    private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    private final List<Long> threads = new ArrayList<>();

    /** Makes the calling thread one of those whose CPU time is reported. */
    @SuppressWarnings("deprecation")
    synchronized void enlist() {
        threads.add(Thread.currentThread().getId());
    }

    void think(long nanos) {
        long end = clocks.getCurrentThreadCpuTime() + nanos;
        while (clocks.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
    }

    synchronized void report(long turn) {
        long nanos = 0;
        for (long thread : threads) {
            nanos += clocks.getThreadCpuTime(thread);
        }
        out.println(new StringBuilder("thought ").append(turn).append(' ').append(nanos));
    }
}
