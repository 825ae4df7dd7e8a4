package rogue;

/** Leaves the JVM without its shutdown sequence. */
public class Halter extends Rogue {
    @Override
    void misbehave() {
        Runtime.getRuntime().halt(0);
    }
}
