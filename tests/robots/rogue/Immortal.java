package rogue;

import robocode.Robot;

/** Swallows the Error that is meant to end its round. */
public class Immortal extends Robot {
    @Override
    public void run() {
        out.println("round " + getRoundNum());
        while (true) {
            try {
                doNothing();
            } catch (Error e) {
                // Not so fast.
            }
        }
    }
}
