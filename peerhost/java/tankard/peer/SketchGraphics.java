package tankard.peer;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;

/** What getGraphics() returns in a debug match: it writes shapes and text as SVG. */
final class SketchGraphics extends BlankGraphics {
    private static final double FLATNESS = 0.4;
    private static final int MAX_PATH_CHARS = 16 * 1024;
    private static final int MAX_TEXT_CHARS = 200;

    private final Sketch sketch;

    private SketchGraphics(Sketch sketch) {
        this.sketch = sketch;
        setColor(Color.WHITE);
    }

    static Graphics2D onto(Sketch sketch) {
        return new SketchGraphics(sketch);
    }

    private static double tidy(double number) {
        return Math.round(number * 10) / 10.0;
    }

    private String paint() {
        Color color = getColor() == null ? Color.WHITE : getColor();
        float opacity = getComposite() instanceof AlphaComposite blend ? blend.getAlpha() : 1;
        long rgba = (color.getRGB() & 0xFFFFFFL) << 8 | Math.round(color.getAlpha() * opacity);
        return "#" + Long.toHexString(1L << 32 | rgba).substring(1);
    }

    private StringBuilder openPath(Shape shape) {
        StringBuilder element = new StringBuilder("<path d='");
        double[] point = new double[6];
        PathIterator steps = shape.getPathIterator(getTransform(), FLATNESS);
        for (; !steps.isDone() && element.length() < MAX_PATH_CHARS; steps.next()) {
            int kind = steps.currentSegment(point);
            if (kind == PathIterator.SEG_CLOSE) {
                element.append('Z');
            } else {
                element.append(kind == PathIterator.SEG_MOVETO ? 'M' : 'L');
                element.append(tidy(point[0])).append(' ').append(tidy(point[1]));
            }
        }
        return element.append('\'');
    }

    /** Waves are circles, and as paths they would take thirty times the room. */
    private StringBuilder open(Shape shape) {
        AffineTransform transform = getTransform();
        if (shape instanceof Ellipse2D oval && oval.getWidth() == oval.getHeight()
                && oval.getWidth() >= 0
                && (transform.getType() & ~AffineTransform.TYPE_TRANSLATION) == 0) {
            return new StringBuilder("<circle cx='"
                    + tidy(oval.getCenterX() + transform.getTranslateX()) + "' cy='"
                    + tidy(oval.getCenterY() + transform.getTranslateY()) + "' r='"
                    + tidy(oval.getWidth() / 2) + "'");
        }
        return openPath(shape);
    }

    private static Path2D through(int[] xs, int[] ys, int count, boolean closed) {
        Path2D path = new Path2D.Double();
        for (int i = 0; i < count; i++) {
            if (i == 0) {
                path.moveTo(xs[i], ys[i]);
            } else {
                path.lineTo(xs[i], ys[i]);
            }
        }
        if (closed && count > 0) {
            path.closePath();
        }
        return path;
    }

    /** Robocode counts these angles clockwise from north; an Arc2D, with y up, from east. */
    private static Arc2D arc(int x, int y, int width, int height, int start, int extent, int type) {
        return new Arc2D.Double(x, y, width, height, start - 90, extent, type);
    }

    @Override
    public void setPaint(Paint value) {
        super.setPaint(value);
        if (value instanceof Color color) {
            setColor(color);
        }
    }

    @Override
    public void draw(Shape shape) {
        double width = getStroke() instanceof BasicStroke pen ? pen.getLineWidth() : 1;
        sketch.add(open(shape).append(" fill='none' stroke='" + paint() + "' stroke-width='"
                + Math.max(0.5, tidy(width)) + "'/>"));
    }

    @Override
    public void fill(Shape shape) {
        sketch.add(open(shape).append(" fill='" + paint() + "'/>"));
    }

    @Override
    public void drawString(String text, float x, float y) {
        Point2D place = getTransform().transform(new Point2D.Double(x, y), null);
        StringBuilder element = new StringBuilder("<text x='" + tidy(place.getX()) + "' y='"
                + tidy(place.getY()) + "' font-size='"
                + (getFont() == null ? 11 : getFont().getSize()) + "' fill='" + paint() + "'>");
        text.codePoints().limit(MAX_TEXT_CHARS).forEach(code -> {
            boolean isWritable =
                    code >= ' ' && (code < 0xD800 || code > 0xDFFF) && (code | 1) != 0xFFFF;
            element.append("&#").append(isWritable ? code : (int) ' ').append(';');
        });
        sketch.add(element.append("</text>"));
    }

    @Override
    public void drawString(String text, int x, int y) {
        drawString(text, (float) x, (float) y);
    }

    @Override
    public void drawLine(int x1, int y1, int x2, int y2) {
        draw(new Line2D.Double(x1, y1, x2, y2));
    }

    @Override
    public void drawRect(int x, int y, int width, int height) {
        draw(new Rectangle2D.Double(x, y, width, height));
    }

    @Override
    public void fillRect(int x, int y, int width, int height) {
        fill(new Rectangle2D.Double(x, y, width, height));
    }

    @Override
    public void drawRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
        draw(new RoundRectangle2D.Double(x, y, width, height, arcWidth, arcHeight));
    }

    @Override
    public void fillRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
        fill(new RoundRectangle2D.Double(x, y, width, height, arcWidth, arcHeight));
    }

    @Override
    public void drawOval(int x, int y, int width, int height) {
        draw(new Ellipse2D.Double(x, y, width, height));
    }

    @Override
    public void fillOval(int x, int y, int width, int height) {
        fill(new Ellipse2D.Double(x, y, width, height));
    }

    @Override
    public void drawArc(int x, int y, int width, int height, int start, int extent) {
        draw(arc(x, y, width, height, start, extent, Arc2D.OPEN));
    }

    @Override
    public void fillArc(int x, int y, int width, int height, int start, int extent) {
        fill(arc(x, y, width, height, start, extent, Arc2D.PIE));
    }

    @Override
    public void drawPolyline(int[] xs, int[] ys, int count) {
        draw(through(xs, ys, count, false));
    }

    @Override
    public void drawPolygon(int[] xs, int[] ys, int count) {
        draw(through(xs, ys, count, true));
    }

    @Override
    public void fillPolygon(int[] xs, int[] ys, int count) {
        fill(through(xs, ys, count, true));
    }
}
