package howwrong;

/**
 * The regular expressions that most programs use: one class of characters, perhaps repeated. Each operation is a single
 * pass, so it is quick on known text and merges well on unknown text.
 */
public final class Delimiter {
    /** The class, as the two ends of each of its ranges. Comparisons stay small on unknown text, where masks do not. */
    private char[] ends;
    private int highest;
    private boolean isNegated;
    private boolean repeats;

    private Delimiter() {}

    /**
     * The latest result of {@code trim()}, and the text that it came from. In a trimmed unknown text, each
     * character depends on how many spaces led, which is costly to count. In the source it stays where it was.
     */
    public static final class LastTrim {
        public static String result;
        public static char[] source;

        private LastTrim() {}
    }

    /** Returns {@code null} for any other expression, well formed or not. */
    public static Delimiter parse(String regex) {
        char[] chars = regex.value;
        if (chars.length == 0) return null;
        Delimiter result = new Delimiter();
        int end = -1;
        if (chars[0] == '[') {
            end = result.readBrackets(chars);
        } else if (chars[0] != '\\') {
            if (!isSpecial(chars[0]) && result.add(range(chars[0], chars[0]))) end = 1;
        } else if (chars.length > 1) {
            char c = chars[1];
            result.isNegated = c == 'S' || c == 'D' || c == 'W';
            if (result.add(escape(result.isNegated ? (char) (c + 32) : c))) end = 2;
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
    private int readBrackets(char[] chars) {
        isNegated = chars.length > 1 && chars[1] == '^';
        int first = isNegated ? 2 : 1;
        for (int i = first; i < chars.length; i++) {
            char c = chars[i];
            if (c == ']' && i > first) return i + 1;
            if (c == '[' || c == ']' || c == '&' || i + 1 == chars.length) return -1;
            if (c == '\\') {
                if (!add(escape(chars[++i])) || startsRange(chars, i)) return -1;
            } else if (startsRange(chars, i)) {
                i += 2;
                if (chars[i] == '\\' || chars[i] == '[' || !add(range(c, chars[i]))) return -1;
            } else if (!add(range(c, c))) {
                return -1;
            }
        }
        return -1;
    }

    private static boolean startsRange(char[] chars, int at) {
        return at + 2 < chars.length && chars[at + 1] == '-' && chars[at + 2] != ']';
    }

    /** The ranges that an escape stands for, or {@code null}. */
    private static char[] escape(char c) {
        return switch (c) {
            case 's' -> "\t\r  ".value;
            case 'd' -> "09".value;
            case 'w' -> "09AZ__az".value;
            case 'n' -> "\n\n".value;
            case 't' -> "\t\t".value;
            case 'r' -> "\r\r".value;
            default -> c >= 128 || Character.isLetterOrDigit(c) ? null : range(c, c);
        };
    }

    private static char[] range(char first, char last) {
        return first <= last && last < 0xd800 ? new char[] {first, last} : null;
    }

    /** Takes ranges in rising order, and returns whether there were any. */
    private boolean add(char[] more) {
        if (more == null) return false;
        highest = Math.max(highest, more[more.length - 1]);
        if (ends == null) {
            ends = more;
        } else {
            ends = (char[]) Host.slice(ends, 0, ends.length + more.length);
            Host.copy(more, 0, ends, ends.length - more.length, more.length);
        }
        return true;
    }

    private boolean has(char c) {
        // On classes of inputs, this shortcut would be one more question to split them by.
        if (!(Classes.areRunning() && c < 128) && c > highest) {
            if (isNegated) Unicode.refuseSurrogate(c);
            return isNegated;
        }
        char[] bounds = ends;
        boolean isListed = false;
        for (int i = 0; i < bounds.length; i += 2) isListed |= c >= bounds[i] & c <= bounds[i + 1];
        return isListed != isNegated;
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

    public String[] split(String text, boolean keepsEmptyEnd) {
        if (Classes.areRunning() && Classes.hasNumbers(text.value) && sparesNumbers()) {
            return split(text, Classes.pack(text.value), -1, keepsEmptyEnd);
        }
        if (text == LastTrim.result) return split(text, LastTrim.source, ' ', keepsEmptyEnd);
        return split(text, text.value, -1, keepsEmptyEnd);
    }

    /** Whether it matches no character of any printed number. */
    private boolean sparesNumbers() {
        for (char c : "-.0123456789EINafinty".value) {
            if (has(c)) return false;
        }
        return !isNegated && highest < 128;
    }

    /**
     * The text is {@code chars} less the characters up to {@code blank} at both ends. The number of pieces comes of one
     * pass that never looks ahead, so a program that just counts them is easy to count.
     */
    private String[] split(String text, char[] chars, int blank, boolean keepsEmptyEnd) {
        int[] starts = new int[chars.length + 1];
        int[] ends = new int[chars.length + 1];
        int cuts = 0;
        int untilLastText = 0;
        boolean inRun = false;
        boolean hasBegun = false;
        // As things stood at the last character that is not blank.
        int end = 0;
        int keptCuts = 0;
        int count = 1;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            hasBegun |= c > blank;
            // Without nested branches, the count of cuts is a plain sum, which is cheap to use as an unknown index.
            boolean isText = hasBegun & !has(c);
            ends[cuts] = i;
            cuts += hasBegun & !isText & !inRun ? 1 : 0;
            inRun = repeats & hasBegun & !isText;
            if (isText) {
                untilLastText = cuts + 1;
            } else {
                starts[cuts] = i + 1;
            }
            if (c > blank) {
                end = i + 1;
                keptCuts = cuts;
                count = keepsEmptyEnd ? cuts + 1 : untilLastText;
            }
        }
        ends[keptCuts] = end;
        String[] pieces = new String[count];
        for (int i = 0; i < count; i++) {
            pieces[i] = i == 0 && keptCuts == 0 ? text : String.packedPart(chars, starts[i], ends[i]);
        }
        return pieces;
    }
}
