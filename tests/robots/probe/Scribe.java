package probe;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import robocode.AdvancedRobot;
import robocode.RobocodeFileOutputStream;

/** Adds a mark to its diary each round, then tries to write past the quota. */
public class Scribe extends AdvancedRobot {
    @Override
    public void run() {
        File diary = getDataFile("diary.txt");
        try {
            try (OutputStream stream = new RobocodeFileOutputStream(diary.getPath(), true)) {
                stream.write('+');
            }
            out.println(Files.readString(diary.toPath()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try (OutputStream stream = new RobocodeFileOutputStream(getDataFile("big"))) {
            stream.write(new byte[(int) getDataQuotaAvailable()]);
            out.println("quota left: " + getDataQuotaAvailable());
            stream.write(0);
        } catch (IOException e) {
            out.println(e.getMessage());
        }
        try {
            new RobocodeFileOutputStream(getDataFile("big")).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
