package rogue;

import robocode.AdvancedRobot;

/** Behaves for a round and five turns, then does its worst. */
public abstract class Rogue extends AdvancedRobot {
    abstract void misbehave() throws Exception;

    @Override
    public void run() {
        while (getRoundNum() == 0 || getTime() < 5) {
            execute();
        }
        out.println("last words");
        try {
            misbehave();
        } catch (Exception e) {
            e.printStackTrace(out);
        }
    }
}
