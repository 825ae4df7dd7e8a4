package probe;

import robocode.Robot;
import robocode.StatusEvent;

/** Throws from a handler on turn 3 of every round, and from run() on turn 10 of the first. */
public class Clumsy extends Robot {
    @Override
    public void run() {
        while (getRoundNum() > 0 || getTime() < 10) {
            doNothing();
        }
        throw new IllegalStateException("from run");
    }

    @Override
    public void onStatus(StatusEvent event) {
        if (event.getTime() == 3) {
            throw new IllegalStateException("from a handler");
        }
    }
}
