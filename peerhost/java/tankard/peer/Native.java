package tankard.peer;

import java.util.Random;

/** Every native method. peerhost/natives.c implements them. */
final class Native {
    private Native() {}

    /** Answers the current request. */
    static native void reply(double[] numbers, int numberCount, byte[] bytes, int byteCount);

    /** Blocks until the next request, fills in its numbers, and returns its bytes or null. */
    static native byte[] awaitRequest(double[] numbers);

    /** Adds to the robot's console. One thread at a time may call. */
    static native void print(byte[] text, int offset, int length);

    /** The generator behind Math.random(). */
    static native Random mathRandom();

    /** Whether the server has given up waiting for the robot's orders. */
    static native boolean mustStop();

    /** Makes the thread throw, wherever it is, unless it is blocked on a monitor. */
    static native void throwInThread(Thread thread, Throwable error);

    /** The CPU time of the calling thread. */
    static native long threadCpuNanos();

    /** Where the data folder is on a real disk, keeps its files small from now on. */
    static native void limitFileSize();
}
