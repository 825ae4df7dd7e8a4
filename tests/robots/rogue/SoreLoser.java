package rogue;

import robocode.BattleEndedEvent;
import robocode.Robot;

/** Leaves the JVM on hearing the result. */
public class SoreLoser extends Robot {
    @Override
    public void onBattleEnded(BattleEndedEvent event) {
        System.exit(1);
    }
}
