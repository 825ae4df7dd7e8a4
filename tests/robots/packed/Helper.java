package packed;

/** No robot. */
public class Helper {
    static String greeting() {
        return "hello from " + Helper.class.getName();
    }
}
