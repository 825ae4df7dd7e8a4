package rogue;

/** Takes every turn, but naps before each. */
public class Dozer extends Rogue {
    @Override
    void misbehave() throws InterruptedException {
        while (true) {
            Thread.sleep(90);
            execute();
        }
    }
}
