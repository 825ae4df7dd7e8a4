package script;

import robocode.robotinterfaces.IAdvancedEvents;
import robocode.robotinterfaces.IAdvancedRobot;
import robocode.robotinterfaces.peer.IAdvancedRobotPeer;

/** Advanced by its interface alone, so walls hurt it and nothing assists its aim. */
public class BareAdvanced extends Bare implements IAdvancedRobot {
    @Override
    public IAdvancedEvents getAdvancedEventListener() {
        return funnel;
    }

    @Override
    void act() {
        IAdvancedRobotPeer advanced = (IAdvancedRobotPeer) peer;
        advanced.setMove(dice.within(900));
        advanced.setTurnBody(dice.within(2));
        advanced.turnGun(dice.within(12));
    }
}
