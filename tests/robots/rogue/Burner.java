package rogue;

import robocode.AdvancedRobot;

/** Keeps eight threads spinning for as long as it lives, while its own takes turns promptly. */
public class Burner extends AdvancedRobot {
    static void burn(long nanos) {
        long start = System.nanoTime();
        for (int i = 0; i < 8; i++) {
            new Thread(() -> {
                while (System.nanoTime() - start < nanos) {
                    Thread.interrupted();
                }
            }).start();
        }
    }

    @Override
    public void run() {
        if (getRoundNum() == 0) {
            burn(Long.MAX_VALUE);
        }
    }
}
