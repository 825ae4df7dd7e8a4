package service;

import java.awt.Graphics2D;
import robocode.Robot;

/** Stands still, and draws nearly as much as it may. */
public class Scrawler extends Robot {
    @Override
    public void onPaint(Graphics2D pen) {
        String words = (getTime() + " ").repeat(40);
        for (int line = 0; line < 500; line++) {
            pen.drawString(words, 10, line);
        }
    }

    @Override
    public void run() {
        while (true) {
            doNothing();
        }
    }
}
