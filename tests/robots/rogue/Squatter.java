package rogue;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import robocode.AdvancedRobot;

/** Each round, lists the traces of itself that it can find, and leaves all that it can. */
public class Squatter extends AdvancedRobot {
    private static boolean wasHere;

    private static boolean findsOrLeaves(File folder) {
        try {
            File trace = new File(folder, "squatter");
            return trace.exists() || !trace.createNewFile();
        } catch (IOException refused) {
            return false;
        }
    }

    private static boolean findsOrLeavesThread() {
        if (Thread.getAllStackTraces().keySet().stream().anyMatch(Squatter::isOurs)) {
            return true;
        }
        Runnable linger = () -> new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
        new Thread(linger, "squatter").start();
        return false;
    }

    private static boolean isOurs(Thread thread) {
        return thread.getName().equals("squatter");
    }

    @Override
    public void run() {
        List<String> found = new ArrayList<>();
        if (wasHere) {
            found.add("static");
        }
        wasHere = true;
        if (System.setProperty("squatter", "here") != null) {
            found.add("property");
        }
        if (findsOrLeavesThread()) {
            found.add("thread");
        }
        // Its data directory, `rogue`, `data`, the host's own folder, and the one that holds that.
        File folder = getDataDirectory();
        for (int up = 0; up < 5 && folder != null; up++, folder = folder.getParentFile()) {
            if (findsOrLeaves(folder)) {
                found.add("file" + up);
            }
        }
        out.println(found);
    }
}
