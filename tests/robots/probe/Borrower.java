package probe;

import robocode.Robot;

/** Needs Helper. */
public class Borrower extends Robot {
    @Override
    public void run() {
        out.println(Helper.help());
    }
}
