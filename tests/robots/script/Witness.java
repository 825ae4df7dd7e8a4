package script;

import robocode.*;
import robocode.util.Utils;

/** The base of the advanced scripts: it notes every event, then lets the script react. */
abstract class Witness extends TeamRobot {
    private Dice dice;
    private long ceaseFireTime = Long.MAX_VALUE;

    final Dice dice() {
        if (dice == null) {
            dice = new Dice(getX(), getY());
        }
        return dice;
    }

    final void note(Object... things) {
        new Diary(out, this::getTime).note(things);
    }

    /** Turns the gun on a contact and fires, without taking a turn. */
    final Bullet shootAt(ScannedRobotEvent contact, double power) {
        double turn = getHeading() + contact.getBearing() - getGunHeading();
        setTurnGunRight(Dice.rounded(Utils.normalRelativeAngleDegrees(turn)));
        return setFireBullet(power);
    }

    /**
     * Before Robocode 1.11 a shot in a halted robot's last orders was fired over and over. We fire
     * it once, so no script may be caught shooting by the halt, 121 turns after a round is decided.
     */
    @Override
    public final Bullet setFireBullet(double power) {
        return getTime() < ceaseFireTime ? super.setFireBullet(power) : null;
    }

    @Override
    public final void setFire(double power) {
        if (getTime() < ceaseFireTime) {
            super.setFire(power);
        }
    }

    void react(Event event) {}

    private void see(Event event) {
        note(event);
        react(event);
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
        ceaseFireTime = event.getTime() + 100;
        see(event);
    }

    @Override
    public void onBattleEnded(BattleEndedEvent event) {
        see(event);
    }

    @Override
    public void onCustomEvent(CustomEvent event) {
        see(event);
    }

    @Override
    public void onSkippedTurn(SkippedTurnEvent event) {
        see(event);
    }

    @Override
    public void onMessageReceived(MessageEvent event) {
        see(event);
    }
}
