package tankard.peer;

import robocode.exception.DisabledException;

/** Classic's way of catching a loop that never calls execute(). It strikes once in a match. */
final class CallLimits {
    private static final int LIMIT = 10_000;

    private int getterCalls;
    private int setterCalls;
    private boolean struck;

    void reset() {
        getterCalls = 0;
        setterCalls = 0;
    }

    void countGetter() {
        if (++getterCalls >= LIMIT) {
            strike("getXX");
        }
    }

    void countSetter() {
        if (++setterCalls >= LIMIT) {
            strike("setXX");
        }
    }

    private void strike(String methods) {
        if (!struck) {
            struck = true;
            throw new DisabledException(LIMIT + " calls to " + methods + " without execute()");
        }
    }
}
