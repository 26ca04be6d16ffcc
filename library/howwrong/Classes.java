package howwrong;

/**
 * The intrinsics of a run on a class of inputs, where a value may stand for many. Call the others only if {@link
 * #areRunning}.
 *
 * <p>There, a number that depends on the input is printed as one cell, and the {@code char[]} that holds it is spelt out
 * only when some code looks at its length or its characters. That splits the class, so code that reads numbers avoids it.
 */
public final class Classes {
    private Classes() {}

    public static native boolean areRunning();

    /** Whether a hash table should find its keys by equality alone, and so have no order of its own. */
    public static native boolean hidesHashes();

    /** Whether the program is starting a loop that gives the same result in any order of its items. */
    public static native boolean isOrderIrrelevant();

    /** A number below {@code options}. The class is run again with each, and has an answer only if they all agree. */
    public static native int pick(int options);

    /** As {@code condition ? a : b}, without splitting the class. */
    public static native int choose(boolean condition, int a, int b);

    /** An ASCII character in lower case, or else in upper case, without splitting the class. */
    public static char inCase(boolean isLower, char c) {
        return (char) (isLower ? choose(c >= 'A' & c <= 'Z', c + 32, c) : choose(c >= 'a' & c <= 'z', c - 32, c));
    }

    /** Whether the value is known to be an {@code int} in all but its type. */
    public static native boolean isWhole(double value);

    /** Whether the text has a number that is not spelt out. It is then not empty. */
    public static native boolean hasNumbers(char[] text);

    /** Whether the text is just one such number, an {@code int} or a {@code long}. */
    public static native boolean isWholeNumber(char[] text);

    public static native long wholeNumber(char[] text);

    /** Whether the text is just one such number, a {@code double} as {@code Double.toString} prints it. */
    public static native boolean isDouble(char[] text);

    public static native double doubleValue(char[] text);

    /**
     * The text with a cell for each number, which compares as a character beyond ASCII that is not a space. It serves to
     * find spaces and line ends. Neither it nor a position in it may reach any other code.
     */
    public static native char[] pack(char[] text);

    /** The inverse of {@link #pack}. */
    public static native char[] unpack(char[] packed);
}
