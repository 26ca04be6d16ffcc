package java.text;

import howwrong.Decimal;
import howwrong.Host;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Patterns of the form {@code prefix#,##0.0#suffix}, with a negative pattern or not, and without an exponent. */
public class DecimalFormat extends NumberFormat {
    private String prefix;
    private String suffix;
    private String negativePrefix;
    private String negativeSuffix;
    private int groupSize;
    private boolean alwaysShowsPoint;
    private boolean isPercent;
    /** How much of the pattern has been read. */
    private int read;

    public DecimalFormat() {
        this("#,##0.###");
    }

    public DecimalFormat(String pattern) {
        applyPattern(pattern);
    }

    public DecimalFormat(String pattern, DecimalFormatSymbols symbols) {
        if (symbols == null) throw new NullPointerException(String.unknown());
        applyPattern(pattern);
    }

    public void setDecimalFormatSymbols(DecimalFormatSymbols symbols) {}

    public void applyPattern(String pattern) {
        char[] chars = pattern.value;
        read = 0;
        isPercent = false;
        prefix = readAffix(chars);
        readDigits(chars);
        suffix = readAffix(chars);
        negativePrefix = "-" + prefix;
        negativeSuffix = suffix;
        if (read < chars.length && chars[read] == ';' && !isPercent) readNegativePattern(chars);
        if (read < chars.length) throw unusualPattern();
    }

    private static Error unusualPattern() {
        return Host.unsupported("a DecimalFormat pattern of this form");
    }

    private static boolean isNumeric(char c) {
        return c == '#' || c == '0' || c == ',' || c == '.';
    }

    private void readNegativePattern(char[] chars) {
        read++;
        String before = readAffix(chars);
        while (read < chars.length && isNumeric(chars[read])) read++;
        String after = readAffix(chars);
        if (isPercent) throw unusualPattern();
        if (before.equals(prefix) && after.equals(suffix)) throw unusualPattern();
        negativePrefix = before;
        negativeSuffix = after;
    }

    private String readAffix(char[] chars) {
        String affix = "";
        boolean isQuoted = false;
        for (; read < chars.length && (isQuoted || !isNumeric(chars[read]) && chars[read] != ';'); read++) {
            char c = chars[read];
            if (c == '\'') {
                if (read + 1 < chars.length && chars[read + 1] == c) throw unusualPattern();
                isQuoted = !isQuoted;
                continue;
            }
            if (!isQuoted) {
                if (c == 'E' || c == 0xa4 || c == 0x2030 || c == '%' && isPercent) throw unusualPattern();
                isPercent |= c == '%';
            }
            affix += c;
        }
        return affix;
    }

    private void readDigits(char[] chars) {
        int optional = 0;
        int zeros = 0;
        int sinceComma = -1;
        for (; read < chars.length && chars[read] != '.' && isNumeric(chars[read]); read++) {
            char c = chars[read];
            if (c == '#' && zeros > 0) throw unusualPattern();
            if (c == '#') optional++;
            if (c == '0') zeros++;
            sinceComma = c == ',' ? 0 : sinceComma < 0 ? -1 : sinceComma + 1;
        }
        boolean hasPoint = read < chars.length && chars[read] == '.';
        if (hasPoint) read++;
        minFraction = readRun(chars, '0');
        maxFraction = minFraction + readRun(chars, '#');
        if (optional + zeros + maxFraction == 0 || sinceComma > 127) throw unusualPattern();
        if (sinceComma == 0 || read < chars.length && isNumeric(chars[read])) {
            // A format that is in use would be left half changed.
            if (negativePrefix != null) throw unusualPattern();
            throw new IllegalArgumentException(String.unknown());
        }
        // A pattern with a point and no zero has one implied, before the point if there is room.
        if (hasPoint && zeros + minFraction == 0) {
            if (optional > 0) {
                zeros = 1;
            } else {
                minFraction = 1;
            }
        }
        minWhole = zeros;
        maxWhole = Integer.MAX_VALUE;
        isGrouped = sinceComma > 0;
        groupSize = Math.max(sinceComma, 0);
        alwaysShowsPoint = hasPoint && (maxFraction == 0 || optional + zeros == 0);
    }

    private int readRun(char[] chars, char c) {
        int start = read;
        while (read < chars.length && chars[read] == c) read++;
        return read - start;
    }

    public void setGroupingSize(int size) {
        if (size < 0 | size > 127) throw new IllegalArgumentException(String.unknown());
        groupSize = size;
    }

    public void setDecimalSeparatorAlwaysShown(boolean isShown) {
        alwaysShowsPoint = isShown;
    }

    @Override
    String formatObject(Object value) {
        if (!(value instanceof Number)) throw new IllegalArgumentException("Cannot format given Object as a Number");
        if (value instanceof Double || value instanceof Float) return formatDouble(((Number) value).doubleValue());
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte
                || value instanceof BigInteger || value instanceof BigDecimal) {
            return formatExact(value.toString());
        }
        return formatDouble(((Number) value).doubleValue());
    }

    @Override
    String formatLong(long value) {
        return formatExact("" + value);
    }

    private String formatExact(String text) {
        Decimal decimal = new Decimal(text);
        if (isPercent && decimal.count > 0) decimal.point += 2;
        return write(decimal, text.startsWith("-"), Double.NaN);
    }

    @Override
    String formatDouble(double value) {
        if (value != value) return new String("NaN");
        boolean isNegative = Double.doubleToLongBits(value) < 0;
        double size = Math.abs(isPercent ? value * 100 : value);
        if (size > Double.MAX_VALUE) return withAffixes("\u221e", isNegative);
        return write(new Decimal("" + size), isNegative, size);
    }

    private String withAffixes(String number, boolean isNegative) {
        return isNegative ? negativePrefix + number + negativeSuffix : prefix + number + suffix;
    }

    /** {@code size} is the double that the digits stand for, or NaN if they are exact. */
    private String write(Decimal decimal, boolean isNegative, double size) {
        if (minWhole > 300 || minFraction > 300) throw Host.unsupported("a number format with hundreds of digits");
        int kept = decimal.point + Math.min(maxFraction, 1 << 20);
        if (kept < decimal.count) {
            if (roundsUp(decimal, kept, isNegative, size)) {
                decimal.roundUp(kept);
            } else {
                decimal.truncate(kept);
            }
        }
        int point = decimal.point;
        String whole = decimal.digits(point - Math.min(Math.max(point, minWhole), maxWhole), point);
        String fraction = decimal.digits(point, Math.max(point + minFraction, decimal.count));
        if (whole.isEmpty() && fraction.isEmpty()) whole = "0";
        if (isGrouped && groupSize > 0) whole = Decimal.grouped(whole, groupSize);
        return withAffixes(fraction.isEmpty() && !alwaysShowsPoint ? whole : whole + "." + fraction, isNegative);
    }

    private boolean roundsUp(Decimal decimal, int kept, boolean isNegative, double size) {
        // The JDK takes a number whose first digit is two places too far as zero, whatever the mode.
        if (kept < 0) return false;
        if (rounding == RoundingMode.UNNECESSARY) {
            throw new ArithmeticException(
                "Rounding needed with the rounding mode being set to RoundingMode.UNNECESSARY");
        }
        if (rounding == RoundingMode.UP || rounding == RoundingMode.DOWN) return rounding == RoundingMode.UP;
        if (rounding == RoundingMode.CEILING) return !isNegative;
        if (rounding == RoundingMode.FLOOR) return isNegative;
        if (decimal.digit(kept) != '5' || kept + 1 < decimal.count) return decimal.digit(kept) >= '5';
        double excess = size != size ? 0 : excessOver(decimal, size);
        if (excess != 0) return excess > 0;
        return rounding == RoundingMode.HALF_EVEN ? decimal.digit(kept - 1) % 2 == 1 : rounding == RoundingMode.HALF_UP;
    }

    /**
     * A number with the sign of {@code size - decimal}, by Dekker's exact product of {@code size} and a power of 10.
     */
    private static double excessOver(Decimal decimal, double size) {
        int places = decimal.count - decimal.point;
        if (decimal.count > 15 || decimal.point < -2) throw Host.unsupported("rounding a tie at this many digits");
        double scale = 1;
        for (int i = 0; i < places; i++) scale *= 10;
        double product = size * scale;
        double sizeHigh = highHalf(size);
        double scaleHigh = highHalf(scale);
        double sizeLow = size - sizeHigh;
        double scaleLow = scale - scaleHigh;
        double error = sizeHigh * scaleHigh - product + sizeHigh * scaleLow + sizeLow * scaleHigh + sizeLow * scaleLow;
        return product - Long.parseLong(decimal.digits(0, decimal.count)) + error;
    }

    private static double highHalf(double value) {
        double spread = value * ((1 << 27) + 1);
        return spread - (spread - value);
    }
}
