package tankard.peer;

import java.io.File;
import java.util.List;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.Condition;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;
import robocode.robotinterfaces.peer.IAdvancedRobotPeer;

/** The peer of an AdvancedRobot: orders that do not block, the event queue, and files. */
class AdvancedPeer extends StandardPeer implements IAdvancedRobotPeer {
    private final EventQueue events;
    private final DataFolder dataFolder;

    AdvancedPeer(Turns turns, DataFolder dataFolder) {
        super(turns);
        this.events = turns.events;
        this.dataFolder = dataFolder;
    }

    @Override
    boolean getsFireAssist() {
        return false;
    }

    @Override
    public boolean isAdjustGunForBodyTurn() {
        getCall();
        return orders.adjustGunForBody;
    }

    @Override
    public boolean isAdjustRadarForGunTurn() {
        getCall();
        return orders.adjustRadarForGun;
    }

    @Override
    public boolean isAdjustRadarForBodyTurn() {
        getCall();
        return orders.adjustRadarForBody;
    }

    @Override
    public void setStop(boolean overwrite) {
        setCall();
        orderStop(overwrite);
    }

    @Override
    public void setResume() {
        setCall();
        orderResume();
    }

    @Override
    public void setMove(double distance) {
        setCall();
        orderMove(distance);
    }

    @Override
    public void setTurnBody(double radians) {
        setCall();
        orderBodyTurn(radians);
    }

    @Override
    public void setTurnGun(double radians) {
        setCall();
        orders.gunTurn = radians;
    }

    @Override
    public void setTurnRadar(double radians) {
        setCall();
        orders.radarTurn = radians;
    }

    @Override
    public void setMaxTurnRate(double radians) {
        setCall();
        if (isNumber(radians, "setMaxTurnRate")) {
            orders.setMaxTurn(radians);
        }
    }

    @Override
    public void setMaxVelocity(double speed) {
        setCall();
        if (isNumber(speed, "setMaxVelocity")) {
            orders.setMaxSpeed(speed);
        }
    }

    private boolean isNumber(double value, String method) {
        if (Double.isNaN(value)) {
            turns.console.notice(method + "(NaN) is ignored");
        }
        return !Double.isNaN(value);
    }

    @Override
    public void waitFor(Condition condition) {
        turns.awaited = condition;
        do {
            execute();
        } while (!condition.test());
        turns.awaited = null;
    }

    @Override
    public void setInterruptible(boolean interruptible) {
        setCall();
        events.setInterruptible(events.handlerPriority(), interruptible);
    }

    @Override
    public void setEventPriority(String eventClass, int priority) {
        setCall();
        events.priorities.set(eventClass, priority);
    }

    @Override
    public int getEventPriority(String eventClass) {
        getCall();
        return events.priorities.get(eventClass);
    }

    @Override
    public void addCustomEvent(Condition condition) {
        setCall();
        events.addCondition(condition);
    }

    @Override
    public void removeCustomEvent(Condition condition) {
        setCall();
        events.removeCondition(condition);
    }

    @Override
    public void clearAllEvents() {
        setCall();
        events.clear();
    }

    final <T> List<T> waiting(Class<T> kind) {
        getCall();
        return events.copyWaiting(kind);
    }

    @Override
    public List<Event> getAllEvents() {
        return waiting(Event.class);
    }

    @Override
    public List<StatusEvent> getStatusEvents() {
        return waiting(StatusEvent.class);
    }

    @Override
    public List<BulletMissedEvent> getBulletMissedEvents() {
        return waiting(BulletMissedEvent.class);
    }

    @Override
    public List<BulletHitBulletEvent> getBulletHitBulletEvents() {
        return waiting(BulletHitBulletEvent.class);
    }

    @Override
    public List<BulletHitEvent> getBulletHitEvents() {
        return waiting(BulletHitEvent.class);
    }

    @Override
    public List<HitByBulletEvent> getHitByBulletEvents() {
        return waiting(HitByBulletEvent.class);
    }

    @Override
    public List<HitRobotEvent> getHitRobotEvents() {
        return waiting(HitRobotEvent.class);
    }

    @Override
    public List<HitWallEvent> getHitWallEvents() {
        return waiting(HitWallEvent.class);
    }

    @Override
    public List<RobotDeathEvent> getRobotDeathEvents() {
        return waiting(RobotDeathEvent.class);
    }

    @Override
    public List<ScannedRobotEvent> getScannedRobotEvents() {
        return waiting(ScannedRobotEvent.class);
    }

    @Override
    public File getDataDirectory() {
        getCall();
        return dataFolder.directory();
    }

    @Override
    public long getDataQuotaAvailable() {
        getCall();
        return dataFolder.quotaAvailable();
    }

    @Override
    public File getDataFile(String name) {
        getCall();
        return dataFolder.file(name);
    }
}
