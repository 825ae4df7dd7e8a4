package script;

import java.util.function.Consumer;
import robocode.*;
import robocode.robotinterfaces.IAdvancedEvents;
import robocode.robotinterfaces.IBasicEvents3;
import robocode.robotinterfaces.ITeamEvents;

/** Passes every kind of event to one method. */
final class Funnel implements IBasicEvents3, IAdvancedEvents, ITeamEvents {
    private final Consumer<Event> listener;

    Funnel(Consumer<Event> listener) {
        this.listener = listener;
    }

    @Override
    public void onStatus(StatusEvent event) {
        listener.accept(event);
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent event) {
        listener.accept(event);
    }

    @Override
    public void onHitWall(HitWallEvent event) {
        listener.accept(event);
    }

    @Override
    public void onHitRobot(HitRobotEvent event) {
        listener.accept(event);
    }

    @Override
    public void onHitByBullet(HitByBulletEvent event) {
        listener.accept(event);
    }

    @Override
    public void onBulletHit(BulletHitEvent event) {
        listener.accept(event);
    }

    @Override
    public void onBulletHitBullet(BulletHitBulletEvent event) {
        listener.accept(event);
    }

    @Override
    public void onBulletMissed(BulletMissedEvent event) {
        listener.accept(event);
    }

    @Override
    public void onRobotDeath(RobotDeathEvent event) {
        listener.accept(event);
    }

    @Override
    public void onDeath(DeathEvent event) {
        listener.accept(event);
    }

    @Override
    public void onWin(WinEvent event) {
        listener.accept(event);
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        listener.accept(event);
    }

    @Override
    public void onBattleEnded(BattleEndedEvent event) {
        listener.accept(event);
    }

    @Override
    public void onCustomEvent(CustomEvent event) {
        listener.accept(event);
    }

    @Override
    public void onSkippedTurn(SkippedTurnEvent event) {
        listener.accept(event);
    }

    @Override
    public void onMessageReceived(MessageEvent event) {
        listener.accept(event);
    }
}
