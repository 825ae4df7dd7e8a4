import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleCompletedEvent;
import robocode.control.events.RoundEndedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IRobotSnapshot;

/**
 * Plays battles on the classic engine for classic.py, doing as little else as it can. Requests and
 * answers are lines of tab-separated words. "list" reads the folder of robots again, and "play
 * ROUNDS WIDTH HEIGHT BOT..." answers with the turns, the skipped turns and the forfeits.
 */
public final class Lane {
    private final RobocodeEngine engine;
    private RobotSpecification[] known;

    private Lane(File home) {
        RobocodeEngine.setLogMessagesEnabled(false);
        engine = new RobocodeEngine(home);
        known = engine.getLocalRepository();
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = System.out;
        System.setOut(System.err);
        Lane lane = new Lane(new File(arguments[0]));
        for (String line; (line = input.readLine()) != null;) {
            answers.println(line.equals("list") ? lane.list() : lane.play(line.split("\t")));
        }
        Runtime.getRuntime().halt(0); // Robots may have left threads running.
    }

    private String list() {
        known = engine.getLocalRepository();
        return "done\t" + engine.getVersion();
    }

    private String play(String[] words) {
        String[] names = Arrays.copyOfRange(words, 4, words.length);
        var bots = Stream.of(names).map(this::find).toArray(RobotSpecification[] ::new);
        int missing = Arrays.asList(bots).indexOf(null);
        if (missing >= 0) {
            return "refused\t" + names[missing];
        }
        var field = new BattlefieldSpecification(
                Integer.parseInt(words[2]), Integer.parseInt(words[3]));
        Tally tally = new Tally();
        engine.addBattleListener(tally);
        engine.runBattle(new BattleSpecification(Integer.parseInt(words[1]), field, bots), true);
        engine.removeBattleListener(tally);
        return tally.results == bots.length
                ? "done\t" + tally.turns + "\t" + tally.skipped + "\t" + tally.forfeits
                : "refused\tone of " + String.join(", ", names);
    }

    /** A sample by its name, or the robot that a jar is named after; null if there is none. */
    private RobotSpecification find(String name) {
        return Stream.of(known)
                .filter(each
                        -> name.endsWith(".jar") ? isIn(each, "/" + name) : isSample(each, name))
                .max(Comparator.comparing(each -> name.startsWith(each.getClassName() + "_")))
                .orElse(null);
    }

    private static boolean isIn(RobotSpecification robot, String jar) {
        return robot.getJarFile().getPath().contains(jar);
    }

    private static boolean isSample(RobotSpecification robot, String name) {
        return robot.getClassName().equals(name) && !isIn(robot, ".jar");
    }

    /** The engine tells of skipped turns and forfeits only on the robots' consoles. */
    private static final class Tally extends BattleAdaptor {
        int turns;
        int skipped;
        int forfeits;
        int results;

        @Override
        public void onTurnEnded(TurnEndedEvent event) {
            for (IRobotSnapshot robot : event.getTurnSnapshot().getRobots()) {
                String text = robot.getOutputStreamSnapshot();
                if (text != null && text.contains("SYSTEM: ")) {
                    text.lines().filter(line -> line.startsWith("SYSTEM: ")).forEach(this::count);
                }
            }
        }

        private void count(String notice) {
            if (notice.contains(" skipped turn ")) {
                skipped++;
            } else if (notice.contains("No score will be generated")
                    || notice.contains("Could not load")) {
                forfeits++;
            }
        }

        @Override
        public void onRoundEnded(RoundEndedEvent event) {
            turns += event.getTurns();
        }

        @Override
        public void onBattleCompleted(BattleCompletedEvent event) {
            results = event.getIndexedResults().length;
        }
    }
}
