package probe;

import robocode.AdvancedRobot;
import robocode.util.Utils;

/** Moves and fires by both of the generators that a seed governs. */
public class Gambler extends AdvancedRobot {
    @Override
    public void run() {
        out.println(Math.random() + " " + Utils.getRandom().nextDouble());
        while (true) {
            setTurnRight(Utils.getRandom().nextDouble() * 180 - 90);
            setFire(Math.random() * 3);
            ahead(Math.random() * 200 - 80);
        }
    }
}
