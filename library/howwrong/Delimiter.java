package howwrong;

/**
 * The regular expressions that most programs use: one class of characters, perhaps repeated. Each operation is a single
 * pass, so it is quick on known text and merges well on unknown text.
 */
public final class Delimiter {
    private static final long DIGITS = 0x3ffL << '0';
    private static final long SPACES = 0x1fL << '\t' | 1L << ' ';
    private static final long WORD_LETTERS = 0x3ffffffL << 'A' - 64 | 0x3ffffffL << 'a' - 64 | 1L << '_' - 64;

    /** One bit for each ASCII character. All others are in the class, or none. */
    private long low;
    private long high;
    private boolean hasOthers;
    private boolean repeats;

    private Delimiter() {}

    /** Returns {@code null} for any other expression, well formed or not. */
    public static Delimiter parse(String regex) {
        char[] chars = regex.value;
        if (chars.length == 0) return null;
        Delimiter result = new Delimiter();
        int end;
        if (chars[0] == '[') {
            end = result.addBrackets(chars);
        } else if (chars[0] == '\\') {
            end = chars.length > 1 && result.addEscape(chars[1]) ? 2 : -1;
        } else {
            end = !isSpecial(chars[0]) && result.addRange(chars[0], chars[0]) ? 1 : -1;
        }
        if (end == chars.length) return result;
        result.repeats = true;
        return end > 0 && end == chars.length - 1 && chars[end] == '+' ? result : null;
    }

    private static boolean isSpecial(char c) {
        return c == '$' || c >= '(' && (c <= '+' || c == '.' || c == '?' || c == '^' || c == '{' || c == '|');
    }

    /** Whether a replacement stands for itself. */
    public static boolean isPlain(String replacement) {
        if (replacement == null) return false;
        for (char c : replacement.value) {
            if (c == '$' | c == '\\') return false;
        }
        return true;
    }

    /** Returns the position after the closing bracket, or -1. */
    private int addBrackets(char[] chars) {
        boolean isNegated = chars.length > 1 && chars[1] == '^';
        int first = isNegated ? 2 : 1;
        for (int i = first; i < chars.length; i++) {
            char c = chars[i];
            if (c == ']' && i > first) {
                if (isNegated) {
                    low = ~low;
                    high = ~high;
                    hasOthers = !hasOthers;
                }
                return i + 1;
            }
            if (c == '[' || c == ']' || c == '&' || i + 1 == chars.length) return -1;
            if (c == '\\') {
                if (!addEscape(chars[++i]) || startsRange(chars, i)) return -1;
            } else if (startsRange(chars, i)) {
                i += 2;
                if (chars[i] == '\\' || chars[i] == '[' || !addRange(c, chars[i])) return -1;
            } else if (!addRange(c, c)) {
                return -1;
            }
        }
        return -1;
    }

    private static boolean startsRange(char[] chars, int at) {
        return at + 2 < chars.length && chars[at + 1] == '-' && chars[at + 2] != ']';
    }

    private boolean addEscape(char c) {
        long lowBits;
        long highBits = 0;
        switch (c) {
            case 's', 'S' -> lowBits = SPACES;
            case 'd', 'D' -> lowBits = DIGITS;
            case 'w', 'W' -> {
                lowBits = DIGITS;
                highBits = WORD_LETTERS;
            }
            case 'n' -> lowBits = 1L << '\n';
            case 't' -> lowBits = 1L << '\t';
            case 'r' -> lowBits = 1L << '\r';
            default -> {
                return c < 128 && !Character.isLetterOrDigit(c) && addRange(c, c);
            }
        }
        boolean isNegated = c < 'a';
        low |= isNegated ? ~lowBits : lowBits;
        high |= isNegated ? ~highBits : highBits;
        hasOthers |= isNegated;
        return true;
    }

    private boolean addRange(char first, char last) {
        if (first > last || last >= 128) return false;
        if (first < 64) low |= -1L << first & -1L >>> 63 - Math.min(last, 63);
        if (last >= 64) high |= -1L << Math.max(first, 64) & -1L >>> 127 - last;
        return true;
    }

    private boolean has(char c) {
        if (c < 64) return (low >>> c & 1) != 0;
        if (c < 128) return (high >>> c & 1) != 0;
        if (hasOthers) Unicode.refuseSurrogate(c);
        return hasOthers;
    }

    public boolean matches(String text) {
        char[] chars = text.value;
        for (char c : chars) {
            if (!has(c)) return false;
        }
        return repeats ? chars.length > 0 : chars.length == 1;
    }

    public String replaceAll(String text, String replacement) {
        StringBuilder result = new StringBuilder();
        boolean changed = false;
        boolean inRun = false;
        for (char c : text.value) {
            boolean isMatch = has(c);
            if (!isMatch) {
                result.append(c);
            } else if (!inRun) {
                result.append(replacement);
            }
            changed |= isMatch;
            inRun = isMatch & repeats;
        }
        return changed ? result.toString() : text;
    }

    /** The number of pieces depends only on the first pass, so a program that just counts them needs no more. */
    public String[] split(String text, boolean keepsEmptyEnd) {
        char[] chars = text.value;
        int[] starts = new int[chars.length + 1];
        int[] ends = new int[chars.length + 1];
        int cuts = 0;
        int untilLastText = 0;
        boolean inRun = false;
        for (int i = 0; i < chars.length; i++) {
            if (has(chars[i])) {
                if (!inRun) ends[cuts++] = i;
                starts[cuts] = i + 1;
                inRun = repeats;
            } else {
                untilLastText = cuts + 1;
                inRun = false;
            }
        }
        ends[cuts] = chars.length;
        String[] pieces = new String[keepsEmptyEnd | chars.length == 0 ? cuts + 1 : untilLastText];
        for (int i = 0; i < pieces.length; i++) {
            pieces[i] = i == 0 && cuts == 0 ? text : String.part(chars, starts[i], ends[i]);
        }
        return pieces;
    }
}
