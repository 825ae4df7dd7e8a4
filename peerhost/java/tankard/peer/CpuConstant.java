package tankard.peer;

/**
 * Classic Robocode gives a robot, each turn, the time that this machine takes for 6,250 steps of a
 * fixed mix of Java's mathematics. This times the same mix, but in a fraction of a second.
 */
final class CpuConstant {
    private static final int STEPS = 6250;
    private static final int BATCHES = 16;
    private static final int LOGARITHMS_PER_STEP = 6;
    private static final int EXPONENTIALS_PER_STEP = 62;

    /** Keeps the compiler from dropping the work. */
    private static volatile double sink;

    private CpuConstant() {}

    /** The best batch, in CPU time: the others were slowed by the interpreter or by cold caches. */
    static long measureNanos() {
        long best = Long.MAX_VALUE;
        for (int batch = 0; batch < BATCHES; batch++) {
            long start = Native.threadCpuNanos();
            for (int step = 0; step < STEPS; step++) {
                sink = step();
            }
            best = Math.min(best, Native.threadCpuNanos() - start);
        }
        return best;
    }

    private static double step() {
        double angle = Math.atan(Math.random());
        double logarithms = 0;
        for (int i = 0; i < LOGARITHMS_PER_STEP; i++) {
            logarithms += Math.log(angle);
        }
        double exponent = Math.random();
        double exponentials = 0;
        for (int i = 0; i < EXPONENTIALS_PER_STEP; i++) {
            exponentials += Math.exp(exponent);
        }
        double root = Math.cbrt(10 * Math.random());
        return Math.hypot(Math.sqrt(Math.abs(logarithms)), root) / exponentials;
    }
}
