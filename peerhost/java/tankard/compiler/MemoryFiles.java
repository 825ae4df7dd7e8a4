package tankard.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * Shows the compiler an upload's files, which it reads only as it needs them. They are on no real
 * class path, so it can load no annotation processor or plug-in from them.
 */
final class MemoryFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final URI NOWHERE = URI.create("memory:///");

    private final Map<String, List<Input>> byPackage = new HashMap<>();
    private final List<Input> roots = new ArrayList<>();
    private final Map<String, byte[]> output = new TreeMap<>();

    /** Stack traces take a file's name from this. */
    private static URI uriOf(String path) {
        try {
            return new URI("memory", null, "/" + path, null);
        } catch (URISyntaxException impossible) {
            throw new IllegalArgumentException(path, impossible);
        }
    }

    /** A file, as the home of one of the classes that it declares. */
    static final class Input extends SimpleJavaFileObject {
        private final String className;
        private final String path;
        private final byte[] content;

        Input(String className, String path, byte[] content) {
            super(uriOf(path), path.endsWith(Kind.SOURCE.extension) ? Kind.SOURCE : Kind.CLASS);
            this.className = className;
            this.path = path;
            this.content = content;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            return ("/" + path).endsWith("/" + simpleName + wanted.extension);
        }

        @Override
        public String getCharContent(boolean ignoresErrors) {
            return StrayImports.blank(new String(content, UTF_8));
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(content);
        }

        /** From 1, as editors count; the compiler's own count makes a tab up to eight. */
        int columnAt(int position) {
            String text = new String(content, UTF_8);
            int lineEnd = Math.max(
                    text.lastIndexOf('\n', position - 1), text.lastIndexOf('\r', position - 1));
            return position < 0 ? 0 : position - lineEnd;
        }
    }

    MemoryFiles(JavaCompiler javac, Map<String, byte[]> files) throws IOException {
        super(javac.getStandardFileManager(null, null, UTF_8));
        List<File> jars = new ArrayList<>();
        for (String jar : linesOf(files.get("jars"))) {
            jars.add(new File(jar));
        }
        fileManager.setLocation(StandardLocation.CLASS_PATH, jars);
        Set<String> rootNames = Set.copyOf(linesOf(files.get("roots")));
        for (String line : linesOf(files.get("classes"))) {
            String[] fields = line.split("\t");
            Input input = new Input(fields[0].replace('/', '.'), fields[1], files.get(fields[1]));
            String packageName =
                    input.className.substring(0, Math.max(0, fields[0].lastIndexOf('/')));
            byPackage.putIfAbsent(packageName, new ArrayList<>());
            byPackage.get(packageName).add(input);
            if (rootNames.contains(fields[0])) {
                roots.add(input);
            }
        }
    }

    private static List<String> linesOf(byte[] text) {
        return List.of(new String(text, UTF_8).split("\n"));
    }

    List<Input> roots() {
        return roots;
    }

    Map<String, byte[]> output() {
        return output;
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName,
            Set<JavaFileObject.Kind> kinds, boolean recurses) throws IOException {
        Iterable<JavaFileObject> provided = super.list(location, packageName, kinds, recurses);
        if (location != StandardLocation.CLASS_PATH) {
            return provided;
        }
        List<JavaFileObject> found = new ArrayList<>();
        for (Input input : byPackage.getOrDefault(packageName, List.of())) {
            if (kinds.contains(input.getKind())) {
                found.add(input);
            }
        }
        for (JavaFileObject file : provided) {
            found.add(file);
        }
        return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Input input ? input.className
                                           : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(NOWHERE, kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        output.put(className.replace('.', '/') + kind.extension, toByteArray());
                    }
                };
            }
        };
    }
}
