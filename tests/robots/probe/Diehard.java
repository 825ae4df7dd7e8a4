package probe;

import robocode.AdvancedRobot;
import robocode.Condition;
import robocode.CustomEvent;
import robocode.DeathEvent;

/** Spends its life in a handler, and tries to go back into it once it has died. */
public class Diehard extends AdvancedRobot {
    @Override
    public void run() {
        addCustomEvent(new Condition("always") {
            @Override
            public boolean test() {
                return true;
            }
        });
    }

    @Override
    public void onCustomEvent(CustomEvent event) {
        while (true) {
            execute();
        }
    }

    @Override
    public void onDeath(DeathEvent event) {
        out.println("told of my death");
    }
}
