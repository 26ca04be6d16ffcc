package howwrong;

/** What {@code Character} and {@code String} need to know of the characters from 128 to U+FFFF. */
public final class Unicode {
    private static final int LETTER = 1;
    private static final int DIGIT = 2;
    private static final int LOWER_CASE = 4;
    private static final int UPPER_CASE = 8;
    private static final int WHITESPACE = 16;
    private static final int SPACE = 32;
    private static final int ALPHABETIC = 64;
    private static final int OTHER_NUMBER = 128;
    private static final int GROWS_IN_UPPER_CASE = 256;

    private Unicode() {}

    /** A table is a row of runs. Each has its first character, then two values that its characters take in turn. */
    private static char lookUp(String table, char c) {
        char[] runs = table.value;
        int run = 0;
        for (int step = 2048; step > 0; step /= 2) {
            int later = run + 3 * step;
            if (later < runs.length && runs[later] <= c) run = later;
        }
        return runs[run + 1 + (c - runs[run] & 1)];
    }

    private static boolean has(char c, int property) {
        return (lookUp(UnicodeData.PROPERTIES, c) & property) != 0;
    }

    /** A character with the code point's properties. U+FFFF has none, like a number that is no code point. */
    public static char narrow(int codePoint) {
        if (codePoint >= 0 && codePoint <= 0xffff) return (char) codePoint;
        if (codePoint < 0 || codePoint > 0x10ffff) return 0xffff;
        throw Host.unsupported("characters beyond U+FFFF");
    }

    public static void refuseSurrogate(char c) {
        if (c >= 0xd800 && c <= 0xdfff) throw Host.unsupported("characters beyond U+FFFF");
    }

    public static boolean isLetter(char c) {
        return has(c, LETTER);
    }

    public static boolean isDigit(char c) {
        return has(c, DIGIT);
    }

    public static boolean isLowerCase(char c) {
        return has(c, LOWER_CASE);
    }

    public static boolean isUpperCase(char c) {
        return has(c, UPPER_CASE);
    }

    public static boolean isWhitespace(char c) {
        return has(c, WHITESPACE);
    }

    public static boolean isSpaceChar(char c) {
        return has(c, SPACE);
    }

    public static boolean isAlphabetic(char c) {
        return has(c, ALPHABETIC);
    }

    public static int digit(char c) {
        char zero = lookUp(UnicodeData.ZEROS, c);
        return zero == 0 ? -1 : c - zero;
    }

    public static int numericValue(char c) {
        if (!has(c, OTHER_NUMBER)) return digit(c);
        if (c > 0xff) throw Host.unsupported("the value of a numeral that is not a digit");
        // Latin-1 has three fractions and three superscripts.
        return c > 0xb9 ? -2 : c == 0xb9 ? 1 : c - 0xb0;
    }

    public static char toLowerCase(char c) {
        return (char) (c + lookUp(UnicodeData.TO_LOWER, c));
    }

    public static char toUpperCase(char c) {
        return (char) (c + lookUp(UnicodeData.TO_UPPER, c));
    }

    public static char withoutCase(char c) {
        refuseSurrogate(c);
        return Character.toLowerCase(toUpperCase(c));
    }

    public static String lowerCase(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            refuseSurrogate(chars[i]);
            if (chars[i] == 0x130 | chars[i] == 0x3a3) throw Host.unsupported("lower-casing a dotted I or a sigma");
            chars[i] = Character.toLowerCase(chars[i]);
        }
        return Host.sameItems(chars, text.value) ? text : new String(chars);
    }

    public static String upperCase(String text) {
        StringBuilder result = new StringBuilder();
        for (char c : text.value) {
            refuseSurrogate(c);
            if (c == 0xdf) {
                result.append("SS");
            } else if (c > 0xff && has(c, GROWS_IN_UPPER_CASE)) {
                throw Host.unsupported("upper-casing a ligature");
            } else {
                result.append(Character.toUpperCase(c));
            }
        }
        return text.contentEquals(result) ? text : result.toString();
    }
}
