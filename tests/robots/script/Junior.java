package script;

import robocode.JuniorRobot;

/** A JuniorRobot, whose run() the API calls over and over. */
public class Junior extends JuniorRobot {
    private long notes;
    private final Diary diary = new Diary(System.out, () -> ++notes);
    private Dice dice;

    // clang-format off
    private final Runnable[] actions = {
            () -> ahead(within(200)),
            () -> back(within(20)),
            () -> turnAheadLeft(within(200), within(120)),
            () -> turnAheadRight(within(12), within(120)),
            () -> turnBackLeft(within(200), within(10)),
            () -> turnBackRight(within(60), within(300)),
            () -> turnLeft(within(90)),
            () -> turnRight(within(90)),
            () -> turnTo(90 * within(4)),
            () -> turnGunLeft(within(90)),
            () -> turnGunRight(360),
            () -> bearGunTo(within(180)),
            () -> doNothing(within(4)),
            () -> setColors(red, green, blue),
            () -> setColors(black, white, orange, purple, brown),
            this::doNothing,
            this::fire,
    };
    // clang-format on

    private int within(int limit) {
        return (int) dice.within(limit);
    }

    @Override
    public void run() {
        if (dice == null) {
            dice = new Dice(robotX, robotY);
        }
        actions[dice.below(actions.length)].run();
        diary.note(fieldWidth, fieldHeight, others, energy, robotX, robotY, heading, gunHeading,
                gunBearing, gunReady);
    }

    @Override
    public void onScannedRobot() {
        diary.note("scanned", scannedDistance, scannedAngle, scannedBearing, scannedVelocity,
                scannedHeading, scannedEnergy);
        if (gunReady) {
            turnGunTo(scannedAngle);
            fire(2.5);
        }
    }

    @Override
    public void onHitByBullet() {
        diary.note("shot", hitByBulletAngle, hitByBulletBearing);
    }

    @Override
    public void onHitRobot() {
        diary.note("bumped", hitRobotAngle, hitRobotBearing);
    }

    @Override
    public void onHitWall() {
        diary.note("wall", hitWallAngle, hitWallBearing);
    }
}
