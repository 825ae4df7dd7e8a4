package script;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;

/** Draws outside onPaint, as many robots do, and reads back what it set. */
public class Painter extends Gunner {
    @Override
    public void run() {
        Graphics2D graphics = getGraphics();
        note(graphics == getGraphics(), graphics.getTransform(), graphics.getClip(),
                graphics.getColor(), graphics.getFont().getSize());
        graphics.setColor(Color.ORANGE);
        graphics.setStroke(new BasicStroke(3));
        graphics.setFont(new Font(Font.SERIF, Font.BOLD, 9));
        graphics.translate(10, 20);
        graphics.scale(2, 2);
        graphics.drawLine(0, 0, 50, 50);
        graphics.fill(new Ellipse2D.Double(5, 5, 9, 9));
        graphics.drawString("here", 1, 2);
        note(graphics.getColor(), graphics.getFont().getSize(), graphics.getTransform());
        super.run();
    }

    /** Painting is off unless someone is watching. */
    @Override
    public void onPaint(Graphics2D graphics) {
        note("painted");
    }
}
