import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.RoundEndedEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IRobotSnapshot;

/**
 * Takes the clock out of a battle, so that a busy machine cannot change it. In debug mode the
 * engine waits for every living robot. It never waits for a dead one, so this listener does.
 */
final class Pacer extends BattleAdaptor {
    private final List<Thread> robotThreads = new ArrayList<>();

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        robotThreads.clear();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            for (IRobotSnapshot robot : event.getStartSnapshot().getRobots()) {
                if (thread.getName().equals(robot.getName())) {
                    robotThreads.add(thread);
                }
            }
        }
        awaitRobots();
        // Not sooner: the engine can miss a robot's start, and would then wait for ten minutes.
        System.setProperty("debug", "true");
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        awaitRobots();
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        System.setProperty("debug", "false");
    }

    private void awaitRobots() {
        for (Thread thread : robotThreads) {
            while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(20_000);
            }
        }
    }
}
