package service;

import robocode.Robot;

/** Throws before its first turn. */
public class Thrower extends Robot {
    @Override
    public void run() {
        throw new IllegalStateException("at once");
    }
}
