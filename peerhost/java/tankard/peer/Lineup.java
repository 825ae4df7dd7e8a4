package tankard.peer;

import java.util.ArrayList;
import java.util.List;

/** What this robot may know about the match: the rules, and who sits where. */
final class Lineup {
    /** The class name is empty for all but teammates, and the name may be a disguise. */
    record Seat(String name, String className, boolean teammate, boolean sentry) {}

    final int ownSeat;
    final int rounds;
    final int width;
    final int height;
    final double gunCooling;
    final int sentryBorder;
    final boolean inTeam;
    final boolean debug;
    final List<Seat> seats = new ArrayList<>();

    Lineup(Channel channel) {
        ownSeat = channel.readInt();
        rounds = channel.readInt();
        width = channel.readInt();
        height = channel.readInt();
        gunCooling = channel.readDouble();
        sentryBorder = channel.readInt();
        inTeam = channel.readBoolean();
        debug = channel.readBoolean();
        for (int left = channel.readInt(); left > 0; left--) {
            seats.add(new Seat(channel.readString(), channel.readString(), channel.readBoolean(),
                    channel.readBoolean()));
        }
    }

    Seat own() {
        return seats.get(ownSeat);
    }

    /** Null for no seat. */
    String nameOf(int seat) {
        return seat < 0 ? null : seats.get(seat).name();
    }
}
