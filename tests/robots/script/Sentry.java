package script;

import robocode.BorderSentry;

/** Drives at random, so it keeps running into the inner edge of the border. */
public class Sentry extends Driver implements BorderSentry {}
