package probe;

import robocode.Robot;

/** Does nothing at all. */
public class Idler extends Robot {}
