package script;

/** Only watches, and so dies of inactivity if nobody else obliges. */
public class Idler extends Witness {}
