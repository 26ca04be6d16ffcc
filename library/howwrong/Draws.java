package howwrong;

/**
 * Unseeded randomness. Each draw is an input of the exercise, which picks one of many equal parts of the range. Every way
 * to draw is monotonic in it, so {@code nextInt(6)} and {@code (int) (Math.random() * 6)} agree.
 */
public final class Draws {
    private static int taken;

    private Draws() {}

    private static int next() {
        if (Host.mostDraws() == 0) throw Host.unsupported("randomness");
        if (taken == Host.mostDraws()) throw Host.unknown();
        return Host.draw(taken++);
    }

    /** One of the {@code count} numbers from {@code first} on. A part that lies across two of them is left open. */
    public static long among(long first, long count) {
        int part = next();
        int parts = (int) Host.valuesOfADraw();
        if (count <= 0 || count > parts) {
            throw Host.unsupported("a random draw among more values than the exercise's `sides` allow for");
        }
        long drawn = first + (parts % count == 0 ? part / (parts / (int) count) : unevenly(part, parts, count));
        Host.noteDrawnLong(drawn);
        return drawn;
    }

    private static int unevenly(long part, long parts, long count) {
        long lowest = part * count / parts;
        if (((part + 1) * count - 1) / parts != lowest) throw Host.unknown();
        return (int) lowest;
    }

    public static boolean coin() {
        int part = next();
        int parts = (int) Host.valuesOfADraw();
        if (parts % 2 == 1 && part == parts / 2) throw Host.unknown();
        Host.noteDrawnBoolean(part >= parts / 2);
        return part >= parts / 2;
    }

    /** The middle of the part, between 0 and 1. */
    public static double fraction() {
        double drawn = (next() + 0.5) / Host.valuesOfADraw();
        Host.noteDrawnDouble(drawn);
        return drawn;
    }
}
