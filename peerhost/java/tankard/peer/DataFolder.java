package tankard.peer;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import robocode.exception.RobotException;

/**
 * The robot's data directory, with classic's quota. It starts as the jar's copy, under whatever
 * earlier matches saved. These checks keep classic's behaviour; it is the sandbox that keeps the
 * machine safe.
 */
final class DataFolder {
    private static final long QUOTA_BYTES = 200_000;
    private static final int MAX_OPEN_STREAMS = 5;
    private static final File ROOT = new File("data").getAbsoluteFile();

    private final String prefix;
    private final File directory;
    private final Map<String, byte[]> jarFiles;
    private final boolean writable;
    private final byte[] descriptor;
    private long usedBytes;
    private int openStreams;

    DataFolder(String className, Map<String, byte[]> jarFiles, Map<String, byte[]> savedData,
            boolean writable) throws IOException {
        String classPath = className.replace('.', '/');
        this.prefix = classPath + ".data/";
        this.directory = new File(ROOT, prefix);
        this.jarFiles = jarFiles;
        this.writable = writable;
        this.descriptor = jarFiles.getOrDefault(classPath + ".properties", new byte[0]);
        directory.mkdirs();
        Map<String, byte[]> files = new TreeMap<>(jarFiles);
        files.putAll(savedData);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            if (file.getKey().startsWith(prefix)) {
                unpack(new File(ROOT, file.getKey()), file.getValue());
            }
        }
        Native.limitFileSize();
    }

    /** The files that differ from the jar's, as server/archive/saved_data.c reads them. */
    byte[] packChanges() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packFolder(prefix, new DataOutputStream(packed));
        return packed.toByteArray();
    }

    private void packFolder(String folder, DataOutputStream out) throws IOException {
        String[] names = new File(ROOT, folder).list();
        for (String name : names == null ? new String[0] : names) {
            File file = new File(ROOT, folder + name);
            if (file.isDirectory()) {
                packFolder(folder + name + "/", out);
            } else if (file.isFile()) {
                packFile(folder + name, file, out);
            }
        }
    }

    private void packFile(String path, File file, DataOutputStream out) throws IOException {
        try (FileInputStream in = new FileInputStream(file)) {
            byte[] content = in.readAllBytes();
            if (!Arrays.equals(content, jarFiles.get(path))) {
                out.write(path.getBytes(StandardCharsets.UTF_8));
                out.write(0);
                out.writeInt(content.length);
                out.write(content);
            }
        }
    }

    private void unpack(File file, byte[] content) throws IOException {
        file.getParentFile().mkdirs();
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write(content);
        }
        usedBytes += content.length;
    }

    File directory() {
        return directory;
    }

    synchronized long quotaAvailable() {
        return QUOTA_BYTES - usedBytes;
    }

    /** A missing file is created empty, except for robots from before Robocode began doing so. */
    File file(String name) {
        if (name.contains("..")) {
            throw new SecurityException("A data file's name may not contain \"..\"");
        }
        File file = new File(directory, name.replace("*", ""));
        if (!file.exists() && !predatesEmptyFiles()) {
            try {
                directory.mkdirs();
                file.createNewFile();
            } catch (IOException e) {
                // The robot finds out when it opens the file.
            }
        }
        return file;
    }

    private boolean predatesEmptyFiles() {
        try {
            Properties properties = new Properties();
            properties.load(new ByteArrayInputStream(descriptor));
            String[] parts = properties.getProperty("robocode.version", "").trim().split("\\D+");
            int major = Integer.parseInt(parts[0]);
            int minor = Integer.parseInt(parts[1]);
            int revision = parts.length > 2 ? Integer.parseInt(parts[2]) : 0;
            return major < 1 || major == 1 && (minor < 8 || minor == 8 && revision < 2);
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException noVersion) {
            return false;
        }
    }

    synchronized FileOutputStream openForWriting(String path, boolean append) throws IOException {
        if (!writable) {
            throw new RobotException("Only advanced robots can write files");
        }
        File file = new File(path).getCanonicalFile();
        if (!directory.equals(file.getParentFile())) {
            throw new SecurityException("Robots write only directly in their data directory");
        }
        if (openStreams >= MAX_OPEN_STREAMS) {
            throw new SecurityException("At most " + MAX_OPEN_STREAMS + " streams can be open");
        }
        if (!file.exists()) {
            charge(0);
        }
        long refund = append ? 0 : file.length();
        directory.mkdirs();
        FileOutputStream stream = new MeteredStream(file, append);
        usedBytes -= refund;
        openStreams++;
        return stream;
    }

    private synchronized void charge(long bytes) throws IOException {
        if (usedBytes + bytes > QUOTA_BYTES) {
            throw new IOException("The data quota of " + QUOTA_BYTES + " bytes is used up");
        }
        usedBytes += bytes;
    }

    private final class MeteredStream extends FileOutputStream {
        private boolean closed;

        MeteredStream(File file, boolean append) throws IOException {
            super(file, append);
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value});
        }

        @Override
        public void write(byte[] bytes) throws IOException {
            write(bytes, 0, bytes.length);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                charge(Math.max(0, length));
            } catch (IOException overQuota) {
                close();
                throw overQuota;
            }
            super.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            synchronized (DataFolder.this) {
                openStreams -= closed ? 0 : 1;
                closed = true;
            }
            super.close();
        }
    }
}
