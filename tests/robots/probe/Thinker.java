package probe;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import robocode.AdvancedRobot;

/** Stands still, and thinks for 3 ms of its own CPU time every turn. */
public class Thinker extends AdvancedRobot {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static void think(long millis) {
        long end = THREADS.getCurrentThreadCpuTime() + millis * 1_000_000;
        while (THREADS.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
    }

    @Override
    public void run() {
        while (true) {
            think(3);
            execute();
        }
    }
}
