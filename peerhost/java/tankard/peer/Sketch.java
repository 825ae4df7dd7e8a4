package tankard.peer;

import java.nio.charset.StandardCharsets;

/** What a robot in a debug match has drawn and cued since its last turn. */
final class Sketch {
    /**
     * As DEBUG_MAX_SVG_BYTES in server/recording/debug_track.h, less room for the enclosing tags.
     */
    private static final int MAX_SVG_BYTES = 128 * 1024 - 16;

    private static final int MAX_PROPERTY_CHARS = 500;

    private final StringBuilder svg = new StringBuilder();
    private final StringBuilder properties = new StringBuilder();

    /** Takes one element, in ASCII. Past the limit the rest of the turn's drawing is left out. */
    synchronized void add(CharSequence element) {
        if (svg.length() + element.length() <= MAX_SVG_BYTES) {
            svg.append(element);
        }
    }

    /** Only the properties that are cues leave the host. */
    synchronized void setProperty(String key, String value) {
        String line = key + "=" + (value == null ? "" : value);
        if (line.startsWith("replay.") && properties.length() < MAX_PROPERTY_CHARS) {
            String cut = line.substring(0, Math.min(line.length(), MAX_PROPERTY_CHARS));
            properties.append(cut.replace('\n', ' ')).append('\n');
        }
    }

    /** Ends a reply. Team messages have the first call on its room. */
    synchronized void writeTo(Channel channel) {
        for (String text : new String[] {
                     svg.isEmpty() ? "" : "<svg>" + svg + "</svg>", properties.toString()}) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            channel.write(bytes.length <= channel.bytesLeft() ? bytes : new byte[0]);
        }
        svg.setLength(0);
        properties.setLength(0);
    }
}
