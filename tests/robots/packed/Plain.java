package packed;

/** The simplest robot that needs a second class. */
public class Plain extends robocode.Robot {
    @Override
    public void run() {
        out.println(Helper.greeting());
    }
}
