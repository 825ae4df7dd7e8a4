package script;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import robocode.*;

/** Every order of an advanced robot, odd values included, with an eye on its own bullets. */
public class Driver extends Witness {
    private final List<Bullet> bullets = new ArrayList<>();

    // clang-format off
    private final Runnable[] orders = {
            () -> setAhead(dice().oddOrWithin(400)),
            () -> setBack(dice().within(20)),
            () -> setTurnLeft(dice().oddOrWithin(200)),
            () -> setTurnRight(90 - getHeading() % 90),
            () -> setTurnLeftRadians(dice().within(0.1)),
            () -> setTurnRightRadians(dice().within(4)),
            () -> setTurnGunLeft(dice().oddOrWithin(200)),
            () -> setTurnGunLeftRadians(dice().within(0.3)),
            () -> setTurnGunRightRadians(dice().within(4)),
            () -> setTurnRadarLeft(dice().oddOrWithin(900)),
            () -> setTurnRadarRight(720),
            () -> setTurnRadarLeftRadians(dice().within(1)),
            () -> setTurnRadarRightRadians(dice().within(20)),
            () -> setMaxVelocity(dice().oddOrWithin(14)),
            () -> setMaxTurnRate(dice().oddOrWithin(16)),
            () -> setAdjustGunForRobotTurn(dice().oneIn(2)),
            () -> setAdjustRadarForGunTurn(dice().oneIn(2)),
            () -> setAdjustRadarForRobotTurn(dice().oneIn(2)),
            () -> setFire(dice().power()),
            () -> setStop(dice().oneIn(2)),
            this::setStop,
            this::setResume,
            this::repaint,
    };

    private final Runnable[] blockingOrders = {
            () -> turnLeftRadians(dice().within(0.2)),
            () -> turnRightRadians(dice().within(0.2)),
            () -> turnGunLeftRadians(dice().within(1)),
            () -> turnGunRightRadians(dice().within(1)),
            () -> turnRadarLeftRadians(dice().within(3)),
            () -> turnRadarRightRadians(dice().within(3)),
            this::driveAndWait,
    };
    // clang-format on

    @Override
    public void run() {
        while (true) {
            while (dice().oneIn(2)) {
                orders[dice().below(orders.length)].run();
                noteOrders();
            }
            if (dice().oneIn(40)) {
                setMaxTurnRate(10);
                setMaxVelocity(8);
                setTurnRight(0);
                setTurnGunRight(0);
                blockingOrders[dice().below(blockingOrders.length)].run();
            }
            execute();
            note(bullets);
            bullets.removeIf(bullet -> !bullet.isActive());
        }
    }

    private void driveAndWait() {
        setAhead(dice().within(60));
        waitFor(new MoveCompleteCondition(this));
    }

    private void noteOrders() {
        note(getDistanceRemaining(), getTurnRemaining(), getGunTurnRemaining(),
                getRadarTurnRemaining(), getTurnRemainingRadians(), getGunTurnRemainingRadians(),
                getRadarTurnRemainingRadians(), isAdjustGunForRobotTurn(),
                isAdjustRadarForGunTurn(), isAdjustRadarForRobotTurn(), getEnergy(), getGunHeat(),
                getHeadingRadians(), getGunHeadingRadians(), getRadarHeadingRadians());
    }

    private void repaint() {
        Color color = dice().oneIn(5) ? null : new Color(dice().below(1 << 16) << 4);
        setBodyColor(color);
        setBulletColor(color);
        if (dice().oneIn(2)) {
            setGunColor(color);
            setRadarColor(color);
            setScanColor(color);
        }
    }

    @Override
    void react(Event event) {
        if (event instanceof ScannedRobotEvent) {
            Bullet bullet = shootAt((ScannedRobotEvent) event, dice().power());
            if (bullet != null) {
                bullets.add(bullet);
            }
        } else if (event instanceof BulletHitEvent) {
            note("which of mine", bullets.indexOf(((BulletHitEvent) event).getBullet()));
        }
    }
}
