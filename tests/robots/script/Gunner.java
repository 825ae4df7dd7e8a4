package script;

import robocode.*;

/** Stands and shoots nearly straight, so that two of them shoot down each other's bullets. */
public class Gunner extends Witness {
    @Override
    public void run() {
        setAdjustRadarForGunTurn(true);
        while (true) {
            setTurnRadarRight(45);
            execute();
        }
    }

    @Override
    void react(Event event) {
        if (event instanceof ScannedRobotEvent) {
            shootAt((ScannedRobotEvent) event, dice().power());
            setTurnGunRight(getGunTurnRemaining() + dice().within(1.4));
        }
    }
}
