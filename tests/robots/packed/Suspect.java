package packed;

/** Refers to forbidden things, and never uses them. */
public class Suspect extends robocode.JuniorRobot {
    Object[] neverCalled() {
        return new Object[] {java.net.Socket.class, ProcessBuilder.class, javax.swing.JFrame.class};
    }
}
