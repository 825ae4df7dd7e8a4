package tankard.compiler;

import java.util.regex.Pattern;

/**
 * An IDE's completion leaves imports of the JDK's internal classes behind. They did no harm until
 * Java 9 hid or removed those classes, so old projects are full of them.
 */
final class StrayImports {
    private static final Pattern IMPORT = Pattern.compile("\\bimport (?:static )?"
            + "(?:sun|com\\.sun|jdk|javafx|org\\.omg|javax\\.xml)\\.[\\w.]{0,200}\\.(\\w+);");

    private StrayImports() {}

    /** Turns those that nothing uses into spaces, so that errors keep their places. */
    static String blank(String source) {
        return IMPORT.matcher(source).replaceAll(found -> {
            boolean isUsed =
                    Pattern.compile("(?<![\\w.])" + found.group(1) + "\\b").matcher(source).find();
            return isUsed ? found.group() : " ".repeat(found.group().length());
        });
    }
}
