package rogue;

/** A Burner that drops out of its round at once, so that no reply is awaited from it. */
public class Ember extends Burner {
    @Override
    public void run() {
        super.run();
        throw new IllegalStateException("playing dead");
    }
}
