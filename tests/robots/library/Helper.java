package library;

/** Stands in for a library that a robot uses but does not ship. */
public final class Helper {
    private Helper() {}

    public static String help() {
        return "helped";
    }
}
