package java.lang;

import howwrong.Classes;
import howwrong.Host;
import howwrong.Unicode;
import java.io.Serializable;

/** ASCII is tested here by ranges, which stay small when the character is unknown. The rest is looked up. */
public final class Character implements Serializable, Comparable<Character> {
    public static final char MIN_VALUE = 0;
    public static final char MAX_VALUE = 0xffff;
    public static final int MIN_RADIX = 2;
    public static final int MAX_RADIX = 36;
    public static final int SIZE = 16;
    public static final int BYTES = 2;

    private final char value;
    private boolean shared;

    public Character(char value) {
        this.value = value;
    }

    public static Character valueOf(char value) {
        Character box = new Character(value);
        box.shared = value <= 127;
        return box;
    }

    public char charValue() {
        return value;
    }

    @Override
    public String toString() {
        return "" + value;
    }

    public static String toString(char value) {
        return "" + value;
    }

    public static String toString(int codePoint) {
        return new String(toChars(codePoint));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Character && ((Character) other).value == value;
    }

    @Override
    public int hashCode() {
        return value;
    }

    public static int hashCode(char value) {
        return value;
    }

    @Override
    public int compareTo(Character other) {
        return value - other.value;
    }

    public static int compare(char a, char b) {
        return a - b;
    }

    public static boolean isDigit(char c) {
        if (c >= 128) return Unicode.isDigit(c);
        return c >= '0' & c <= '9';
    }

    public static boolean isDigit(int codePoint) {
        return isDigit(Unicode.narrow(codePoint));
    }

    public static boolean isLetter(char c) {
        if (c >= 128) return Unicode.isLetter(c);
        return c >= 'a' & c <= 'z' | c >= 'A' & c <= 'Z';
    }

    public static boolean isLetter(int codePoint) {
        return isLetter(Unicode.narrow(codePoint));
    }

    public static boolean isLetterOrDigit(char c) {
        if (c >= 128) return Unicode.isLetter(c) || Unicode.isDigit(c);
        return c >= 'a' & c <= 'z' | c >= 'A' & c <= 'Z' | c >= '0' & c <= '9';
    }

    public static boolean isLetterOrDigit(int codePoint) {
        return isLetterOrDigit(Unicode.narrow(codePoint));
    }

    public static boolean isJavaIdentifierStart(char c) {
        if (c >= 128 && !isLetter(c)) throw Host.unsupported("whether a symbol outside ASCII may be in a name");
        return isLetter(c) | c == '_' | c == '$';
    }

    /** The control characters that are not white space may be in a name too. */
    public static boolean isJavaIdentifierPart(char c) {
        return isDigit(c) || isISOControl(c) && !isWhitespace(c) || isJavaIdentifierStart(c);
    }

    public static boolean isLowerCase(char c) {
        if (c >= 128) return Unicode.isLowerCase(c);
        return c >= 'a' & c <= 'z';
    }

    public static boolean isLowerCase(int codePoint) {
        return isLowerCase(Unicode.narrow(codePoint));
    }

    public static boolean isUpperCase(char c) {
        if (c >= 128) return Unicode.isUpperCase(c);
        return c >= 'A' & c <= 'Z';
    }

    public static boolean isUpperCase(int codePoint) {
        return isUpperCase(Unicode.narrow(codePoint));
    }

    public static boolean isWhitespace(char c) {
        if (c >= 128) return Unicode.isWhitespace(c);
        return c >= 9 & c <= 13 | c >= 28 & c <= ' ';
    }

    public static boolean isWhitespace(int codePoint) {
        return isWhitespace(Unicode.narrow(codePoint));
    }

    public static boolean isSpaceChar(char c) {
        if (c >= 128) return Unicode.isSpaceChar(c);
        return c == ' ';
    }

    public static boolean isSpaceChar(int codePoint) {
        return isSpaceChar(Unicode.narrow(codePoint));
    }

    public static boolean isAlphabetic(int codePoint) {
        char c = Unicode.narrow(codePoint);
        return c >= 128 ? Unicode.isAlphabetic(c) : isLetter(c);
    }

    public static boolean isSpace(char c) {
        return c == ' ' | c == '\t' | c == '\n' | c == '\f' | c == '\r';
    }

    public static boolean isISOControl(char c) {
        return isISOControl((int) c);
    }

    public static boolean isISOControl(int codePoint) {
        return codePoint >= 0 & codePoint < 32 | codePoint >= 127 & codePoint < 160;
    }

    public static char toLowerCase(char c) {
        if (c >= 128) return Unicode.toLowerCase(c);
        if (Classes.areRunning()) return Classes.inCase(true, c);
        return c >= 'A' & c <= 'Z' ? (char) (c + 32) : c;
    }

    public static int toLowerCase(int codePoint) {
        return codePoint < 0 | codePoint > 0x10ffff ? codePoint : toLowerCase(Unicode.narrow(codePoint));
    }

    public static char toUpperCase(char c) {
        if (c >= 128) return Unicode.toUpperCase(c);
        if (Classes.areRunning()) return Classes.inCase(false, c);
        return c >= 'a' & c <= 'z' ? (char) (c - 32) : c;
    }

    public static int toUpperCase(int codePoint) {
        return codePoint < 0 | codePoint > 0x10ffff ? codePoint : toUpperCase(Unicode.narrow(codePoint));
    }

    public static int getNumericValue(char c) {
        if (c >= 128) return Unicode.numericValue(c);
        return c >= '0' & c <= '9' ? c - '0' : c >= 'a' & c <= 'z' ? c - 'a' + 10 : c >= 'A' & c <= 'Z' ? c - 'A' + 10
            : -1;
    }

    public static int getNumericValue(int codePoint) {
        return getNumericValue(Unicode.narrow(codePoint));
    }

    public static int digit(char c, int radix) {
        int digit = c >= 128 ? Unicode.digit(c) : getNumericValue(c);
        return radix >= MIN_RADIX & radix <= MAX_RADIX & digit < radix ? digit : -1;
    }

    public static int digit(int codePoint, int radix) {
        return digit(Unicode.narrow(codePoint), radix);
    }

    public static char forDigit(int digit, int radix) {
        if (radix < MIN_RADIX | radix > MAX_RADIX | digit < 0 | digit >= radix) return '\0';
        return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
    }

    public static boolean isSurrogate(char c) {
        return c >= 0xd800 & c <= 0xdfff;
    }

    public static boolean isHighSurrogate(char c) {
        return c >= 0xd800 & c < 0xdc00;
    }

    public static boolean isLowSurrogate(char c) {
        return c >= 0xdc00 & c <= 0xdfff;
    }

    public static boolean isSurrogatePair(char high, char low) {
        return isHighSurrogate(high) && isLowSurrogate(low);
    }

    public static int charCount(int codePoint) {
        return codePoint > 0xffff ? 2 : 1;
    }

    public static int toCodePoint(char high, char low) {
        return 0x10000 + (high - 0xd800 << 10) + (low - 0xdc00);
    }

    public static int codePointAt(CharSequence text, int index) {
        char c = text.charAt(index);
        boolean isPair = isHighSurrogate(c) && index + 1 < text.length() && isLowSurrogate(text.charAt(index + 1));
        return isPair ? toCodePoint(c, text.charAt(index + 1)) : c;
    }

    public static char[] toChars(int codePoint) {
        if (codePoint < 0 | codePoint > 0x10ffff) {
            throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", codePoint));
        }
        if (codePoint <= 0xffff) return new char[] {(char) codePoint};
        int offset = codePoint - 0x10000;
        return new char[] {(char) (0xd800 + (offset >> 10)), (char) (0xdc00 + (offset & 0x3ff))};
    }
}
