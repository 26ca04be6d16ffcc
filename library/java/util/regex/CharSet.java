package java.util.regex;

import howwrong.Classes;
import howwrong.Host;

/** A set of characters: a bit for each in ASCII, and a small tree that decides the rest. */
final class CharSet {
    private static final int RANGE = 0;
    private static final int NOT = 1;
    private static final int OR = 2;
    private static final int AND = 3;
    private static final int LETTERS = 4;
    private static final int NOT_MODELLED = 5;

    private final int kind;
    private long low;
    private long high;
    private char first;
    private char last;
    private CharSet left;
    private CharSet right;

    private CharSet(int kind, long low, long high, CharSet left, CharSet right) {
        this.kind = kind;
        this.low = low;
        this.high = high;
        this.left = left;
        this.right = right;
    }

    CharSet(char first, char last) {
        kind = RANGE;
        this.first = first;
        this.last = last;
        if (first < 64) low = -1L << first & -1L >>> 63 - Math.min(last, 63);
        if (first < 128 && last >= 64) high = -1L << Math.max(first, 64) & -1L >>> 127 - Math.min(last, 127);
    }

    /** The union of ranges, each given by its two ends. */
    static CharSet of(String ends) {
        char[] chars = ends.value;
        CharSet set = new CharSet(chars[0], chars[1]);
        for (int i = 2; i < chars.length; i += 2) set = set.or(new CharSet(chars[i], chars[i + 1]));
        return set;
    }

    /** What {@code \p{name}} stands for. */
    static CharSet named(String name) {
        return switch (name) {
            case "Lower" -> of("az");
            case "Upper" -> of("AZ");
            case "Alpha" -> of("azAZ");
            case "Digit" -> of("09");
            case "Alnum" -> of("azAZ09");
            case "Punct" -> of("!/:@[`{~");
            case "Graph" -> of("!~");
            case "Print" -> of(" ~");
            case "Blank" -> of("  \t\t");
            case "Space" -> of("  \t\r");
            case "XDigit" -> of("09afAF");
            case "Cntrl" -> of("\0\37\177\177");
            case "ASCII" -> of("\0\177");
            case "L", "IsL", "IsLetter", "javaLetter" -> of("azAZ").beyondAscii(LETTERS);
            case "IsAlphabetic" -> of("azAZ").beyondAscii(NOT_MODELLED);
            case "Ll", "IsLowercase", "javaLowerCase" -> of("az").beyondAscii(NOT_MODELLED);
            case "Lu", "IsUppercase", "javaUpperCase" -> of("AZ").beyondAscii(NOT_MODELLED);
            case "N", "Nd", "IsDigit", "javaDigit" -> of("09").beyondAscii(NOT_MODELLED);
            case "P" -> of("!#%*,/:;?@[]__{{}}").beyondAscii(NOT_MODELLED);
            case "Z", "Zs" -> of("  ").beyondAscii(NOT_MODELLED);
            case "javaWhitespace" -> of("\t\r\34 ").beyondAscii(NOT_MODELLED);
            default -> throw Parser.unusual();
        };
    }

    private CharSet beyondAscii(int others) {
        return new CharSet(others, low, high, null, null);
    }

    CharSet not() {
        return new CharSet(NOT, ~low, ~high, this, null);
    }

    CharSet or(CharSet other) {
        return new CharSet(OR, low | other.low, high | other.high, this, other);
    }

    CharSet and(CharSet other) {
        return new CharSet(AND, low & other.low, high & other.high, this, other);
    }

    /** Adds the other case of each ASCII letter. */
    CharSet ignoringCase() {
        long letters = (high | high >>> 32) & 0x7fffffeL;
        high |= letters | letters << 32;
        return this;
    }

    boolean has(char c) {
        // One question, so that a class of inputs is split only by the answer.
        if (Classes.areRunning() && c < 128) return c < 64 & (low >>> c & 1) != 0 | c >= 64 & (high >>> c & 1) != 0;
        if (c < 64) return (low >>> c & 1) != 0;
        if (c < 128) return (high >>> c & 1) != 0;
        return switch (kind) {
            case RANGE -> c >= first & c <= last;
            case NOT -> !left.has(c);
            case OR -> left.has(c) || right.has(c);
            case AND -> left.has(c) && right.has(c);
            case LETTERS -> Character.isLetter(c);
            default -> throw Host.unsupported("this character class on text that is not ASCII");
        };
    }
}
