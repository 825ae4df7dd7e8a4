package tankard.peer;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import robocode.exception.AbortedException;
import robocode.exception.DeathException;
import robocode.exception.WinException;
import robocode.robotinterfaces.IAdvancedRobot;
import robocode.robotinterfaces.IBasicRobot;
import robocode.robotinterfaces.IJuniorRobot;
import robocode.robotinterfaces.ITeamRobot;
import robocode.util.Utils;

/**
 * One robot through one match. Its class, and so its statics, last throughout; each round has a new
 * instance on a new thread, which has the channel to itself until the round is over for it.
 */
final class Contestant implements Runnable {
    private static final int STOP_CHECK_MILLIS = 50;

    final DataFolder dataFolder;

    private final Channel channel;
    private final Console console;
    private final Class<? extends IBasicRobot> robotClass;
    private final Turns turns;
    private final BasicPeer peer;
    private final ThreadGroup threads = new ThreadGroup("robot");
    private final Semaphore roundOver = new Semaphore(0);

    /** How the round ended, and for a bad end the reason. The semaphore publishes both. */
    private Channel.Reply ending;

    private byte[] reason;

    /** Reads a LOAD request. No robot code runs yet. */
    Contestant(Channel channel, Console console) throws IOException, ClassNotFoundException {
        this.channel = channel;
        this.console = console;
        Lineup lineup = new Lineup(channel);
        seedGenerators((long) channel.readDouble());
        Map<String, byte[]> files = channel.readFiles();
        Map<String, byte[]> savedData = channel.readFiles();

        String className = lineup.own().className();
        RobotLoader loader = new RobotLoader(files);
        robotClass = loader.loadClass(className).asSubclass(IBasicRobot.class);
        loader.preload();
        dataFolder = new DataFolder(className, files, savedData, is(IAdvancedRobot.class));
        HiddenApi.routeFilesTo(dataFolder);
        turns = new Turns(channel, console, lineup, robotClass, roundOver);
        peer = createPeer();
    }

    private static void seedGenerators(long seed) {
        Random seeds = new Random(seed);
        Native.mathRandom().setSeed(seeds.nextLong());
        Utils.getRandom().setSeed(seeds.nextLong());
    }

    private boolean is(Class<?> kind) {
        return kind.isAssignableFrom(robotClass);
    }

    private BasicPeer createPeer() {
        if (is(ITeamRobot.class)) {
            return new TeamPeer(turns, dataFolder);
        }
        if (is(IAdvancedRobot.class)) {
            return new AdvancedPeer(turns, dataFolder);
        }
        return is(IJuniorRobot.class) ? new JuniorPeer(turns) : new StandardPeer(turns);
    }

    /** Reads a START_ROUND request, and returns once the round's last reply is written. */
    void playRound() {
        Thread thread = new Thread(threads, this, turns.lineup.own().name());
        thread.setContextClassLoader(robotClass.getClassLoader());
        ending = Channel.Reply.ROUND_OVER;
        turns.beginRound(thread);
        peer.beginRound();
        thread.start();
        while (!awaitRoundOver()) {
            if (Native.mustStop()) {
                stopHungThread(thread);
                break;
            }
        }
        threads.interrupt();

        channel.beginReply(ending);
        if (ending != Channel.Reply.ROUND_OVER) {
            channel.write(reason);
        }
        if (ending != Channel.Reply.BROKEN) {
            turns.writeOrders();
        }
    }

    private boolean awaitRoundOver() {
        try {
            return roundOver.tryAcquire(STOP_CHECK_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException byTheRobot) {
            return false;
        }
    }

    /** Does not return if the thread will not end. The server then replaces this host. */
    private void stopHungThread(Thread thread) {
        turns.stop();
        Throwable place = new Error("The robot hangs here");
        place.setStackTrace(thread.getStackTrace());
        console.report("it hangs", place);
        Thread[] all = new Thread[threads.activeCount()];
        for (int i = threads.enumerate(all) - 1; i >= 0; i--) {
            Native.throwInThread(all[i], new AbortedException());
        }
        for (awaitRoundOver(); thread.isAlive(); awaitRoundOver()) {
            Native.throwInThread(thread, new AbortedException());
        }
        roundOver.drainPermits();
    }

    /** Reads an END_MATCH request, for a robot that was out before the last round was decided. */
    void endMatch() {
        turns.endMatch();
        channel.beginReply(Channel.Reply.READY);
    }

    @Override
    public void run() {
        try {
            IBasicRobot robot = createRobot();
            if (robot != null) {
                play(robot);
                turns.finishRound();
            }
        } finally {
            roundOver.release();
        }
    }

    private IBasicRobot createRobot() {
        try {
            IBasicRobot robot = robotClass.getConstructor().newInstance();
            robot.setOut(console.stream());
            robot.setPeer(peer);
            return robot;
        } catch (InvocationTargetException e) {
            fail(Channel.Reply.BROKEN, "its constructor failed", e.getCause());
        } catch (NoSuchMethodException | IllegalAccessException e) {
            fail(Channel.Reply.BROKEN, "it needs a public constructor without arguments", e);
        } catch (Throwable e) {
            fail(Channel.Reply.BROKEN, "it could not be created", e);
        }
        return null;
    }

    private void play(IBasicRobot robot) {
        try {
            turns.events.attach(robot);
            turns.events.process();
            Runnable body = robot.getRobotRunnable();
            if (body != null) {
                body.run();
            }
            while (true) {
                turns.execute(); // Handlers go on firing after run() has returned.
            }
        } catch (DeathException e) {
            console.notice(turns.lineup.own().name() + " has died");
        } catch (WinException | AbortedException e) {
            // The round is over.
        } catch (Throwable e) {
            fail(Channel.Reply.ROUND_FAILED, "it did not catch", e);
        }
    }

    private void fail(Channel.Reply how, String what, Throwable problem) {
        ending = how;
        reason = new byte[0]; // in case the robot's own exception cannot even be printed
        reason = console.report(what, problem);
    }
}
