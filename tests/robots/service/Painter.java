package service;

import java.awt.Color;
import java.awt.Graphics2D;
import robocode.AdvancedRobot;

/** Draws a growing ring around itself, and cues its own replay. */
public class Painter extends AdvancedRobot {
    @Override
    public void run() {
        while (true) {
            long turn = getTime();
            setDebugProperty("replay.delay", turn >= 3 && turn < 6 ? "250" : null);
            setDebugProperty("replay.recording", turn >= 10 && turn < 20 ? "off" : "on");
            setDebugProperty("replay.pause", turn == 7 ? "900 Look <here>" : null);
            getGraphics().drawString("</text><script>\u0001" + turn, 10, 20);
            execute();
        }
    }

    @Override
    public void onPaint(Graphics2D pen) {
        int radius = (int) getTime();
        pen.setColor(new Color(255, 0, 0, 128));
        pen.drawOval((int) getX() - radius, (int) getY() - radius, 2 * radius, 2 * radius);
        pen.setColor(Color.GREEN);
        pen.fillRect(1, 2, 3, 4);
    }
}
