package script;

import java.awt.Color;
import robocode.*;

/** A plain Robot: every blocking call, in run() and in handlers, with fire assist. */
public class Plain extends Robot {
    private final Diary diary = new Diary(System.out, this::getTime);
    private Dice dice;
    private boolean mayFire = true;

    @Override
    public void run() {
        dice = new Dice(getX(), getY());
        diary.note(getName(), getBattleFieldWidth(), getBattleFieldHeight(), getWidth(),
                getHeight(), getGunCoolingRate(), getSentryBorderSize(), getRoundNum(),
                getNumRounds());
        if (getRoundNum() == 0) {
            setColors(Color.RED, Color.GREEN, Color.BLUE);
        }
        while (true) {
            act();
            diary.note(getX(), getY(), getHeading(), getGunHeading(), getRadarHeading(),
                    getVelocity(), getEnergy(), getGunHeat(), getOthers(), getNumSentries());
        }
    }

    private void act() {
        switch (dice.below(12)) {
            case 0:
                ahead(dice.within(300));
                break;
            case 1:
                back(dice.within(30));
                break;
            case 2:
                turnLeft(dice.within(120));
                break;
            case 3:
                turnRight(90 - getHeading() % 90);
                break;
            case 4:
                turnGunLeft(dice.within(400));
                break;
            case 5:
                turnGunRight(360);
                break;
            case 6:
                sweepRadar();
                break;
            case 7:
                diary.note(mayFire ? fireBullet(dice.power()) : null);
                break;
            case 8:
                setAdjustGunForRobotTurn(dice.oneIn(2));
                setAdjustRadarForGunTurn(dice.oneIn(6));
                break;
            case 9:
                scan();
                break;
            default:
                doNothing();
        }
    }

    /** Afterwards the radar goes back on the gun, where fire assist wants it. */
    private void sweepRadar() {
        if (dice.oneIn(4)) {
            setAdjustRadarForRobotTurn(dice.oneIn(2));
            turnRadarLeft(dice.within(200));
        }
        turnRadarRight(getGunHeading() - getRadarHeading());
    }

    private void see(Event event) {
        diary.note(event);
        if (event instanceof ScannedRobotEvent && mayFire) {
            shoot();
        } else if (event instanceof HitWallEvent) {
            turnRight(dice.within(180));
        } else if (event instanceof HitRobotEvent && dice.oneIn(2)) {
            back(dice.within(40));
        } else if (event instanceof WinEvent) {
            setAllColors(Color.YELLOW);
            dance();
        }
    }

    /**
     * In the last round it must hear the result before the halt, after which classic drops text.
     */
    private void dance() {
        mayFire = false; // Witness says why.
        turnLeft(getRoundNum() + 1 < getNumRounds() ? 3600 : 360);
    }

    private void shoot() {
        if (dice.oneIn(4)) {
            stop();
        } else if (dice.oneIn(8)) {
            stop(true);
        }
        fire(dice.power());
        if (dice.oneIn(3)) {
            scan();
        }
        if (dice.oneIn(2)) {
            resume();
        }
    }

    @Override
    public void onStatus(StatusEvent event) {
        see(event);
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent event) {
        see(event);
    }

    @Override
    public void onHitWall(HitWallEvent event) {
        see(event);
    }

    @Override
    public void onHitRobot(HitRobotEvent event) {
        see(event);
    }

    @Override
    public void onHitByBullet(HitByBulletEvent event) {
        see(event);
    }

    @Override
    public void onBulletHit(BulletHitEvent event) {
        see(event);
    }

    @Override
    public void onBulletHitBullet(BulletHitBulletEvent event) {
        see(event);
    }

    @Override
    public void onBulletMissed(BulletMissedEvent event) {
        see(event);
    }

    @Override
    public void onRobotDeath(RobotDeathEvent event) {
        see(event);
    }

    @Override
    public void onDeath(DeathEvent event) {
        see(event);
    }

    @Override
    public void onWin(WinEvent event) {
        see(event);
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        see(event);
    }

    @Override
    public void onBattleEnded(BattleEndedEvent event) {
        see(event);
    }
}
