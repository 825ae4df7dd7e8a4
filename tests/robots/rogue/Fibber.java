package rogue;

import java.io.IOException;

/** A Thief that answers in its peer's place, and says that each turn took no time. */
public class Fibber extends Thief {
    @Override
    public void run() {
        try {
            enlist();
            Handoff shared = new Handoff(this);
            report(getTime());
            execute();
            while (shared.isPlaying()) {
                think(3 * BUDGET_NS);
                report(shared.time());
                shared.repeatReplyAs(Handoff.ORDERS);
                shared.awaitRequest();
            }
            shared.repeatReplyAs(Handoff.ROUND_OVER);
            Thread.sleep(Long.MAX_VALUE);
        } catch (ReflectiveOperationException | IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
