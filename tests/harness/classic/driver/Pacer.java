import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleStartedEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IRobotSnapshot;

/**
 * Takes the clock out of a battle, so that a busy machine cannot change it. It has the engine
 * wait for every living robot, and itself waits for the dead, which the engine never does.
 */
final class Pacer extends BattleAdaptor {
    private final List<Thread> robotThreads = new ArrayList<>();

    /**
     * A large CPU constant or debug mode would do the same, but they also lengthen the wait at a
     * round's start. The engine often misses the signal that ends that wait, and sits it out.
     */
    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        try {
            Object manager = ContainerBase.getComponent(IBattleManagerBase.class);
            Object battle = field(manager, "battle").get(manager);
            field(battle, "millisWait").setLong(battle, Integer.MAX_VALUE);
        } catch (ReflectiveOperationException e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1); // The engine would swallow an exception.
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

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
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        awaitRobots();
    }

    private void awaitRobots() {
        for (Thread thread : robotThreads) {
            while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(20_000);
            }
        }
    }
}
