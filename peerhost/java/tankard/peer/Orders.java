package tankard.peer;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import robocode.Rules;

/** What the robot wants done, as it will be sent at its next execute(). */
final class Orders {
    /** In the order of tank_part in server/engine/frame.h, whose turret is classic's gun. */
    enum Part { BODY, TURRET, RADAR, BULLET, SCAN }

    /** Bit N of the recipients stands for seat N. */
    record Message(long recipients, byte[] content) {}

    private static final int MAX_MESSAGES_PER_TURN = 1024;
    private static final int MAX_MESSAGE_BYTES_PER_TURN = Channel.MAX_REPLY_BYTES - 4096;
    private static final int NO_COLOR = -1;

    double distance;
    double bodyTurn;
    double gunTurn;
    double radarTurn;
    double maxSpeed;
    double maxTurn;
    boolean adjustGunForBody;
    boolean adjustRadarForGun;
    boolean adjustRadarForBody;
    boolean scan;

    /** The power is 0 unless the robot has fired since its last execute(). */
    double shotPower;

    int shotId;
    boolean shotAssisted;
    double shotHeading;

    private final int[] colors = {NO_COLOR, NO_COLOR, NO_COLOR, NO_COLOR, NO_COLOR};
    private final List<Message> messages = new ArrayList<>();
    private int messageBytes;

    /** Colours carry over, and the remainders come with the first status. */
    void beginRound() {
        maxSpeed = Rules.MAX_VELOCITY;
        maxTurn = Rules.MAX_TURN_RATE_RADIANS;
        adjustGunForBody = false;
        adjustRadarForGun = false;
        adjustRadarForBody = false;
        forgetOneOffs();
    }

    void setMaxSpeed(double speed) {
        maxSpeed = Math.min(Math.abs(speed), Rules.MAX_VELOCITY);
    }

    void setMaxTurn(double radians) {
        maxTurn = Math.min(Math.abs(radians), Rules.MAX_TURN_RATE_RADIANS);
    }

    void setColor(Part part, Color color) {
        colors[part.ordinal()] = color == null ? NO_COLOR : color.getRGB() & 0xFFFFFF;
    }

    /** False if this turn has no room left for it. */
    boolean addMessage(Message message) {
        int total = messageBytes + message.content().length;
        if (messages.size() >= MAX_MESSAGES_PER_TURN || total > MAX_MESSAGE_BYTES_PER_TURN) {
            return false;
        }
        messageBytes = total;
        return messages.add(message);
    }

    void writeTo(Channel channel) {
        channel.write(distance);
        channel.write(bodyTurn);
        channel.write(gunTurn);
        channel.write(radarTurn);
        channel.write(maxSpeed);
        channel.write(maxTurn);
        channel.write(adjustGunForBody);
        channel.write(adjustRadarForGun);
        channel.write(adjustRadarForBody);
        channel.write(scan);
        channel.write(shotPower);
        channel.write(shotId);
        channel.write(shotAssisted);
        channel.write(shotHeading);
        for (int color : colors) {
            channel.write(color);
        }
        int messageCount = messages.size();
        channel.write(messageCount);
        for (int i = 0; i < messageCount; i++) {
            Message message = messages.get(i);
            channel.write(message.recipients() >>> 32);
            channel.write(message.recipients() & 0xFFFFFFFFL);
            channel.write(message.content());
        }
        forgetOneOffs();
    }

    private void forgetOneOffs() {
        scan = false;
        shotPower = 0;
        messages.clear();
        messageBytes = 0;
    }
}
