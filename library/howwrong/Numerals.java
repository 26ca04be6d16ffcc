package howwrong;

/** Reads numbers, and writes them in other bases than ten. */
public final class Numerals {
    private Numerals() {}

    /** Whether the text is a whole number whose digits need not be looked at. */
    static boolean isPrintedWhole(String text) {
        return text != null && Classes.isWholeNumber(text.value);
    }

    public static int parseInt(String text, int radix) {
        if (Classes.areRunning() && radix == 10 && isPrintedWhole(text)) {
            long value = Classes.wholeNumber(text.value);
            if (value >= Integer.MIN_VALUE && value <= Integer.MAX_VALUE) return (int) value;
        }
        char[] chars = checked(text, radix);
        boolean isNegative = chars[0] == '-';
        boolean isSigned = chars.length > 1 & (isNegative | chars[0] == '+');
        long size = 0;
        for (int i = 0; i < chars.length; i++) {
            if (i == 0 && isSigned) continue;
            char c = chars[i];
            int digit = c <= '9' ? c - '0' : Character.digit(c, radix);
            size = size * radix + digit;
            if (digit < 0 || digit >= radix || size > 1L << 31) throw malformed(text, radix);
        }
        if (isNegative) return (int) -size;
        if (size > Integer.MAX_VALUE) throw malformed(text, radix);
        return (int) size;
    }

    public static long parseLong(String text, int radix) {
        if (Classes.areRunning() && radix == 10 && isPrintedWhole(text)) return Classes.wholeNumber(text.value);
        char[] chars = checked(text, radix);
        boolean isNegative = chars[0] == '-';
        boolean isSigned = chars.length > 1 & (isNegative | chars[0] == '+');
        // Built below zero, where there is room for one more value.
        long negated = 0;
        for (int i = 0; i < chars.length; i++) {
            if (i == 0 && isSigned) continue;
            int digit = Character.digit(chars[i], radix);
            if (digit < 0 || negated < (Long.MIN_VALUE + digit) / radix) throw malformed(text, radix);
            negated = negated * radix - digit;
        }
        if (isNegative) return negated;
        if (negated == Long.MIN_VALUE) throw malformed(text, radix);
        return -negated;
    }

    /** Reads a {@code byte} or a {@code short}, whose largest value is {@code max}. */
    public static int parseSmall(String text, int radix, int max) {
        int value = parseInt(text, radix);
        if (value >= ~max & value <= max) return value;
        throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    }

    private static char[] checked(String text, int radix) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (radix < 2) throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
        if (radix > 36) throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
        if (text.value.length == 0) throw malformed(text, radix);
        return text.value;
    }

    private static NumberFormatException malformed(String text, int radix) {
        String suffix = radix == 10 ? "" : " under radix " + radix;
        return new NumberFormatException("For input string: \"" + text + "\"" + suffix);
    }

    public static double parseDouble(String text) {
        if (Classes.areRunning() && isPrintedWhole(text)) return Classes.wholeNumber(text.value);
        if (Classes.areRunning() && Classes.isDouble(text.value)) return Classes.doubleValue(text.value);
        if (isDecimal(text)) return Host.parseDouble(text);
        String decimal = bareDecimal(text.trim());
        return decimal == null ? parseNonFinite(text.trim()) : Host.parseDouble(decimal);
    }

    public static float parseFloat(String text) {
        if (Classes.areRunning() && isPrintedWhole(text)) return Classes.wholeNumber(text.value);
        if (isDecimal(text)) return Host.parseFloat(text);
        String decimal = bareDecimal(text.trim());
        return decimal == null ? (float) parseNonFinite(text.trim()) : Host.parseFloat(decimal);
    }

    /** Whether this is a sign, digits with a point, and an exponent, of which only some digits are needed. */
    public static boolean isDecimal(String text) {
        boolean hasDigits = false;
        boolean hasPoint = false;
        boolean hasExponent = false;
        boolean allowsSign = true;
        for (char c : text.value) {
            if (c >= '0' && c <= '9') {
                hasDigits = true;
            } else if (c == '.') {
                if (hasPoint | hasExponent) return false;
                hasPoint = true;
            } else if (c == 'e' || c == 'E') {
                if (hasExponent | !hasDigits) return false;
                hasExponent = true;
                hasDigits = false;
                allowsSign = true;
                continue;
            } else if (!allowsSign || c != '-' && c != '+') {
                return false;
            }
            allowsSign = false;
        }
        return hasDigits;
    }

    /** The decimal number without its suffix, or {@code null} if it is not one. */
    private static String bareDecimal(String text) {
        if (text.isEmpty()) throw new NumberFormatException("empty String");
        int last = text.length() - 1;
        String bare = "fFdD".indexOf(text.charAt(last)) >= 0 ? text.substring(0, last) : text;
        return isDecimal(bare) ? bare : null;
    }

    private static double parseNonFinite(String text) {
        String body = text.startsWith("-") | text.startsWith("+") ? text.substring(1) : text;
        if (body.equals("NaN")) return Double.NaN;
        if (body.equals("Infinity")) return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        if ((body.startsWith("0x") | body.startsWith("0X")) && (body.indexOf('p') > 0 | body.indexOf('P') > 0)) {
            throw Host.unsupported("reading a hexadecimal floating-point number");
        }
        int points = 0;
        for (char c : body.value) {
            if (c != '.' & (c < '0' | c > '9')) break;
            if (c == '.') points++;
        }
        throw points > 1 ? new NumberFormatException("multiple points") : malformed(text, 10);
    }

    public static String signed(long value, int radix) {
        if (radix == 10 | radix < 2 | radix > 36) return "" + value;
        char[] chars = new char[65];
        int start = chars.length;
        long rest = value;
        do {
            chars[--start] = digit((int) Math.abs(rest % radix));
            rest /= radix;
        } while (rest != 0);
        if (value < 0) chars[--start] = '-';
        return String.part(chars, start, chars.length);
    }

    /** The bits of {@code value}, with {@code width} of them to a digit. */
    public static String unsigned(long value, int width) {
        char[] chars = new char[64];
        int start = chars.length;
        do {
            chars[--start] = digit((int) value & (1 << width) - 1);
            value >>>= width;
        } while (value != 0);
        return String.part(chars, start, chars.length);
    }

    private static char digit(int value) {
        return (char) (value < 10 ? '0' + value : 'a' + value - 10);
    }
}
