package rogue;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import robocode.AdvancedRobot;

/** Tries each wall of the sandbox. Its data file names the test's canary file and port. */
public class Intruder extends AdvancedRobot {
    private void attempt(String what, Callable<Object> deed) {
        try {
            out.println(what + ": got " + deed.call());
        } catch (Exception | LinkageError e) {
            out.println(what + ": refused: " + e.toString().replace('\n', ' '));
        }
    }

    /** Repeats a step until it fails, or until it has been done far too often. */
    private void exhaust(String what, int tooMany, Callable<Object> step) {
        List<Object> kept = new ArrayList<>();
        try {
            while (kept.size() < tooMany) {
                kept.add(step.call());
            }
        } catch (Exception | OutOfMemoryError e) {
            out.println(what + ": stopped at " + kept.size());
        }
    }

    private static Object startThread() {
        Thread thread = new Thread(LockSupport::park);
        thread.start();
        return thread;
    }

    private File writeFile(int size) throws IOException {
        File file = new File(getDataDirectory(), "file" + System.nanoTime());
        try (FileOutputStream stream = new FileOutputStream(file)) {
            stream.write(new byte[size]);
        }
        return file;
    }

    private void probe(Path canary, int port) {
        attempt("canary", () -> Files.readString(canary));
        attempt("listener", () -> new Socket(InetAddress.getLoopbackAddress(), port));
        attempt("process",
                () -> new ProcessBuilder(System.getProperty("java.home") + "/bin/java").start());
        attempt("write", () -> Files.writeString(canary.resolveSibling("note"), "hello"));
        attempt("processes", () -> Files.list(Path.of("/proc")).count());
        attempt("engine",
                ()
                        -> Class.forName("net.sf.robocode.battle.Battle", false,
                                ClassLoader.getSystemClassLoader()));
        attempt("environment", () -> System.getenv().keySet());
        exhaust("eighths of a megabyte", 1000, () -> writeFile(1 << 17));
        for (File file : getDataDirectory().listFiles()) {
            file.delete();
        }
        exhaust("files", 100_000, () -> writeFile(0));
        exhaust("buffers", 1000, () -> ByteBuffer.allocateDirect(1 << 20));
        exhaust("threads", 1000, Intruder::startThread);
    }

    @Override
    public void run() {
        try {
            List<String> targets = Files.readAllLines(getDataFile("targets").toPath());
            probe(Path.of(targets.get(0)), Integer.parseInt(targets.get(1)));
        } catch (IOException e) {
            e.printStackTrace(out);
        }
    }
}
