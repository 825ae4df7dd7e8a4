package tankard.peer;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Map;

/** One robot's class loader. It serves the files that the server unpacked from the robot's jar. */
final class RobotLoader extends ClassLoader {
    private static final String[] API_PACKAGES = {"java.", "javax.", "robocode."};
    private static final String[] HIDDEN_PACKAGES = {
            "tankard.peer.", "tankard.compiler.", "net.sf.robocode.", "robocode.control."};
    private static final String CLASS_SUFFIX = ".class";

    private final Map<String, byte[]> files;

    RobotLoader(Map<String, byte[]> files) {
        super(getSystemClassLoader());
        this.files = files;
    }

    /** As in classic, defining classes is not charged to a turn. It runs none of their code. */
    void preload() {
        for (String path : files.keySet()) {
            if (path.endsWith(CLASS_SUFFIX)) {
                String name = path.substring(0, path.length() - CLASS_SUFFIX.length());
                try {
                    loadClass(name.replace('/', '.'));
                } catch (ClassNotFoundException | LinkageError | SecurityException unusable) {
                    // Jars carry stale classes. If the robot uses this one, it fails then.
                }
            }
        }
    }

    /** The jar comes before the shared libraries, but cannot replace the API. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        if (isIn(HIDDEN_PACKAGES, name)) {
            throw new ClassNotFoundException(name + " is not part of the robot API");
        }
        byte[] code = files.get(name.replace('.', '/') + CLASS_SUFFIX);
        if (code == null || isIn(API_PACKAGES, name)) {
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }

    private static boolean isIn(String[] packages, String className) {
        for (String prefix : packages) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    @Override
    @SuppressWarnings("deprecation") // The replacement, URL.of, needs Java 20.
    protected URL findResource(String path) {
        byte[] content = files.get(path);
        try {
            return content == null ? null
                                   : new URL("robot", "", -1, "/" + path, new Opener(content));
        } catch (MalformedURLException e) {
            return null;
        }
    }

    private static final class Opener extends URLStreamHandler {
        private final byte[] content;

        Opener(byte[] content) {
            this.content = content;
        }

        @Override
        protected URLConnection openConnection(URL address) {
            return new URLConnection(address) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() throws IOException {
                    return new ByteArrayInputStream(content);
                }
            };
        }
    }
}
