package tankard.peer;

import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.sf.robocode.peer.IRobotStatics;
import net.sf.robocode.security.HiddenAccess;
import robocode.Condition;
import robocode.CustomEvent;
import robocode.Event;
import robocode.exception.EventInterruptedException;
import robocode.robotinterfaces.IAdvancedRobot;
import robocode.robotinterfaces.IBasicRobot;
import robocode.robotinterfaces.IPaintRobot;
import robocode.robotinterfaces.ITeamRobot;

/**
 * Events waiting for their handlers. A handler that takes a turn runs this loop again from inside
 * itself, where only events that outrank it, or may interrupt it, get through.
 */
final class EventQueue {
    /** Tells the API which listeners a robot has. Nobody types here. */
    private record Listeners(boolean isAdvancedRobot, boolean isTeamRobot, boolean isPaintRobot,
            boolean isInteractiveRobot) implements IRobotStatics {}

    private static final int MAX_WAITING = 256;
    private static final int LIFETIME_TURNS = 2;
    private static final int NO_HANDLER = Integer.MIN_VALUE;

    final Priorities priorities;

    private final Console console;
    private final Listeners listeners;
    private final Graphics2D graphics;
    private final List<Event> waiting = new ArrayList<>();
    private final boolean[] interruptible = new boolean[100];

    /** Replaced, never changed, since a condition's test may add or remove conditions. */
    private Condition[] conditions = {};

    private IBasicRobot robot;
    private long now;
    private int handlerPriority = NO_HANDLER;
    private Event lastStarted;
    private boolean testingConditions;

    /** Without graphics, onPaint() is never called. */
    EventQueue(Console console, Class<?> robotClass, Graphics2D graphics) {
        this.graphics = graphics;
        this.console = console;
        this.priorities = new Priorities(console);
        this.listeners = new Listeners(IAdvancedRobot.class.isAssignableFrom(robotClass),
                ITeamRobot.class.isAssignableFrom(robotClass),
                graphics != null && IPaintRobot.class.isAssignableFrom(robotClass), false);
    }

    void reset() {
        waiting.clear();
        removeConditions();
        handlerPriority = NO_HANDLER;
    }

    void attach(IBasicRobot instance) {
        robot = instance;
    }

    /** Null is passed over. */
    void add(Event event, long time) {
        now = time;
        if (event != null) {
            if (!HiddenAccess.isCriticalEvent(event)) {
                HiddenAccess.setEventPriority(event, priorities.of(event));
            }
            enqueue(event);
        }
    }

    private void enqueue(Event event) {
        if (waiting.size() > MAX_WAITING) {
            console.notice("More than " + MAX_WAITING + " events are waiting; one is dropped");
        } else {
            HiddenAccess.setEventTime(event, now);
            waiting.add(event);
        }
    }

    void addCondition(Condition condition) {
        conditions = Arrays.copyOf(conditions, conditions.length + 1);
        conditions[conditions.length - 1] = condition;
    }

    void removeCondition(Condition condition) {
        List<Condition> kept = new ArrayList<>(Arrays.asList(conditions));
        kept.remove(condition);
        conditions = kept.toArray(new Condition[0]);
    }

    void removeConditions() {
        conditions = new Condition[0];
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Drops all but the critical events. */
    void clear() {
        dropUpTo(Long.MAX_VALUE);
    }

    <T> List<T> copyWaiting(Class<T> kind) {
        List<T> copies = new ArrayList<>();
        for (Event event : waiting) {
            if (kind.isInstance(event)) {
                copies.add(kind.cast(event));
            }
        }
        return copies;
    }

    boolean isTestingConditions() {
        return testingConditions;
    }

    /** The event whose handler began last, even if it has returned; null if it was cut short. */
    Event lastStarted() {
        return lastStarted;
    }

    int handlerPriority() {
        return handlerPriority;
    }

    boolean isInterruptible(int priority) {
        return priority >= 0 && priority < interruptible.length && interruptible[priority];
    }

    void setInterruptible(int priority, boolean value) {
        if (priority >= 0 && priority < interruptible.length) {
            interruptible[priority] = value;
        }
    }

    void process() {
        dropUpTo(now - LIFETIME_TURNS);
        for (Condition condition : conditions) {
            if (test(condition)) {
                enqueue(new CustomEvent(condition));
            }
        }
        waiting.sort(null);
        while (!waiting.isEmpty() && waiting.get(0).getPriority() > handlerPriority) {
            handle(waiting.remove(0));
        }
        boolean equalWaits = !waiting.isEmpty() && waiting.get(0).getPriority() == handlerPriority;
        if (equalWaits && isInterruptible(handlerPriority)) {
            setInterruptible(handlerPriority, false);
            throw new EventInterruptedException(handlerPriority);
        }
    }

    private void dropUpTo(long time) {
        for (int i = waiting.size() - 1; i >= 0; i--) {
            if (isStale(waiting.get(i), time)) {
                waiting.remove(i);
            }
        }
    }

    private static boolean isStale(Event event, long time) {
        return event.getTime() <= time && !HiddenAccess.isCriticalEvent(event);
    }

    private boolean test(Condition condition) {
        testingConditions = true;
        try {
            return condition.test();
        } finally {
            testingConditions = false;
        }
    }

    private void handle(Event event) {
        int outerPriority = handlerPriority;
        handlerPriority = event.getPriority();
        lastStarted = event;
        try {
            dispatch(event);
            setInterruptible(handlerPriority, false);
        } catch (EventInterruptedException e) {
            lastStarted = null; // The event that interrupted it is next in line.
        } finally {
            handlerPriority = outerPriority;
        }
    }

    /** An Exception in a handler costs nothing. An Error passes, since that is how rounds end. */
    private void dispatch(Event event) {
        try {
            if (!isStale(event, now - LIFETIME_TURNS)) {
                HiddenAccess.dispatch(event, robot, listeners, graphics);
            }
        } catch (Exception e) {
            console.notice(e.getClass().getName() + " occurred on " + event.getClass().getName());
            e.printStackTrace(console.stream());
        }
    }
}
