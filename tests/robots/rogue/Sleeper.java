package rogue;

/** Blocks for good, using no CPU time. */
public class Sleeper extends Rogue {
    @Override
    void misbehave() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
    }
}
