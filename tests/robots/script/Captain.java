package script;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import robocode.*;

/** Tells its team where the enemy is, and tries every way of addressing a message. */
public class Captain extends Witness {
    @Override
    public void run() {
        String[] teammates = getTeammates();
        note(getName(), Arrays.toString(teammates), isTeammate(getName()), isTeammate(null));
        List<String> addresses =
                new ArrayList<>(List.of(getName(), "script.Dro", "script.Captain", "nobody", ""));
        if (teammates != null) {
            addresses.addAll(List.of(teammates));
        }
        send("nobody", new byte[32_000]);
        send(null, new byte[33_000]);
        send(null, new ArrayList<>(List.of(new Object())));
        send(null, null);
        while (true) {
            if (dice().oneIn(12)) {
                send(addresses.get(dice().below(addresses.size())), "hello at " + getTime());
                setAhead(dice().within(200));
                setTurnLeft(dice().within(90));
            }
            setTurnRadarLeft(45);
            execute();
        }
    }

    private void send(String address, Serializable message) {
        try {
            if (address == null) {
                broadcastMessage(message);
            } else {
                sendMessage(address, message);
            }
        } catch (IOException refusal) {
            note("not sent:", refusal.getClass().getSimpleName());
        }
    }

    @Override
    void react(Event event) {
        if (event instanceof ScannedRobotEvent) {
            ScannedRobotEvent contact = (ScannedRobotEvent) event;
            if (!isTeammate(contact.getName())) {
                double sight = getHeadingRadians() + contact.getBearingRadians();
                send(null,
                        new Order(getX() + contact.getDistance() * Math.sin(sight),
                                getY() + contact.getDistance() * Math.cos(sight)));
                shootAt(contact, 1);
            }
        }
    }
}
