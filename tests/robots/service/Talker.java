package service;

import robocode.Robot;

/** Stands still, and prints on the first three turns of each round. */
public class Talker extends Robot {
    @Override
    public void run() {
        for (int line = 1; line <= 3; line++) {
            out.println("round " + (getRoundNum() + 1) + " line " + line + " <'\"\\\u00e9\u4e16>");
            doNothing();
        }
    }
}
