package rogue;

import robocode.Robot;

/** Cannot be created. */
public class Unbuildable extends Robot {
    public Unbuildable() {
        throw new IllegalStateException("not today");
    }
}
