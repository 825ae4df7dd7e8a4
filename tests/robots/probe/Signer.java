package probe;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import robocode.AdvancedRobot;

/** Shows which jar it came from, in its console and in its paint. */
public class Signer extends AdvancedRobot {
    @Override
    public void run() {
        try {
            String version = Files.readString(getDataFile("me").toPath());
            out.println("I am " + version);
            setBodyColor(version.equals("red") ? Color.RED : Color.BLUE);
        } catch (IOException e) {
            e.printStackTrace(out);
        }
    }
}
