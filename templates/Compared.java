/** Keeps the two sides of an assert's comparison, for its message. It is added to a copy of a harness. */
final class $Compared {
    private static final int LONGEST = 90;
    private static final char BREAK = 1;
    private static Object left;
    private static Object right;

    static boolean left(boolean value) { left = value; return value; }
    static char left(char value) { left = value; return value; }
    static int left(int value) { left = value; return value; }
    static long left(long value) { left = value; return value; }
    static float left(float value) { left = value; return value; }
    static double left(double value) { left = value; return value; }
    static <T> T left(T value) { left = value; return value; }

    static boolean right(boolean value) { right = value; return value; }
    static char right(char value) { right = value; return value; }
    static int right(int value) { right = value; return value; }
    static long right(long value) { right = value; return value; }
    static float right(float value) { right = value; return value; }
    static double right(double value) { right = value; return value; }
    static <T> T right(T value) { right = value; return value; }

    static String report(String form) {
        return BREAK + form + BREAK + shown(left) + BREAK + shown(right) + BREAK;
    }

    private static String shown(Object value) {
        String inBrackets = java.util.Arrays.deepToString(new Object[] {value});
        String text = inBrackets.substring(1, inBrackets.length() - 1).replace("\n", "\\n");
        if (text.length() > LONGEST) text = text.substring(0, LONGEST) + "...";
        return value instanceof String ? '"' + text + '"' : value instanceof Character ? "'" + text + "'" : text;
    }
}
