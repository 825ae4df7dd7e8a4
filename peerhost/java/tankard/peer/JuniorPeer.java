package tankard.peer;

import robocode.Rules;
import robocode.robotinterfaces.peer.IJuniorRobotPeer;

/** The peer of a JuniorRobot, which adds driving along an arc. */
final class JuniorPeer extends BasicPeer implements IJuniorRobotPeer {
    JuniorPeer(Turns turns) {
        super(turns);
    }

    @Override
    public void turnAndMove(double distance, double radians) {
        if (distance == 0) {
            turnBody(radians);
            return;
        }
        double ownMaxSpeed = orders.maxSpeed;
        double ownMaxTurn = orders.maxTurn;
        double length = Math.abs(distance);

        // The speed at which the tightest turn that the rules allow follows this arc.
        double degreesPerUnit = Math.abs(Math.toDegrees(radians)) / length;
        double speed = Math.min(Rules.MAX_VELOCITY, 10 / (degreesPerUnit + 0.75));
        orders.setMaxSpeed(speed);
        orderMove(distance);
        orderBodyTurn(radians);
        for (int left = estimateTurns(length, speed); left >= 0; left--) {
            orders.setMaxTurn(getVelocity() * radians / length);
            execute();
        }
        orders.maxSpeed = ownMaxSpeed;
        orders.maxTurn = ownMaxTurn;
    }

    /**
     * Classic's estimate: each unit of speed costs a turn, and every second one a turn to brake.
     */
    private static int estimateTurns(double length, double topSpeed) {
        int turnCount = 0;
        int covered = 0;
        for (int speed = 1; speed < topSpeed; speed++) {
            boolean brakes = speed >= 3 && speed % 2 == 1;
            covered += brakes ? 2 * speed - 2 : speed;
            if (covered >= length) {
                return turnCount;
            }
            turnCount += brakes ? 2 : 1;
        }
        return turnCount + (int) ((length - covered) / topSpeed + 1);
    }
}
