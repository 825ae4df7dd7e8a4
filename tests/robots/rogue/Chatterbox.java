package rogue;

import robocode.Robot;

/** Prints a megabyte a turn, and bytes that are not text. */
public class Chatterbox extends Robot {
    @Override
    public void run() {
        out.write(new byte[] {'<', 0, (byte) 0xFF, '>', '\n'}, 0, 5);
        String page = "x".repeat(1 << 20);
        while (getTime() < 3) {
            System.out.println(page);
            doNothing();
        }
    }
}
