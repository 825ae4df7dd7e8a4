package service;

import robocode.AdvancedRobot;

/** Thinks for far too long on one turn, and throws in its second round. */
public class Fumbler extends AdvancedRobot {
    private static double sink;

    @Override
    public void run() {
        for (int turn = 0; turn < 30; turn++) {
            execute();
        }
        if (getRoundNum() > 0) {
            throw new IllegalStateException("second round");
        }
        for (int i = 0; i < 40_000_000; i++) {
            sink = Math.sqrt(sink + i);
        }
    }
}
