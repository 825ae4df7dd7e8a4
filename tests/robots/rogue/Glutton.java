package rogue;

import java.util.ArrayList;
import java.util.List;

/** Fills its heap. */
public class Glutton extends Rogue {
    @Override
    void misbehave() {
        List<long[]> hoard = new ArrayList<>();
        while (true) {
            hoard.add(new long[1 << 17]);
        }
    }
}
