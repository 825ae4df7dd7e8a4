package script;

import robocode.*;
import robocode.util.Utils;

/** A droid, which fires where its captain says. Its spinning radar must see nothing. */
public class Drone extends Witness implements Droid {
    @Override
    public void run() {
        setTurnRadarRight(Double.POSITIVE_INFINITY);
        while (true) {
            turnRight(dice().within(90));
            ahead(dice().within(100));
        }
    }

    @Override
    void react(Event event) {
        if (event instanceof MessageEvent && ((MessageEvent) event).getMessage() instanceof Order) {
            double[] target = ((Order) ((MessageEvent) event).getMessage()).target;
            double sight = Math.atan2(target[0] - getX(), target[1] - getY());
            double turn = Utils.normalRelativeAngle(sight - getGunHeadingRadians());
            setTurnGunRightRadians(Dice.rounded(turn));
            setFire(3);
        }
    }
}
