package script;

import robocode.*;

/** A RateControlRobot. */
public class Cruiser extends RateControlRobot {
    private final Diary diary = new Diary(System.err, this::getTime);
    private boolean roundIsDecided; // Witness says why it then holds its fire.

    @Override
    public void run() {
        Dice dice = new Dice(getX(), getY());
        while (true) {
            if (dice.oneIn(15)) {
                setVelocityRate(dice.within(10));
                setTurnRate(dice.within(12));
                setGunRotationRate(dice.within(25));
                setRadarRotationRate(dice.within(50));
            } else if (dice.oneIn(30)) {
                setTurnRateRadians(dice.within(0.1));
                setGunRotationRateRadians(dice.within(0.1));
                setRadarRotationRateRadians(dice.within(1));
                setAdjustGunForRobotTurn(dice.oneIn(2));
                diary.note(getVelocityRate(), getTurnRate(), getTurnRateRadians(),
                        getGunRotationRate(), getGunRotationRateRadians(), getRadarRotationRate(),
                        getRadarRotationRateRadians());
            }
            execute();
        }
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent event) {
        diary.note(event, roundIsDecided ? null : setFireBullet(3));
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        roundIsDecided = true;
    }

    @Override
    public void onStatus(StatusEvent event) {
        diary.note(event);
    }
}
