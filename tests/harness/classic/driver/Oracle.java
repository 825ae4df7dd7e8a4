import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;

/**
 * Plays battles on the genuine engine, for oracle.py. Each line of input is a battle, as
 * tab-separated KEY=VALUE pairs. Once its record is on disk, the answer is the line "done".
 */
public final class Oracle {
    private final RobocodeEngine engine;

    private Oracle(File home) {
        RobocodeEngine.setLogMessagesEnabled(false);
        engine = new RobocodeEngine(home);
    }

    public static void main(String[] arguments) throws IOException {
        // Taken first, since the engine replaces the standard streams.
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = System.out;
        System.setOut(System.err);
        Oracle oracle = new Oracle(new File(arguments[0]));
        for (String line; (line = requests.readLine()) != null;) {
            oracle.play(parse(line));
            answers.println("done");
        }
        Runtime.getRuntime().halt(0); // Robots may have left threads running.
    }

    private static Properties parse(String line) {
        Properties battle = new Properties();
        for (String pair : line.split("\t")) {
            String[] parts = pair.split("=", 2);
            battle.setProperty(parts[0], parts[1]);
        }
        return battle;
    }

    private void play(Properties battle) throws IOException {
        try (var record = new PrintWriter(battle.getProperty("record"), StandardCharsets.UTF_8)) {
            Recorder recorder = new Recorder(record, flag(battle, "frames"));
            Pacer pacer = new Pacer();
            engine.addBattleListener(recorder);
            if (flag(battle, "untimed")) {
                engine.addBattleListener(pacer);
            }
            try {
                System.setProperty("RANDOMSEED", battle.getProperty("seed"));
                engine.runBattle(specify(battle), battle.getProperty("starts"), true);
            } catch (IllegalArgumentException refusal) {
                recorder.error(refusal.getMessage());
            }
            engine.removeBattleListener(recorder);
            engine.removeBattleListener(pacer);
        }
    }

    private BattleSpecification specify(Properties battle) {
        RobotSpecification[] known = engine.getLocalRepository();
        List<RobotSpecification> bots = new ArrayList<>();
        while (battle.containsKey("bot" + bots.size())) {
            bots.add(find(known, battle.getProperty("bot" + bots.size())));
        }
        var field = new BattlefieldSpecification(number(battle, "width"), number(battle, "height"));
        // The shorter constructors ignore the sentry border.
        return new BattleSpecification(field, number(battle, "rounds"),
                number(battle, "inactivity"), Double.parseDouble(battle.getProperty("gun_cooling")),
                number(battle, "sentry_border"), flag(battle, "hide_names"),
                bots.toArray(new RobotSpecification[0]), null);
    }

    /** A sample by its name, or from "guestN-NAME_VERSION.jar" the robot or team of that name. */
    private static RobotSpecification find(RobotSpecification[] known, String bot) {
        return Stream.of(known)
                .filter(each -> bot.startsWith("guest") ? isIn(each, bot) : isSample(each, bot))
                .max(Comparator.comparing(each -> bot.contains("-" + each.getClassName() + "_")))
                .orElseThrow(() -> new IllegalArgumentException("no valid robot in " + bot));
    }

    private static boolean isIn(RobotSpecification robot, String jar) {
        return robot.getJarFile().getPath().contains("/" + jar.substring(0, jar.indexOf('-') + 1));
    }

    private static boolean isSample(RobotSpecification robot, String name) {
        return robot.getClassName().equals(name)
                && !robot.getJarFile().getPath().contains("/guest");
    }

    private static int number(Properties battle, String key) {
        return Integer.parseInt(battle.getProperty(key));
    }

    private static boolean flag(Properties battle, String key) {
        return Boolean.parseBoolean(battle.getProperty(key));
    }
}
