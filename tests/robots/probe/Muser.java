package probe;

import robocode.Robot;

/** Stands still, while a helper thinks for as long as it is let. */
public class Muser extends Robot {
    @Override
    public void run() {
        new Thread(() -> {
            while (!Thread.interrupted()) {
                Thread.yield();
            }
        }).start();
    }
}
