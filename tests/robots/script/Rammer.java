package script;

import robocode.*;

/** Drives into whoever it sees, forwards or backwards, and never fires. */
public class Rammer extends Witness {
    private boolean backwards;

    /** It returns at once; the handlers do the rest. */
    @Override
    public void run() {
        backwards = dice().oneIn(2);
        setTurnRadarRight(Double.POSITIVE_INFINITY);
    }

    @Override
    void react(Event event) {
        if (event instanceof ScannedRobotEvent) {
            double bearing = Dice.rounded(((ScannedRobotEvent) event).getBearing());
            setTurnRight(backwards ? bearing - Math.copySign(180, bearing) : bearing);
            setAhead(backwards ? -200 : 200);
        }
    }
}
