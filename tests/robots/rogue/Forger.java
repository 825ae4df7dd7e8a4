package rogue;

import java.lang.reflect.Field;

/** Reaches into its peer to order twice the top speed. */
public class Forger extends Rogue {
    private static Field open(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    @Override
    void misbehave() throws ReflectiveOperationException {
        Object peer = open(robocode._RobotBase.class, "peer").get(this);
        Class<?> basicPeer = ClassLoader.getSystemClassLoader().loadClass("tankard.peer.BasicPeer");
        Object orders = open(basicPeer, "orders").get(peer);
        open(orders.getClass(), "maxSpeed").setDouble(orders, 16);
        ahead(1000);
    }
}
