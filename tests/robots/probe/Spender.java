package probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import robocode.AdvancedRobot;
import robocode.SkippedTurnEvent;

/** Thinks as its data file `plan` says: each line is a turn, and milliseconds of CPU time. */
public class Spender extends AdvancedRobot {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    void think(long millis) {
        long end = threads.getCurrentThreadCpuTime() + millis * 1_000_000;
        while (threads.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
    }

    @Override
    public void run() {
        think(1); // loads the classes while time is plentiful
        try {
            for (String line : Files.readAllLines(getDataFile("plan").toPath())) {
                String[] words = line.split(" ");
                while (getTime() < Integer.parseInt(words[0])) {
                    execute();
                }
                think(Integer.parseInt(words[1]));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void onSkippedTurn(SkippedTurnEvent event) {
        out.println(event.getSkippedTurn());
    }
}
