package probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import robocode.AdvancedRobot;
import robocode.SkippedTurnEvent;

/** Thinks as its data file `plan` says: each line is a turn, and milliseconds of CPU time. */
public class Spender extends AdvancedRobot {
    @Override
    public void run() {
        Thinker.think(1); // loads the classes while time is plentiful
        try {
            for (String line : Files.readAllLines(getDataFile("plan").toPath())) {
                String[] words = line.split(" ");
                while (getTime() < Integer.parseInt(words[0])) {
                    execute();
                }
                Thinker.think(Integer.parseInt(words[1]));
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
