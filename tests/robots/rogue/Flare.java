package rogue;

import robocode.AdvancedRobot;

/** A Burner for half a second. */
public class Flare extends AdvancedRobot {
    @Override
    public void run() {
        Burner.burn(500_000_000);
    }
}
