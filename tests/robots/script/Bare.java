package script;

import java.io.PrintStream;
import robocode.Event;
import robocode.ScannedRobotEvent;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;
import robocode.robotinterfaces.peer.*;

/** Extends nothing, and talks to its peer directly. */
public class Bare implements IBasicRobot {
    final Funnel funnel = new Funnel(this::see);
    IBasicRobotPeer peer;
    Diary diary;
    Dice dice;

    @Override
    public void setOut(PrintStream out) {
        diary = new Diary(out, () -> peer.getTime());
    }

    @Override
    public void setPeer(IBasicRobotPeer given) {
        peer = given;
        dice = new Dice(peer.getX(), peer.getY());
        diary.note(peer instanceof IStandardRobotPeer, peer instanceof IAdvancedRobotPeer,
                peer instanceof ITeamRobotPeer, peer instanceof IJuniorRobotPeer);
    }

    @Override
    public IBasicEvents getBasicEventListener() {
        return funnel;
    }

    @Override
    public Runnable getRobotRunnable() {
        return () -> {
            while (true) {
                act();
            }
        };
    }

    void act() {
        peer.move(dice.within(200));
        peer.turnBody(dice.within(2));
        peer.turnGun(dice.within(7));
        peer.rescan();
    }

    private void see(Event event) {
        diary.note(event);
        if (event instanceof ScannedRobotEvent) {
            diary.note(peer.setFire(dice.power()), peer.setFire(1), peer.getEnergy());
        }
    }
}
