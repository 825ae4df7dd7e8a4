package rogue;

import java.io.IOException;

/** A Burner that leaves its round in its peer's place, so that nothing pauses or awaits it. */
public class Ember extends Burner {
    @Override
    public void run() {
        try {
            Handoff shared = new Handoff(this);
            execute();
            super.run();
            shared.repeatReplyAs(Handoff.ROUND_OVER);
            Thread.sleep(Long.MAX_VALUE);
        } catch (ReflectiveOperationException | IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
