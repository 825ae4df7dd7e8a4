package tankard.peer;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import robocode.MessageEvent;
import robocode.robotinterfaces.peer.ITeamRobotPeer;

/** The peer of a TeamRobot, which may also play alone. */
final class TeamPeer extends AdvancedPeer implements ITeamRobotPeer {
    private static final int MAX_MESSAGE_BYTES = 32_768;

    TeamPeer(Turns turns, DataFolder dataFolder) {
        super(turns, dataFolder);
    }

    @Override
    public String[] getTeammates() {
        getCall();
        List<String> names = new ArrayList<>();
        for (Lineup.Seat seat : lineup.seats) {
            if (seat.teammate() && seat != lineup.own()) {
                names.add(seat.name());
            }
        }
        return lineup.inTeam ? names.toArray(new String[0]) : null;
    }

    /** A robot counts as its own teammate. */
    @Override
    public boolean isTeammate(String name) {
        getCall();
        for (Lineup.Seat seat : lineup.seats) {
            if (seat.teammate() && seat.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void broadcastMessage(Serializable message) throws IOException {
        sendMessage(null, message);
    }

    @Override
    public void sendMessage(String name, Serializable message) throws IOException {
        setCall();
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(content)) {
            out.writeObject(message);
        }
        if (content.size() > MAX_MESSAGE_BYTES) {
            throw new IOException("A message of " + content.size() + " bytes is over the limit of "
                    + MAX_MESSAGE_BYTES);
        }
        getCall(); // Classic counts its own look at the sender's name.
        if (!orders.addMessage(new Orders.Message(recipients(name), content.toByteArray()))) {
            throw new IOException("Too many messages for one turn");
        }
    }

    /** Null means all the others. A name reaches everyone whose own begins with it. */
    private long recipients(String name) {
        long recipients = 0;
        for (int i = 0; i < lineup.seats.size(); i++) {
            Lineup.Seat seat = lineup.seats.get(i);
            boolean addressed = name == null
                    ? i != lineup.ownSeat
                    : seat.name().startsWith(name) || seat.className().startsWith(name);
            if (lineup.inTeam && seat.teammate() && addressed) {
                recipients |= 1L << i;
            }
        }
        return recipients;
    }

    @Override
    public List<MessageEvent> getMessageEvents() {
        return waiting(MessageEvent.class);
    }
}
