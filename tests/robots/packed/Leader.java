package packed;

/** Team robots may be packaged without a properties file. */
public class Leader extends robocode.TeamRobot {}
