package tankard.peer;

import robocode.robotinterfaces.peer.IStandardRobotPeer;

/** The peer of a plain Robot. */
class StandardPeer extends BasicPeer implements IStandardRobotPeer {
    private record Remainders(double distance, double bodyTurn, double gunTurn, double radarTurn) {}

    /** What resume() goes back to. It survives from round to round, as in classic. */
    private Remainders saved = new Remainders(0, 0, 0, 0);

    private boolean stopped;
    private boolean radarForBodyChosen;

    StandardPeer(Turns turns) {
        super(turns);
    }

    @Override
    void beginRound() {
        super.beginRound();
        stopped = true; // Classic's quirk: a round's first stop() saves nothing.
        radarForBodyChosen = false;
    }

    final void orderStop(boolean overwrite) {
        if (!stopped || overwrite) {
            saved = new Remainders(getDistanceRemaining(), getBodyTurnRemaining(),
                    getGunTurnRemaining(), getRadarTurnRemaining());
        }
        stopped = true;
        order(new Remainders(0, 0, 0, 0));
    }

    final void orderResume() {
        if (stopped) {
            stopped = false;
            order(saved);
        }
    }

    private void order(Remainders remainders) {
        orders.distance = remainders.distance();
        orders.bodyTurn = remainders.bodyTurn();
        orders.gunTurn = remainders.gunTurn();
        orders.radarTurn = remainders.radarTurn();
    }

    @Override
    public void stop(boolean overwrite) {
        orderStop(overwrite);
        execute();
    }

    @Override
    public void resume() {
        orderResume();
        execute();
    }

    @Override
    public void turnRadar(double radians) {
        orders.radarTurn = radians;
        do {
            execute();
        } while (getRadarTurnRemaining() != 0);
    }

    @Override
    public void setAdjustGunForBodyTurn(boolean adjust) {
        setCall();
        orders.adjustGunForBody = adjust;
    }

    @Override
    public void setAdjustRadarForGunTurn(boolean adjust) {
        setCall();
        orders.adjustRadarForGun = adjust;
        if (!radarForBodyChosen) {
            orders.adjustRadarForBody = adjust;
        }
    }

    @Override
    public void setAdjustRadarForBodyTurn(boolean adjust) {
        setCall();
        orders.adjustRadarForBody = adjust;
        radarForBodyChosen = true;
    }
}
