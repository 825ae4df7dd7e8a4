package probe;

import robocode.AdvancedRobot;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/** Shoots a still target, but loops for ever from turn 20 of its second round. */
public class Staller extends AdvancedRobot {
    private static int rounds;

    void hang() {
        while (true) {
            Math.random();
        }
    }

    @Override
    public void run() {
        out.println("rounds remembered: " + rounds++);
        while (getRoundNum() != 1 || getTime() < 20) {
            setTurnGunRight(360);
            execute();
        }
        setAhead(100); // never given
        hang();
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent event) {
        if (getRoundNum() != 1) {
            double bearing = getHeading() + event.getBearing() - getGunHeading();
            turnGunRight(Utils.normalRelativeAngleDegrees(bearing));
            while (true) {
                fire(3);
            }
        }
    }
}
