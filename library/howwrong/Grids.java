package howwrong;

/** Creates the inner dimensions of {@code new T[a][b]...}. */
public final class Grids {
    private Grids() {}

    /** Checks every length, as the JVM does before it allocates, and returns the outermost. */
    public static int outerLength(int[] lengths) {
        for (int length : lengths) {
            if (length < 0) throw new NegativeArraySizeException("" + length);
        }
        return lengths[0];
    }

    /** Gives {@code rows} its rows, of {@code lengths[level]} items each, and so on inwards. */
    public static void fill(Object[] rows, int[] lengths, int level) {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = Host.newRow(rows, lengths[level]);
            if (level + 1 < lengths.length) fill((Object[]) rows[i], lengths, level + 1);
        }
    }
}
