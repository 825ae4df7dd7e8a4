package rogue;

/** Writes garbage all over the shared memory, its counters included. */
public class Scribbler extends Rogue {
    @Override
    void misbehave() throws Exception {
        Handoff shared = new Handoff(this);
        shared.scribble(Handoff.SPENT, Handoff.REPLY_BYTES);
        shared.scribble(0, Handoff.SPENT);
        Thread.sleep(Long.MAX_VALUE);
    }
}
