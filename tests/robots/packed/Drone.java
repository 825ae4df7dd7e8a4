package packed;

/** A droid. */
public class Drone extends Leader implements robocode.Droid {}
