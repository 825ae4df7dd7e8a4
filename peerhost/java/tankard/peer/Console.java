package tankard.peer;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The robot's console: its `out`, System.out and System.err. Any thread may print. */
final class Console extends OutputStream {
    private static final int MAX_BYTES_PER_TURN = 50_000;
    private static final int MAX_SUMMARY_LENGTH = 500;
    private static final byte[] CUT_NOTICE =
            "\nSYSTEM: Too much output for one turn; the rest is left out.\n".getBytes(
                    StandardCharsets.UTF_8);

    private PrintStream stream;
    private int bytesThisTurn;

    private Console() {}

    static Console install() {
        Console console = new Console();
        console.stream = new PrintStream(console, true, StandardCharsets.UTF_8) {
            /** A robot that closes a writer around its console must not silence it. */
            @Override
            public void close() {}
        };
        System.setOut(console.stream);
        System.setErr(console.stream);
        return console;
    }

    PrintStream stream() {
        return stream;
    }

    /** Tells the robot's author something, the way classic Robocode does. */
    void notice(String text) {
        stream.println("SYSTEM: " + text);
    }

    /** Prints a stack trace, and returns a line for the server to put in the log. */
    byte[] report(String what, Throwable problem) {
        beginTurn();
        problem.printStackTrace(stream);
        String summary = what + ": " + problem;
        return summary.substring(0, Math.min(summary.length(), MAX_SUMMARY_LENGTH))
                .getBytes(StandardCharsets.UTF_8);
    }

    synchronized void beginTurn() {
        bytesThisTurn = 0;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] text, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, text.length);
        int room = MAX_BYTES_PER_TURN - bytesThisTurn;
        if (length <= room) {
            Native.print(text, offset, length);
            bytesThisTurn += length;
        } else if (room >= 0) {
            Native.print(text, offset, room);
            Native.print(CUT_NOTICE, 0, CUT_NOTICE.length);
            bytesThisTurn = MAX_BYTES_PER_TURN + 1;
        }
    }
}
