package script;

import java.util.function.BooleanSupplier;
import robocode.*;

/** Lives in its handlers: priorities, interruptions, custom events and the queue itself. */
public class Juggler extends Witness {
    private static final String[] EVENT_NAMES = {"ScannedRobotEvent", "robocode.HitWallEvent",
            "HitRobotEvent", "HitByBulletEvent", "BulletHitEvent", "BulletMissedEvent",
            "BulletHitBulletEvent", "RobotDeathEvent", "CustomEvent", "NoSuchEvent"};

    private static Condition when(String name, int priority, BooleanSupplier test) {
        return new Condition(name, priority) {
            @Override
            public boolean test() {
                return test.getAsBoolean();
            }
        };
    }

    @Override
    public void run() {
        for (String name : new String[] {"WinEvent", "DeathEvent", "RoundEndedEvent", "StatusEvent",
                     "MessageEvent", "PaintEvent", "KeyTypedEvent", "SkippedTurnEvent", null}) {
            note(name, getEventPriority(name));
        }
        addCustomEvent(when("often", 10, () -> getTime() % 7 == 0));
        addCustomEvent(when("rarely", 90, () -> getTime() % 43 == 0));
        addCustomEvent(new TurnCompleteCondition(this, 30));
        while (true) {
            String name = EVENT_NAMES[dice().below(EVENT_NAMES.length)];
            setEventPriority(name, dice().below(13) * 10 - 10);
            note(name, getEventPriority(name));
            setTurnRadarRight(2000);
            setTurnRight(dice().within(90));
            setAhead(dice().within(400));
            long until = getTime() + dice().below(30);
            waitFor(when("later", 0, () -> getTime() >= until));
        }
    }

    @Override
    void react(Event event) {
        if (event instanceof StatusEvent) {
            if (dice().oneIn(10)) {
                noteQueue();
            }
            return;
        }
        if (event instanceof ScannedRobotEvent) {
            shootAt((ScannedRobotEvent) event, 2);
        }
        if (event instanceof CustomEvent && dice().oneIn(20)) {
            removeCustomEvent(((CustomEvent) event).getCondition());
        }
        setInterruptible(dice().oneIn(2));
        while (!(event instanceof BattleEndedEvent) && dice().oneIn(3)) {
            dawdle();
            note("still in", event.getClass().getSimpleName(), getAllEvents());
        }
    }

    private void dawdle() {
        if (dice().oneIn(8)) {
            clearAllEvents();
        }
        if (dice().oneIn(4)) {
            scan();
        } else {
            execute();
        }
    }

    private void noteQueue() {
        note(getStatusEvents(), getScannedRobotEvents(), getHitWallEvents(), getHitRobotEvents(),
                getHitByBulletEvents(), getBulletHitEvents(), getBulletHitBulletEvents(),
                getBulletMissedEvents(), getRobotDeathEvents(), getMessageEvents());
    }
}
