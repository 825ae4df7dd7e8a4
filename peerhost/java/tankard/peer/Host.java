package tankard.peer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The Java side of a peer host. Its thread answers every request but the turns of a round. */
final class Host {
    private final Channel channel = new Channel();
    private Contestant contestant;

    private Host() {}

    /** Does what the seccomp filter will no longer allow. */
    static void prepare() throws IOException, ReflectiveOperationException {
        HiddenApi.install();
        // Java's file channels make a socket pair when they are first used.
        Files.newByteChannel(Path.of("/dev/null")).close();
    }

    static void serve() {
        Host host = new Host();
        host.channel.beginReply(Channel.Reply.READY);
        while (true) {
            host.answer(host.channel.exchange());
        }
    }

    private void answer(Channel.Request request) {
        switch (request) {
            case CALIBRATE -> calibrate();
            case LOAD -> load();
            case START_ROUND -> contestant.playRound();
            case END_MATCH -> contestant.endMatch();
            default -> throw new IllegalStateException(request + " outside a round");
        }
    }

    private void calibrate() {
        channel.beginReply(Channel.Reply.CALIBRATED);
        channel.write(CpuConstant.measureNanos());
    }

    private void load() {
        Console console = Console.install();
        try {
            contestant = new Contestant(channel, console);
            channel.beginReply(Channel.Reply.READY);
        } catch (IOException | ReflectiveOperationException | LinkageError | RuntimeException e) {
            channel.beginReply(Channel.Reply.BROKEN);
            channel.write(console.report("it could not be loaded", e));
        }
    }
}
