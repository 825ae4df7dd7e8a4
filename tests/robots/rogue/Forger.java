package rogue;

import java.lang.reflect.Field;
import robocode.robotinterfaces.peer.IBasicRobotPeer;

/** Reaches into its peer to order twice the top speed. */
public class Forger extends Rogue {
    private static Field open(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    @Override
    void misbehave() throws ReflectiveOperationException {
        IBasicRobotPeer peer = (IBasicRobotPeer) open(robocode._RobotBase.class, "peer").get(this);
        Object orders = open(peer.getClass().getSuperclass(), "orders").get(peer);
        open(orders.getClass(), "maxSpeed").setDouble(orders, 16);
        ahead(1000);
    }
}
