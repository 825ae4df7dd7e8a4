package tankard.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles a robot in memory. server/hosts/compiler.c describes the files that come in and the zip
 * that goes out. It is apart from the peer, whose class loader cannot see the JDK's compiler.
 */
public final class RobotCompiler implements Function<Map<String, byte[]>, byte[]> {
    private static final int MAX_MESSAGE_LENGTH = 1000;

    @Override
    public byte[] apply(Map<String, byte[]> files) {
        try {
            return zip(compile(files));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The oldest Java that will do, since RoboRumble clients and other workers may run that. */
    private static Map<String, byte[]> compile(Map<String, byte[]> files) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            return Map.of("no-compiler", new byte[0]);
        }
        StringBuilder errors = new StringBuilder();
        for (int release : new TreeSet<>(List.of(8, 17, Runtime.version().feature()))) {
            errors.setLength(0);
            try (MemoryFiles memory = new MemoryFiles(javac, files)) {
                if (compileFor(release, javac, memory, errors)) {
                    return memory.output();
                }
            }
        }
        return Map.of("errors", errors.toString().getBytes(UTF_8));
    }

    /** Unlike --release, -source needs no list of old APIs, which not every JDK has. */
    private static boolean compileFor(
            int release, JavaCompiler javac, MemoryFiles memory, StringBuilder errors) {
        List<String> options = new ArrayList<>(List.of("-source", String.valueOf(release)));
        options.addAll(List.of("-target", String.valueOf(release), "-g", "-nowarn", "-proc:none"));
        // Joining strings the newer way would cost a robot its first turns.
        options.add("-XDstringConcat=inline");
        return javac
                .getTask(Writer.nullWriter(), memory,
                        found -> describe(found, errors), options, null, memory.roots())
                .call();
    }

    private static void describe(Diagnostic<? extends JavaFileObject> found, StringBuilder errors) {
        if (found.getKind() != Diagnostic.Kind.ERROR) {
            return;
        }
        String message = found.getMessage(Locale.ROOT);
        message = message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH));
        String path = "";
        long column = 0;
        if (found.getSource() instanceof MemoryFiles.Input source) {
            path = source.getName();
            column = source.columnAt((int) found.getPosition());
        }
        for (Object field : List.of(path, found.getLineNumber(), column, message)) {
            errors.append(field.toString().replace('\0', ' ')).append('\0');
        }
    }

    private static byte[] zip(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                // Asking for the time would load the time zones.
                entry.setTimeLocal(LocalDateTime.of(1980, 1, 2, 0, 0));
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
