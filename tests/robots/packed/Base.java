package packed;

/** Passes on traits from a distance: one by class, one by interface. */
public abstract class Base extends robocode.AdvancedRobot {
    /** Makes a sentry of whatever implements it. */
    public interface Watchful extends robocode.BorderSentry {}
}
