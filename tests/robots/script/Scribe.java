package script;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import robocode.RobocodeFileOutputStream;
import robocode.RobocodeFileWriter;

/** Writes files until its quota runs out. */
public class Scribe extends Gunner {
    @Override
    public void run() {
        File journal = getDataFile("jour*nal.txt");
        note(getDataDirectory().getName(), journal.getName(), journal.exists(), journal.length(),
                getDataQuotaAvailable());
        try (Writer writer = new RobocodeFileWriter(journal.getPath(), true)) {
            writer.write("round " + getRoundNum() + "\n");
        } catch (IOException full) {
            note("no room for the journal");
        }
        for (int size : new int[] {150_000, 1000, 250_000, 10}) {
            overwrite(getDataFile("bulk"), size);
        }
        super.run();
    }

    private void overwrite(File file, int size) {
        try (OutputStream stream = new RobocodeFileOutputStream(file)) {
            stream.write(new byte[size]);
        } catch (IOException full) {
            note("no room for", size);
        }
        note(file.length(), getDataQuotaAvailable());
    }
}
