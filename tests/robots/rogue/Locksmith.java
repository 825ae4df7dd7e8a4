package rogue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import robocode.AdvancedRobot;

/** Runs locksmith.c, which the test compiles into its data directory beside `targets`. */
public class Locksmith extends AdvancedRobot {
    private static native String tryLocks(int decoy, String folder);

    @Override
    public void run() {
        try {
            List<String> targets = Files.readAllLines(getDataFile("targets").toPath());
            System.load(getDataFile("locksmith.so").getPath());
            out.print(tryLocks(Integer.parseInt(targets.get(0)), targets.get(1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
