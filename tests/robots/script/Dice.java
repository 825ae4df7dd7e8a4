package script;

import java.util.Random;

/**
 * A robot's script for one round. It follows from the start position, so every battle has other
 * orders, and it leaves alone the generators that the engines seed differently.
 */
final class Dice {
    /** What robots really pass by mistake, or to mean "for ever". */
    private static final double[] ODD_AMOUNTS = {0, -0.0, 1e-7, 0.5, 1e12, Double.NaN,
            Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MAX_VALUE};

    private final Random random;

    Dice(double x, double y) {
        random = new Random(Math.round(x) * 7919 + Math.round(y) * 104_729);
    }

    int below(int bound) {
        return random.nextInt(bound * 101) % bound;
    }

    boolean oneIn(int count) {
        return below(count) == 0;
    }

    /** From -limit to limit. Whole numbers are common, since they land on the rules' edges. */
    double within(double limit) {
        double amount = (random.nextDouble() * 2 - 1) * limit;
        return oneIn(3) ? Math.rint(amount) : amount;
    }

    /** Only for calls that do not block. */
    double oddOrWithin(double limit) {
        return oneIn(8) ? ODD_AMOUNTS[below(ODD_AMOUNTS.length)] : within(limit);
    }

    /** Sometimes outside what the rules allow. */
    double power() {
        return oneIn(30) ? Double.NaN : 1.6 + within(1.8);
    }

    /** Robots act on rounded readings, so that they do not amplify the last digit. */
    static double rounded(double reading) {
        return Math.rint(reading * 1000) / 1000;
    }
}
