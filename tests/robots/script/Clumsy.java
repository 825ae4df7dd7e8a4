package script;

import robocode.*;
import robocode.exception.RobotException;

/** Makes another mistake in each round. Its handlers throw all the time, which costs nothing. */
public class Clumsy extends Witness {
    private final Runnable[] mistakes = {
            this::throwFromRun, this::throwErrorFromHandler, this::throwFromCondition,
            this::takeTurnInCondition, this::takeTurnOnAnotherThread, this::spinOnGetters,
            this::spinOnGetters, // The limit strikes once in a battle.
    };

    private boolean handlersAreFatal;

    @Override
    public void run() {
        setTurnRadarRight(Double.POSITIVE_INFINITY);
        setTurnRight(dice().within(900));
        ahead(dice().within(300));
        turnGunLeft(800);
        setAhead(50);
        setFire(1);
        mistakes[getRoundNum() % mistakes.length].run();
        while (true) {
            back(dice().within(100));
        }
    }

    private void throwFromRun() {
        throw new IllegalStateException("in run()");
    }

    private void throwErrorFromHandler() {
        handlersAreFatal = true;
    }

    private void throwFromCondition() {
        addCustomEvent(new Condition() {
            @Override
            public boolean test() {
                removeCustomEvent(this); // A second throw would hang the oracle's engine.
                throw new IllegalStateException("in a condition");
            }
        });
    }

    private void takeTurnInCondition() {
        addCustomEvent(new Condition() {
            @Override
            public boolean test() {
                tryToTakeTurn();
                return false;
            }
        });
    }

    private void takeTurnOnAnotherThread() {
        Thread helper = new Thread(this::tryToTakeTurn);
        helper.start();
        while (helper.isAlive()) {
            Thread.onSpinWait();
        }
    }

    private void tryToTakeTurn() {
        try {
            execute();
        } catch (RobotException refusal) {
            note("no turn from here");
        }
    }

    private void spinOnGetters() {
        int calls = 0;
        try {
            for (; calls < 20_000; calls++) {
                getX();
            }
        } finally {
            note("getter calls", calls);
        }
    }

    @Override
    void react(Event event) {
        if (event instanceof ScannedRobotEvent) {
            shootAt((ScannedRobotEvent) event, 1);
            if (handlersAreFatal) {
                throw new AssertionError("in a handler");
            }
            throw new ArithmeticException("in a handler");
        }
    }
}
