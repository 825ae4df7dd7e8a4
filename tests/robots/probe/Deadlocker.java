package probe;

import java.util.concurrent.Semaphore;

/** A Staller whose thread cannot be stopped: it waits for a monitor that is never given up. */
public class Deadlocker extends Staller {
    private final Object monitor = new Object();
    private final Semaphore taken = new Semaphore(0);

    private void holdMonitor() {
        synchronized (monitor) {
            taken.release();
            while (true) {
                try {
                    Thread.sleep(Long.MAX_VALUE);
                } catch (Throwable stop) {
                    // It holds on.
                }
            }
        }
    }

    @Override
    void hang() {
        new Thread(this::holdMonitor).start();
        taken.acquireUninterruptibly();
        synchronized (monitor) {
            out.println("not reached");
        }
    }
}
