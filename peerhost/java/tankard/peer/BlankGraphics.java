package tankard.peer;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Composite;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.Paint;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.font.FontRenderContext;
import java.awt.font.GlyphVector;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.text.AttributedCharacterIterator;
import java.util.Arrays;
import java.util.Map;

/**
 * What getGraphics() returns outside a debug match: it remembers its settings and draws nothing. A
 * real Graphics2D would spend the robot's time on pixels that nobody sees, and needs fonts that the
 * sandbox lacks.
 */
class BlankGraphics extends Graphics2D implements Cloneable {
    private static final class EstimatedMetrics extends FontMetrics {
        private static final long serialVersionUID = 1;

        EstimatedMetrics(Font measured) {
            super(measured);
        }

        @Override
        public int charsWidth(char[] text, int offset, int length) {
            return length * font.getSize() * 3 / 5;
        }

        @Override
        public int[] getWidths() {
            int[] widths = new int[256];
            Arrays.fill(widths, charsWidth(null, 0, 1));
            return widths;
        }
    }

    private Color color = Color.BLACK;
    private Color background = Color.BLACK;
    private Font font = new Font(Font.DIALOG, Font.PLAIN, 11);
    private Stroke stroke = new BasicStroke();
    private Paint paint = Color.BLACK;
    private Composite composite = AlphaComposite.SrcOver;
    private AffineTransform transform = new AffineTransform();
    private Shape clip;

    /** Returning the base type keeps AWT from loading for robots that never draw. */
    static Graphics2D blank() {
        return new BlankGraphics();
    }

    @Override
    public Color getColor() {
        return color;
    }

    @Override
    public void setColor(Color value) {
        color = value;
    }

    @Override
    public Color getBackground() {
        return background;
    }

    @Override
    public void setBackground(Color value) {
        background = value;
    }

    @Override
    public Font getFont() {
        return font;
    }

    @Override
    public void setFont(Font value) {
        font = value;
    }

    @Override
    public Stroke getStroke() {
        return stroke;
    }

    @Override
    public void setStroke(Stroke value) {
        stroke = value;
    }

    @Override
    public Paint getPaint() {
        return paint;
    }

    @Override
    public void setPaint(Paint value) {
        paint = value;
    }

    @Override
    public Composite getComposite() {
        return composite;
    }

    @Override
    public void setComposite(Composite value) {
        composite = value;
    }

    @Override
    public Shape getClip() {
        return clip;
    }

    @Override
    public void setClip(Shape value) {
        clip = value;
    }

    @Override
    public void setClip(int x, int y, int width, int height) {
        clip = new Rectangle(x, y, width, height);
    }

    @Override
    public Rectangle getClipBounds() {
        return clip == null ? null : clip.getBounds();
    }

    @Override
    public AffineTransform getTransform() {
        return new AffineTransform(transform);
    }

    @Override
    public void setTransform(AffineTransform value) {
        transform = new AffineTransform(value);
    }

    @Override
    public void transform(AffineTransform value) {
        transform.concatenate(value);
    }

    @Override
    public void translate(int x, int y) {
        transform.translate(x, y);
    }

    @Override
    public void translate(double x, double y) {
        transform.translate(x, y);
    }

    @Override
    public void rotate(double radians) {
        transform.rotate(radians);
    }

    @Override
    public void rotate(double radians, double x, double y) {
        transform.rotate(radians, x, y);
    }

    @Override
    public void scale(double x, double y) {
        transform.scale(x, y);
    }

    @Override
    public void shear(double x, double y) {
        transform.shear(x, y);
    }

    @Override
    public RenderingHints getRenderingHints() {
        return new RenderingHints(null);
    }

    @Override
    public Object getRenderingHint(RenderingHints.Key key) {
        return null;
    }

    @Override
    public FontRenderContext getFontRenderContext() {
        return new FontRenderContext(null, false, false);
    }

    @Override
    public FontMetrics getFontMetrics(Font measured) {
        return new EstimatedMetrics(measured);
    }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        return null;
    }

    @Override
    public boolean hit(Rectangle area, Shape shape, boolean onStroke) {
        return shape.intersects(area);
    }

    @Override
    public Graphics create() {
        try {
            BlankGraphics copy = (BlankGraphics) clone();
            copy.setTransform(transform);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void dispose() {}

    @Override
    public void setPaintMode() {}

    @Override
    public void setXORMode(Color other) {}

    @Override
    public void clip(Shape shape) {}

    @Override
    public void clipRect(int x, int y, int width, int height) {}

    @Override
    public void setRenderingHint(RenderingHints.Key key, Object value) {}

    @Override
    public void setRenderingHints(Map<?, ?> hints) {}

    @Override
    public void addRenderingHints(Map<?, ?> hints) {}

    @Override
    public void draw(Shape shape) {}

    @Override
    public void fill(Shape shape) {}

    @Override
    public void drawLine(int x1, int y1, int x2, int y2) {}

    @Override
    public void fillRect(int x, int y, int width, int height) {}

    @Override
    public void clearRect(int x, int y, int width, int height) {}

    @Override
    public void copyArea(int x, int y, int width, int height, int dx, int dy) {}

    @Override
    public void drawRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {}

    @Override
    public void fillRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {}

    @Override
    public void drawOval(int x, int y, int width, int height) {}

    @Override
    public void fillOval(int x, int y, int width, int height) {}

    @Override
    public void drawArc(int x, int y, int width, int height, int start, int extent) {}

    @Override
    public void fillArc(int x, int y, int width, int height, int start, int extent) {}

    @Override
    public void drawPolyline(int[] xs, int[] ys, int count) {}

    @Override
    public void drawPolygon(int[] xs, int[] ys, int count) {}

    @Override
    public void fillPolygon(int[] xs, int[] ys, int count) {}

    @Override
    public void drawString(String text, int x, int y) {}

    @Override
    public void drawString(String text, float x, float y) {}

    @Override
    public void drawString(AttributedCharacterIterator text, int x, int y) {}

    @Override
    public void drawString(AttributedCharacterIterator text, float x, float y) {}

    @Override
    public void drawGlyphVector(GlyphVector glyphs, float x, float y) {}

    @Override
    public void drawImage(BufferedImage image, BufferedImageOp filter, int x, int y) {}

    @Override
    public void drawRenderedImage(RenderedImage image, AffineTransform placement) {}

    @Override
    public void drawRenderableImage(RenderableImage image, AffineTransform placement) {}

    @Override
    public boolean drawImage(Image image, AffineTransform placement, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(
            Image image, int x, int y, int width, int height, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(Image image, int x, int y, Color back, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(
            Image image, int x, int y, int width, int height, Color back, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(Image image, int x1, int y1, int x2, int y2, int u1, int v1, int u2,
            int v2, ImageObserver observer) {
        return true;
    }

    @Override
    public boolean drawImage(Image image, int x1, int y1, int x2, int y2, int u1, int v1, int u2,
            int v2, Color back, ImageObserver observer) {
        return true;
    }
}
