package tankard.peer;

import java.awt.Graphics2D;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import net.sf.robocode.security.HiddenAccess;
import robocode.Bullet;
import robocode.Condition;
import robocode.PaintEvent;
import robocode.RobotStatus;
import robocode.StatusEvent;
import robocode.exception.AbortedException;
import robocode.exception.DeathException;
import robocode.exception.DisabledException;
import robocode.exception.RobotException;
import robocode.exception.WinException;

/** The rhythm of a round: sends the robot's orders, takes in the next turn, runs its events. */
final class Turns {
    /** As robot_fate in server/engine/robot.h. */
    private enum Fate { PLAYING, DEAD, HALTED_WINNER, HALTED }

    private static final Fate[] FATES = Fate.values();

    /** How often a robot may swallow the end of its round before its thread is left behind. */
    private static final int MAX_IGNORED_ENDINGS = 100;

    final Lineup lineup;
    final Console console;
    final EventQueue events;
    final Orders orders = new Orders();
    final CallLimits calls = new CallLimits();

    /** Null outside a debug match. */
    final Sketch sketch;

    RobotStatus status;

    /** The condition of a waitFor() in progress. */
    Condition awaited;

    private final Channel channel;
    private final EventReader reader;
    private final Semaphore roundOver;
    private final Map<Integer, Bullet> flyingBullets = new HashMap<>();
    private Graphics2D graphics;
    private Thread robotThread;
    private int round;
    private Fate fate;
    private int ignoredEndings;
    private volatile boolean isStopped;

    Turns(Channel channel, Console console, Lineup lineup, Class<?> robotClass,
            Semaphore roundOver) {
        this.channel = channel;
        this.console = console;
        this.lineup = lineup;
        this.roundOver = roundOver;
        this.sketch = lineup.debug ? new Sketch() : null;
        this.events = new EventQueue(console, robotClass, lineup.debug ? graphics() : null);
        this.reader = new EventReader(channel, console, lineup, robotClass.getClassLoader());
    }

    Graphics2D graphics() {
        if (graphics == null) {
            graphics = lineup.debug ? SketchGraphics.onto(sketch) : BlankGraphics.blank();
        }
        return graphics;
    }

    void writeOrders() {
        orders.writeTo(channel);
        if (lineup.debug) {
            sketch.writeTo(channel);
        }
    }

    void beginRound(Thread thread) {
        robotThread = thread;
        round = channel.readInt();
        awaited = null;
        ignoredEndings = 0;
        isStopped = false;
        flyingBullets.clear();
        orders.beginRound();
        events.reset();
        readTurn();
    }

    /** Allows no more turns in this round. Any thread may call. */
    void stop() {
        isStopped = true;
    }

    /** Keeps this very object up to date while the bullet flies. */
    void track(int bulletId, Bullet bullet) {
        flyingBullets.put(bulletId, bullet);
    }

    void execute() {
        if (Thread.currentThread() != robotThread) {
            throw new RobotException("Only the robot's main thread can take a turn");
        }
        if (events.isTestingConditions()) {
            throw new RobotException("Condition.test() cannot take a turn; use onCustomEvent");
        }
        calls.reset();
        if (awaited != null && awaited.test()) {
            awaited = null;
            orders.scan = true;
        }
        if (fate != Fate.PLAYING || isStopped) {
            throw ending();
        }
        channel.beginReply(Channel.Reply.ORDERS);
        writeOrders();
        channel.exchange();
        readTurn();
        events.process();
    }

    private Error ending() {
        if (++ignoredEndings > MAX_IGNORED_ENDINGS) {
            abandonThread();
        }
        if (fate == Fate.DEAD) {
            return new DeathException();
        }
        return fate == Fate.HALTED_WINNER ? new WinException() : new AbortedException();
    }

    /** A thread that will not unwind sleeps for good. */
    private void abandonThread() {
        console.notice("This robot keeps catching the Error that ends its round");
        roundOver.release();
        while (true) {
            LockSupport.park();
            Thread.interrupted();
        }
    }

    /** Runs the critical events that the unwinding of the robot's stack left behind. */
    void finishRound() {
        events.clear();
        do {
            try {
                events.process();
            } catch (DeathException | WinException | AbortedException | DisabledException e) {
                // A handler tried to take one more turn. The events behind it are still due.
            }
            events.removeConditions();
        } while (!events.isEmpty());
    }

    void endMatch() {
        events.reset();
        calls.reset();
        readStatus();
        events.add(reader.readBattleEnded(), status.getTime());
        try {
            events.process();
        } catch (Throwable e) {
            e.printStackTrace(console.stream());
        }
    }

    private void readTurn() {
        calls.reset();
        console.beginTurn();
        readStatus();
        long time = status.getTime();
        events.add(new StatusEvent(status), time);
        if (lineup.debug) {
            events.add(new PaintEvent(), time);
        }
        for (int left = channel.readInt(); left > 0; left--) {
            events.add(reader.readEvent(round), time);
        }
        if (channel.readBoolean()) {
            events.add(reader.readBattleEnded(), time);
        }
        for (int left = channel.readInt(); left > 0; left--) {
            readBulletNews();
        }
        for (int left = channel.readInt(); left > 0; left--) {
            events.add(reader.readMessage(), time);
        }
    }

    private void readStatus() {
        int time = channel.readInt();
        fate = FATES[channel.readInt()];
        int others = channel.readInt();
        int sentries = channel.readInt();
        double energy = channel.readDouble();
        double x = channel.readDouble();
        double y = channel.readDouble();
        double heading = channel.readDouble();
        double gunHeading = channel.readDouble();
        double radarHeading = channel.readDouble();
        double velocity = channel.readDouble();
        double gunHeat = channel.readDouble();
        orders.distance = channel.readDouble();
        orders.bodyTurn = channel.readDouble();
        orders.gunTurn = channel.readDouble();
        orders.radarTurn = channel.readDouble();
        status = HiddenAccess.createStatus(energy, x, y, heading, gunHeading, radarHeading,
                velocity, orders.bodyTurn, orders.radarTurn, orders.gunTurn, orders.distance,
                gunHeat, others, sentries, round, lineup.rounds, time);
    }

    private void readBulletNews() {
        int id = channel.readInt();
        String victim = lineup.nameOf(channel.readInt());
        boolean active = channel.readBoolean();
        double x = channel.readDouble();
        double y = channel.readDouble();
        Bullet bullet = active ? flyingBullets.get(id) : flyingBullets.remove(id);
        if (bullet != null) {
            HiddenAccess.update(bullet, x, y, victim, active);
        }
    }
}
