package probe;

import java.util.ArrayList;
import java.util.List;
import robocode.AdvancedRobot;
import robocode.Bullet;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;

/** Fires once straight ahead and once aside, and looks its bullets up when it hears of them. */
public class Marksman extends AdvancedRobot {
    private final List<Bullet> fired = new ArrayList<>();

    @Override
    public void run() {
        for (int shot = 0; shot < 2; shot++) {
            while (getGunHeat() > 0) {
                execute();
            }
            fired.add(setFireBullet(1));
            turnGunRight(90);
        }
    }

    private void report(String what, Bullet seen) {
        int index = fired.indexOf(seen);
        Bullet kept = fired.get(index);
        out.printf("bullet %d %s at turn %d: active %b, victim %s%n", index, what, getTime(),
                kept.isActive(), kept.getVictim());
    }

    @Override
    public void onBulletHit(BulletHitEvent event) {
        report("hit", event.getBullet());
    }

    @Override
    public void onBulletMissed(BulletMissedEvent event) {
        report("missed", event.getBullet());
    }
}
