package tankard.peer;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import robocode.BattleEndedEvent;
import robocode.BattleResults;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.MessageEvent;
import robocode.RobotDeathEvent;
import robocode.RoundEndedEvent;
import robocode.ScannedRobotEvent;
import robocode.SkippedTurnEvent;
import robocode.WinEvent;
import robocode.util.Utils;

/**
 * Builds the API's events from a request. Bearings and distances are worked out here, because
 * Java's atan2 and hypot differ from C's in the last digit, and robots would notice.
 */
final class EventReader {
    /** As robot_event_type in server/engine/robot.h. */
    private enum Type {
        SCANNED,
        HIT_WALL,
        HIT_ROBOT,
        WAS_RAMMED,
        HIT_BY_BULLET,
        BULLET_HIT,
        BULLET_HIT_BULLET,
        BULLET_MISSED,
        OTHER_DIED,
        DIED,
        WON,
        ROUND_ENDED,
        SKIPPED_TURN
    }

    private static final Type[] TYPES = Type.values();

    private final Channel channel;
    private final Console console;
    private final Lineup lineup;
    private final ClassLoader robotLoader;

    EventReader(Channel channel, Console console, Lineup lineup, ClassLoader robotLoader) {
        this.channel = channel;
        this.console = console;
        this.lineup = lineup;
        this.robotLoader = robotLoader;
    }

    Event readEvent(int round) {
        return switch (TYPES[channel.readInt()]) {
            case SCANNED -> readScan();
            case HIT_WALL -> new HitWallEvent(channel.readDouble());
            case HIT_ROBOT -> readCollision(0);
            case WAS_RAMMED -> readCollision(Math.PI);
            case HIT_BY_BULLET -> new HitByBulletEvent(channel.readDouble(), readBullet());
            case BULLET_HIT -> new BulletHitEvent(readName(), channel.readDouble(), readBullet());
            case BULLET_HIT_BULLET -> new BulletHitBulletEvent(readBullet(), readBullet());
            case BULLET_MISSED -> new BulletMissedEvent(readBullet());
            case OTHER_DIED -> new RobotDeathEvent(readName());
            case DIED -> new DeathEvent();
            case WON -> new WinEvent();
            case ROUND_ENDED -> new RoundEndedEvent(round, channel.readInt(), channel.readInt());
            case SKIPPED_TURN -> new SkippedTurnEvent(channel.readInt());
        };
    }

    private String readName() {
        return lineup.nameOf(channel.readInt());
    }

    private Event readScan() {
        Lineup.Seat other = lineup.seats.get(channel.readInt());
        double energy = channel.readDouble();
        double dx = channel.readDouble();
        double dy = channel.readDouble();
        double bearing = Utils.normalRelativeAngle(Math.atan2(dx, dy) - channel.readDouble());
        return new ScannedRobotEvent(other.name(), energy, bearing, Math.hypot(dx, dy),
                channel.readDouble(), channel.readDouble(), other.sentry());
    }

    /** The rammed robot looks back along the rammer's line of sight, half a turn round. */
    private Event readCollision(double turnedBy) {
        String name = readName();
        double energy = channel.readDouble();
        double sight = Math.atan2(channel.readDouble(), channel.readDouble());
        double bearing = Utils.normalRelativeAngle(turnedBy + sight - channel.readDouble());
        return new HitRobotEvent(name, bearing, energy, channel.readBoolean());
    }

    private Bullet readBullet() {
        return new Bullet(channel.readDouble(), channel.readDouble(), channel.readDouble(),
                channel.readDouble(), readName(), readName(), channel.readBoolean(),
                channel.readInt());
    }

    Event readBattleEnded() {
        return new BattleEndedEvent(false,
                new BattleResults(channel.readString(), channel.readInt(), channel.readDouble(),
                        channel.readDouble(), channel.readDouble(), channel.readDouble(),
                        channel.readDouble(), channel.readDouble(), channel.readDouble(),
                        channel.readInt(), channel.readInt(), channel.readInt()));
    }

    /** Null if this robot's classes cannot make sense of it. */
    Event readMessage() {
        String sender = readName();
        try (ObjectInputStream in = new MessageStream(channel.readBytes())) {
            return new MessageEvent(sender, (Serializable) in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            e.printStackTrace(console.stream());
            return null;
        }
    }

    private final class MessageStream extends ObjectInputStream {
        MessageStream(byte[] content) throws IOException {
            super(new ByteArrayInputStream(content));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            return Class.forName(type.getName(), false, robotLoader);
        }
    }
}
