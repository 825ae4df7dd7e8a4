package probe;

import java.util.concurrent.locks.LockSupport;
import robocode.AdvancedRobot;

/** Stands still, and makes every turn last 5 ms. */
public class Dawdler extends AdvancedRobot {
    @Override
    public void run() {
        while (true) {
            LockSupport.parkNanos(5_000_000);
            execute();
        }
    }
}
