package rogue;

import java.io.IOException;
import robocode.AdvancedRobot;

/** Writes garbage wherever in the shared memory it can do so and still take its turns. */
public class Vandal extends AdvancedRobot {
    @Override
    public void run() {
        try {
            Handoff shared = new Handoff(this);
            while (getTime() < 3) {
                shared.scribble(Handoff.CONSOLE_COUNT, Handoff.REPLY_BYTES);
                execute();
            }
        } catch (ReflectiveOperationException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
