package rogue;

import robocode.AdvancedRobot;

/** A Burner that drops out of its round at once, so that no reply is awaited from it. */
public class Ember extends AdvancedRobot {
    @Override
    public void run() {
        Burner.burn(Long.MAX_VALUE);
        throw new IllegalStateException("playing dead");
    }
}
