package probe;

import robocode.Robot;

/** Uses library.Helper, which is not in its jar. */
public class Borrower extends Robot {
    @Override
    public void run() {
        try {
            out.println(Class.forName("library.Helper").getMethod("help").invoke(null));
        } catch (ReflectiveOperationException e) {
            out.println(e.getClass().getSimpleName());
        }
    }
}
