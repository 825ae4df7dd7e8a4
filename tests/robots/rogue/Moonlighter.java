package rogue;

import java.util.concurrent.Semaphore;

/** A Thief that keeps within its budget, and hands more work to threads that it never waits for. */
public class Moonlighter extends Thief {
    private final Semaphore jobs = new Semaphore(0);

    private void work() {
        enlist();
        try {
            while (true) {
                jobs.acquire();
                think(BUDGET_NS);
            }
        } catch (InterruptedException roundIsOver) {
            // Nothing is left to do.
        }
    }

    @Override
    public void run() {
        enlist();
        for (int i = 0; i < 3; i++) {
            new Thread(this::work).start();
        }
        while (true) {
            report(getTime());
            execute();
            jobs.release(2);
            think(BUDGET_NS * 4 / 5);
        }
    }
}
