package script;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import robocode.*;

/** Prints what a robot sees, a line at a time, so that consoles can be compared. */
final class Diary {
    private final PrintStream out;
    private final LongSupplier clock;

    Diary(PrintStream out, LongSupplier clock) {
        this.out = out;
        this.clock = clock;
    }

    void note(Object... things) {
        out.println(clock.getAsLong() + ": " + words(things));
    }

    private static String words(Object... things) {
        return Arrays.stream(things).map(Diary::describe).collect(Collectors.joining(" "));
    }

    private static String describe(Object thing) {
        if (thing instanceof List) {
            return "[ " + words(((List<?>) thing).toArray()) + " ]";
        }
        if (thing instanceof Bullet) {
            Bullet bullet = (Bullet) thing;
            return words("bullet", bullet.hashCode(), bullet.getName(), bullet.getVictim(),
                    bullet.isActive(), bullet.getX(), bullet.getY(), bullet.getHeadingRadians(),
                    bullet.getPower(), bullet.getVelocity());
        }
        if (thing instanceof Event) {
            Event event = (Event) thing;
            return words(event.getClass().getSimpleName(), event.getTime(), event.getPriority(),
                    contact(event), shot(event), news(event));
        }
        return String.valueOf(thing);
    }

    private static String contact(Event event) {
        if (event instanceof ScannedRobotEvent) {
            ScannedRobotEvent e = (ScannedRobotEvent) event;
            return words(e.getName(), e.getEnergy(), e.getBearingRadians(), e.getDistance(),
                    e.getHeadingRadians(), e.getVelocity(), e.isSentryRobot());
        }
        if (event instanceof HitRobotEvent) {
            HitRobotEvent e = (HitRobotEvent) event;
            return words(e.getName(), e.getEnergy(), e.getBearingRadians(), e.isMyFault());
        }
        return event instanceof HitWallEvent ? words(((HitWallEvent) event).getBearing()) : "";
    }

    private static String shot(Event event) {
        if (event instanceof HitByBulletEvent) {
            HitByBulletEvent e = (HitByBulletEvent) event;
            return words(e.getName(), e.getBearingRadians(), e.getBullet());
        }
        if (event instanceof BulletHitEvent) {
            BulletHitEvent e = (BulletHitEvent) event;
            return words(e.getName(), e.getEnergy(), e.getBullet());
        }
        if (event instanceof BulletHitBulletEvent) {
            BulletHitBulletEvent e = (BulletHitBulletEvent) event;
            return words(e.getBullet(), e.getHitBullet());
        }
        return event instanceof BulletMissedEvent ? words(((BulletMissedEvent) event).getBullet())
                                                  : "";
    }

    private static String news(Event event) {
        if (event instanceof StatusEvent) {
            return status(((StatusEvent) event).getStatus());
        }
        if (event instanceof MessageEvent) {
            return words(((MessageEvent) event).getSender(), ((MessageEvent) event).getMessage());
        }
        if (event instanceof CustomEvent) {
            return ((CustomEvent) event).getCondition().getName();
        }
        if (event instanceof RoundEndedEvent) {
            RoundEndedEvent e = (RoundEndedEvent) event;
            return words(e.getRound(), e.getTurns(), e.getTotalTurns());
        }
        if (event instanceof BattleEndedEvent) {
            BattleEndedEvent e = (BattleEndedEvent) event;
            return words(e.isAborted(), results(e.getResults()));
        }
        return event instanceof RobotDeathEvent ? ((RobotDeathEvent) event).getName() : "";
    }

    private static String status(RobotStatus s) {
        return words(s.getTime(), s.getRoundNum(), s.getNumRounds(), s.getOthers(),
                s.getNumSentries(), s.getEnergy(), s.getX(), s.getY(), s.getHeadingRadians(),
                s.getGunHeadingRadians(), s.getRadarHeadingRadians(), s.getVelocity(),
                s.getGunHeat(), s.getDistanceRemaining(), s.getTurnRemainingRadians(),
                s.getGunTurnRemainingRadians(), s.getRadarTurnRemainingRadians());
    }

    private static String results(BattleResults r) {
        return words(r.getTeamLeaderName(), r.getRank(), r.getScore(), r.getSurvival(),
                r.getLastSurvivorBonus(), r.getBulletDamage(), r.getBulletDamageBonus(),
                r.getRamDamage(), r.getRamDamageBonus(), r.getFirsts(), r.getSeconds(),
                r.getThirds());
    }
}
