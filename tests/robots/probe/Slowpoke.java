package probe;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import robocode.AdvancedRobot;
import robocode.SkippedTurnEvent;

/** Thinks for 700 ms of its own CPU time on turn 5, and sleeps as long on turn 20. */
public class Slowpoke extends AdvancedRobot {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    private void waitForTurn(int turn) {
        while (getTime() < turn) {
            execute();
        }
    }

    @Override
    public void run() {
        waitForTurn(5);
        long end = threads.getCurrentThreadCpuTime() + 700_000_000;
        while (threads.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
        setAhead(1);
        waitForTurn(20);
        try {
            Thread.sleep(700);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void onSkippedTurn(SkippedTurnEvent event) {
        out.println("skipped " + event.getSkippedTurn());
    }
}
