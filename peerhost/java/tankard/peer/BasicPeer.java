package tankard.peer;

import java.awt.Color;
import java.awt.Graphics2D;
import robocode.Bullet;
import robocode.Rules;
import robocode.ScannedRobotEvent;
import robocode.robotinterfaces.peer.IBasicRobotPeer;
import robocode.util.Utils;

/** What every kind of robot can see and do. Each kind gets a subclass with no more than its due. */
class BasicPeer implements IBasicRobotPeer {
    final Turns turns;
    final Orders orders;
    final Lineup lineup;

    private int lastBulletId;

    BasicPeer(Turns turns) {
        this.turns = turns;
        this.orders = turns.orders;
        this.lineup = turns.lineup;
    }

    void beginRound() {
        lastBulletId = 1 + 10_000 * lineup.ownSeat + 1_000_000 * turns.status.getRoundNum();
    }

    @Override
    public void getCall() {
        turns.calls.countGetter();
    }

    @Override
    public void setCall() {
        turns.calls.countSetter();
    }

    @Override
    public String getName() {
        getCall();
        return lineup.own().name();
    }

    @Override
    public long getTime() {
        getCall();
        return turns.status.getTime();
    }

    @Override
    public double getEnergy() {
        getCall();
        return energy();
    }

    @Override
    public double getX() {
        getCall();
        return turns.status.getX();
    }

    @Override
    public double getY() {
        getCall();
        return turns.status.getY();
    }

    @Override
    public double getVelocity() {
        getCall();
        return turns.status.getVelocity();
    }

    @Override
    public double getBodyHeading() {
        getCall();
        return turns.status.getHeadingRadians();
    }

    @Override
    public double getGunHeading() {
        getCall();
        return turns.status.getGunHeadingRadians();
    }

    @Override
    public double getRadarHeading() {
        getCall();
        return turns.status.getRadarHeadingRadians();
    }

    @Override
    public double getGunHeat() {
        getCall();
        return gunHeat();
    }

    @Override
    public double getBattleFieldWidth() {
        getCall();
        return lineup.width;
    }

    @Override
    public double getBattleFieldHeight() {
        getCall();
        return lineup.height;
    }

    @Override
    public int getOthers() {
        getCall();
        return turns.status.getOthers();
    }

    @Override
    public int getNumSentries() {
        getCall();
        return turns.status.getNumSentries();
    }

    @Override
    public int getNumRounds() {
        getCall();
        return lineup.rounds;
    }

    @Override
    public int getRoundNum() {
        getCall();
        return turns.status.getRoundNum();
    }

    @Override
    public int getSentryBorderSize() {
        getCall();
        return lineup.sentryBorder;
    }

    @Override
    public double getGunCoolingRate() {
        getCall();
        return lineup.gunCooling;
    }

    @Override
    public double getDistanceRemaining() {
        getCall();
        return orders.distance;
    }

    @Override
    public double getBodyTurnRemaining() {
        getCall();
        return orders.bodyTurn;
    }

    @Override
    public double getGunTurnRemaining() {
        getCall();
        return orders.gunTurn;
    }

    @Override
    public double getRadarTurnRemaining() {
        getCall();
        return orders.radarTurn;
    }

    /** A shot shows in the energy and the heat at once, before the engine has seen it. */
    private double energy() {
        return turns.status.getEnergy() - orders.shotPower;
    }

    private double gunHeat() {
        double added = orders.shotPower == 0 ? 0 : Rules.getGunHeat(orders.shotPower);
        return turns.status.getGunHeat() + added;
    }

    /** A disabled robot can still turn its gun and radar, but not move or turn its body. */
    final void orderMove(double distance) {
        if (energy() > 0) {
            orders.distance = distance;
        }
    }

    final void orderBodyTurn(double radians) {
        if (energy() > 0) {
            orders.bodyTurn = radians;
        }
    }

    @Override
    public void execute() {
        turns.execute();
    }

    @Override
    public void move(double distance) {
        orderMove(distance);
        do {
            execute();
        } while (getDistanceRemaining() != 0);
    }

    @Override
    public void turnBody(double radians) {
        orderBodyTurn(radians);
        do {
            execute();
        } while (getBodyTurnRemaining() != 0);
    }

    @Override
    public void turnGun(double radians) {
        orders.gunTurn = radians;
        do {
            execute();
        } while (getGunTurnRemaining() != 0);
    }

    @Override
    public Bullet fire(double power) {
        Bullet bullet = setFire(power);
        execute();
        return bullet;
    }

    @Override
    public Bullet setFire(double power) {
        setCall();
        if (Double.isNaN(power)) {
            turns.console.notice("A bullet's power cannot be NaN");
            return null;
        }
        if (gunHeat() > 0 || energy() == 0) {
            return null;
        }
        double allowed = Math.max(Rules.MIN_BULLET_POWER, Math.min(power, Rules.MAX_BULLET_POWER));
        orders.shotPower = Math.min(energy(), allowed);
        orders.shotId = ++lastBulletId;
        aim();
        Bullet bullet = new Bullet(orders.shotHeading, getX(), getY(), orders.shotPower,
                lineup.own().name(), null, true, orders.shotId);
        turns.track(orders.shotId, bullet);
        return bullet;
    }

    /**
     * Fire assist: a simple robot that fires on a scan, with gun and radar aligned, is on target.
     */
    private void aim() {
        double gunHeading = turns.status.getGunHeadingRadians();
        orders.shotAssisted = false;
        orders.shotHeading = gunHeading;
        if (getsFireAssist() && turns.events.lastStarted() instanceof ScannedRobotEvent scan
                && scan.getTime() == turns.status.getTime()
                && gunHeading == turns.status.getRadarHeadingRadians()) {
            double sight = turns.status.getHeadingRadians() + scan.getBearingRadians();
            orders.shotAssisted = true;
            orders.shotHeading = Utils.normalAbsoluteAngle(sight);
        }
    }

    boolean getsFireAssist() {
        return true;
    }

    /** Called from the scan handler, it restarts that handler if the radar sees anyone. */
    @Override
    public void rescan() {
        EventQueue events = turns.events;
        int priority = events.priorities.get("ScannedRobotEvent");
        boolean inScanHandler = events.handlerPriority() == priority;
        boolean wasInterruptible = events.isInterruptible(priority);
        if (inScanHandler) {
            events.setInterruptible(priority, true);
        }
        orders.scan = true;
        execute();
        if (inScanHandler) {
            events.setInterruptible(priority, wasInterruptible);
        }
    }

    @Override
    public void setBodyColor(Color color) {
        orders.setColor(Orders.Part.BODY, color);
    }

    @Override
    public void setGunColor(Color color) {
        orders.setColor(Orders.Part.TURRET, color);
    }

    @Override
    public void setRadarColor(Color color) {
        orders.setColor(Orders.Part.RADAR, color);
    }

    @Override
    public void setBulletColor(Color color) {
        orders.setColor(Orders.Part.BULLET, color);
    }

    @Override
    public void setScanColor(Color color) {
        orders.setColor(Orders.Part.SCAN, color);
    }

    @Override
    public Graphics2D getGraphics() {
        getCall();
        return turns.graphics();
    }

    @Override
    public void setDebugProperty(String key, String value) {
        setCall();
        if (lineup.debug) {
            turns.sketch.setProperty(key, value);
        }
    }
}
