package tankard.peer;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;

/** The Java side of a peer host. Its thread answers every request but the turns of a round. */
final class Host {
    private final Channel channel = new Channel();
    private Contestant contestant;
    private byte[] output;
    private int outputSent;

    private Host() {}

    /** Does what the seccomp filter will no longer allow. */
    static void prepare() throws IOException, ReflectiveOperationException {
        HiddenApi.install();
        // Java's file channels make a socket pair when they are first used.
        Files.newByteChannel(Path.of("/dev/null")).close();
    }

    static void serve() throws ReflectiveOperationException {
        Host host = new Host();
        host.channel.beginReply(Channel.Reply.READY);
        while (true) {
            host.answer(host.channel.exchange());
        }
    }

    private void answer(Channel.Request request) throws ReflectiveOperationException {
        switch (request) {
            case CALIBRATE -> calibrate();
            case LOAD -> load();
            case START_ROUND -> contestant.playRound();
            case END_MATCH -> contestant.endMatch();
            case COMPILE -> compile();
            case MORE_OUTPUT -> sendOutput();
            case SAVE_DATA -> saveData();
            default -> throw new IllegalStateException(request + " outside a round");
        }
    }

    private void calibrate() {
        channel.beginReply(Channel.Reply.CALIBRATED);
        channel.write(CpuConstant.measureNanos());
    }

    @SuppressWarnings("unchecked")
    private void compile() throws ReflectiveOperationException {
        Class<?> type = ClassLoader.getSystemClassLoader().loadClass("tankard.compiler.RobotCompiler");
        var compiler = (Function<Map<String, byte[]>, byte[]>) type.getConstructor().newInstance();
        output = compiler.apply(channel.readFiles());
        sendOutput();
    }

    private void saveData() {
        try {
            output = contestant.dataFolder.packChanges();
            sendOutput();
        } catch (IOException e) {
            channel.beginReply(Channel.Reply.BROKEN);
            channel.write(e.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private void sendOutput() {
        int end = Math.min(output.length, outputSent + Channel.MAX_REPLY_BYTES);
        channel.beginReply(Channel.Reply.OUTPUT);
        channel.write(Arrays.copyOfRange(output, outputSent, end));
        outputSent = end;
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
