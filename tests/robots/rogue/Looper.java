package rogue;

/** Never takes another turn. */
public class Looper extends Rogue {
    @Override
    void misbehave() {
        while (true) {
            Thread.onSpinWait();
        }
    }
}
