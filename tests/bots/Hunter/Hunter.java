import dev.robocode.tankroyale.botapi.Bot;
import dev.robocode.tankroyale.botapi.events.ScannedBotEvent;

/** Drives in a ring, and fires at whatever its radar passes. */
public class Hunter extends Bot {
    public static void main(String[] arguments) {
        new Hunter().start();
    }

    @Override
    public void run() {
        System.out.println("Hunter in round " + getRoundNumber());
        while (isRunning()) {
            setTargetSpeed(4);
            setTurnRate(3);
            setGunTurnRate(10);
            go();
        }
    }

    @Override
    public void onScannedBot(ScannedBotEvent event) {
        setFire(3);
    }
}
