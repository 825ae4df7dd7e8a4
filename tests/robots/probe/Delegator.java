package probe;

/** A Spender that has another thread do its thinking, so that its own uses next to no CPU time. */
public class Delegator extends Spender {
    @Override
    void think(long millis) {
        Thread helper = new Thread(() -> super.think(millis));
        helper.start();
        try {
            helper.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
