package packed;

/** An advanced sentry that names neither type itself. */
public class Guard extends Base implements Base.Watchful {}
