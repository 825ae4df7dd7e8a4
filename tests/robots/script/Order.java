package script;

import java.io.Serializable;
import java.util.Arrays;

/** A team message whose class each receiver must find with its own loader. */
final class Order implements Serializable {
    private static final long serialVersionUID = 1;

    final double[] target;

    Order(double x, double y) {
        target = new double[] {Dice.rounded(x), Dice.rounded(y)};
    }

    @Override
    public String toString() {
        return "attack " + Arrays.toString(target);
    }
}
