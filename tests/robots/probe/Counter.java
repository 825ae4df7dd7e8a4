package probe;

import robocode.BattleEndedEvent;
import robocode.Robot;

/** Counts its rounds in a static field, and its runs in a field of the instance. */
public class Counter extends Robot {
    private static int rounds;
    private int runs;

    @Override
    public void run() {
        out.printf("static %d, instance %d, round %d of %d, %d others, as %s%n", ++rounds, ++runs,
                getRoundNum(), getNumRounds(), getOthers(), getName());
    }

    @Override
    public void onBattleEnded(BattleEndedEvent event) {
        out.printf(
                "rank %d with %d%n", event.getResults().getRank(), event.getResults().getScore());
    }
}
