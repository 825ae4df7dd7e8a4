package packed;

/** Cannot be created without an argument. */
public class Picky extends robocode.Robot {
    public Picky(int unused) {}
}
