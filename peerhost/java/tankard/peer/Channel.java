package tankard.peer;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads the server's requests and writes our replies, field by field, in the order that
 * server/hosts/requests.c and replies.c lay down. One thread at a time uses it.
 */
final class Channel {
    enum Request { CALIBRATE, LOAD, START_ROUND, TURN, END_MATCH, COMPILE, MORE_OUTPUT, SAVE_DATA }

    enum Reply { READY, CALIBRATED, ORDERS, ROUND_OVER, ROUND_FAILED, BROKEN, OUTPUT }

    /** The limits of peerhost/handoff.h. */
    static final int MAX_NUMBERS = 16 * 1024;

    static final int MAX_REPLY_BYTES = 256 * 1024;

    private static final Request[] REQUESTS = Request.values();
    private static final byte[] NO_BYTES = {};

    private final double[] request = new double[MAX_NUMBERS];
    private byte[] requestBytes = NO_BYTES;
    private int numbersRead;
    private int bytesRead;

    private final double[] reply = new double[MAX_NUMBERS];
    private byte[] replyBytes = NO_BYTES;
    private int numbersWritten;
    private int bytesWritten;

    /** Sends the reply that has been written, and waits for the next request. */
    Request exchange() {
        Native.reply(reply, numbersWritten, replyBytes, bytesWritten);
        byte[] bytes = Native.awaitRequest(request);
        requestBytes = bytes == null ? NO_BYTES : bytes;
        numbersRead = 0;
        bytesRead = 0;
        return REQUESTS[readInt()];
    }

    double readDouble() {
        return request[numbersRead++];
    }

    int readInt() {
        return (int) readDouble();
    }

    boolean readBoolean() {
        return readDouble() != 0;
    }

    /** Byte strings carry their own length, so that any number of them fits. */
    byte[] readBytes() {
        int length = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            length |= (requestBytes[bytesRead++] & 0xFF) << (8 * i);
        }
        bytesRead += length;
        return Arrays.copyOfRange(requestBytes, bytesRead - length, bytesRead);
    }

    String readString() {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    /** Contents, by their paths. */
    Map<String, byte[]> readFiles() {
        Map<String, byte[]> files = new HashMap<>();
        for (int left = readInt(); left > 0; left--) {
            files.put(readString(), readBytes());
        }
        return files;
    }

    void beginReply(Reply kind) {
        numbersWritten = 0;
        bytesWritten = 0;
        write(kind.ordinal());
    }

    void write(double number) {
        reply[numbersWritten++] = number;
    }

    void write(boolean flag) {
        write(flag ? 1 : 0);
    }

    int bytesLeft() {
        return MAX_REPLY_BYTES - bytesWritten;
    }

    /** In a reply the length travels among the numbers. */
    void write(byte[] bytes) {
        write(bytes.length);
        if (bytesWritten + bytes.length > replyBytes.length) {
            replyBytes = Arrays.copyOf(replyBytes, 2 * (bytesWritten + bytes.length));
        }
        System.arraycopy(bytes, 0, replyBytes, bytesWritten, bytes.length);
        bytesWritten += bytes.length;
    }
}
