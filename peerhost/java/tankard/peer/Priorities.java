package tankard.peer;

import java.util.HashMap;
import java.util.Map;
import robocode.Event;

/** The priority of each kind of event. A robot's changes last for the match. */
final class Priorities {
    private static final int HIGHEST_SETTABLE = 99;

    private static final class Kind {
        final boolean critical;
        int priority;

        Kind(int priority) {
            this.priority = priority;
            this.critical = priority < 0 || priority > HIGHEST_SETTABLE;
        }
    }

    /** By simple and by full class name. */
    private final Map<String, Kind> kinds = new HashMap<>();

    private final Console console;

    Priorities(Console console) {
        this.console = console;
        define(110, "RoundEnded");
        define(100, "BattleEnded", "Win", "SkippedTurn");
        define(99, "Status");
        define(98, "KeyPressed", "KeyReleased", "KeyTyped", "MouseClicked", "MouseDragged",
                "MouseEntered", "MouseExited", "MouseMoved", "MousePressed", "MouseReleased",
                "MouseWheelMoved");
        define(80, "Custom");
        define(75, "Message");
        define(70, "RobotDeath");
        define(60, "BulletMissed");
        define(55, "BulletHitBullet");
        define(50, "BulletHit");
        define(40, "HitRobot");
        define(30, "HitWall");
        define(20, "HitByBullet");
        define(10, "ScannedRobot");
        define(5, "Paint");
        define(-1, "Death");
    }

    private void define(int priority, String... names) {
        for (String name : names) {
            Kind kind = new Kind(priority);
            kinds.put(name + "Event", kind);
            kinds.put("robocode." + name + "Event", kind);
        }
    }

    int of(Event event) {
        return get(event.getClass().getName());
    }

    /** -1 for a name that is no event's. */
    int get(String eventClass) {
        Kind kind = kinds.get(eventClass);
        return kind == null ? -1 : kind.priority;
    }

    void set(String eventClass, int priority) {
        Kind kind = kinds.get(eventClass);
        if (kind == null) {
            console.notice("Unknown event class: " + eventClass);
        } else if (kind.critical) {
            console.notice("The priority of " + eventClass + " is fixed");
        } else {
            kind.priority = Math.max(0, Math.min(priority, HIGHEST_SETTABLE));
            if (kind.priority != priority) {
                console.notice(
                        "Priorities go from 0 to 99; " + eventClass + " has " + kind.priority);
            }
        }
    }
}
