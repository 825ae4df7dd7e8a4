package service;

import robocode.Robot;

/** Leaves the JVM on its second turn. */
public class Quitter extends Robot {
    @Override
    public void run() {
        doNothing();
        Runtime.getRuntime().halt(3);
    }
}
