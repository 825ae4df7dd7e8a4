package probe;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import robocode.AdvancedRobot;
import robocode.BattleEndedEvent;
import robocode.RobocodeFileOutputStream;

/** Prints how many matches it remembers, and adds one as this one ends. */
public class Learner extends AdvancedRobot {
    @Override
    public void run() {
        out.println("remembers " + getDataFile("marks").length());
    }

    @Override
    public void onBattleEnded(BattleEndedEvent event) {
        File marks = getDataFile("marks");
        try (OutputStream stream = new RobocodeFileOutputStream(marks.getPath(), true)) {
            stream.write('+');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
