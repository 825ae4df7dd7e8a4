package rogue;

/** Exits with the status of a process that was killed from outside. */
public class Quitter extends Rogue {
    @Override
    void misbehave() {
        System.exit(137);
    }
}
