package java.math;

import howwrong.Host;
import howwrong.Release;

/** A decimal number: an integer, and how many of its digits come after the point. */
@SuppressWarnings("serial")
public class BigDecimal extends Number implements Comparable<BigDecimal> {
    /** Scales stay far from where they would overflow. */
    private static final int LARGEST_SCALE = 100_000;
    /** The whole numbers up to ten, then zero with 1 to 15 places. Arithmetic returns these very objects. */
    private static final BigDecimal[] SHARED = new BigDecimal[26];

    public static final BigDecimal ZERO = valueOf(0);
    public static final BigDecimal ONE = valueOf(1);
    public static final BigDecimal TWO = valueOf(2);
    public static final BigDecimal TEN = valueOf(10);

    public static final int ROUND_UP = 0, ROUND_DOWN = 1, ROUND_CEILING = 2, ROUND_FLOOR = 3;
    public static final int ROUND_HALF_UP = 4, ROUND_HALF_DOWN = 5, ROUND_HALF_EVEN = 6, ROUND_UNNECESSARY = 7;

    private static final String TWO_POINTS = "Character array contains more than one decimal point.";
    private static final String STRAY =
            " is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark.";

    private BigInteger digits;
    private int places;

    public BigDecimal(int value) { digits = BigInteger.valueOf(value); }
    public BigDecimal(long value) { digits = BigInteger.valueOf(value); }
    public BigDecimal(BigInteger value) { this(value, 0); }

    public BigDecimal(BigInteger unscaled, int scale) {
        unscaled.signum();
        digits = unscaled;
        places = checked(scale);
    }

    public BigDecimal(double value) {
        if (Double.isNaN(value) || Double.isInfinite(value)) throw new NumberFormatException("Infinite or NaN");
        for (; value != Math.floor(value); value *= 2) places++;
        int twos = 0;
        for (; Math.abs(value) >= 1L << 62; value /= 2) twos++;
        digits = BigInteger.valueOf((long) value).shiftLeft(twos).multiply(BigInteger.valueOf(5).pow(places));
    }

    public BigDecimal(String text) {
        int length = text.length();
        if (length == 0) throw endsTooSoon();
        int start = text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0;
        int point = -1;
        int end = start;
        for (; end < length && text.charAt(end) != 'e' && text.charAt(end) != 'E'; end++) {
            char c = text.charAt(end);
            if (c == '.' && point >= 0) throw new NumberFormatException(malformed(text, TWO_POINTS));
            if (c == '.') point = end;
            else if (!Character.isDigit(c)) throw new NumberFormatException(malformed(text, "Character " + c + STRAY));
        }
        long exponent = end == length ? 0 : exponentOf(text.substring(end + 1));
        if (end - start == (point < 0 ? 0 : 1)) throw new NumberFormatException("No digits found.");
        places = checked((point < 0 ? 0 : end - point - 1) - exponent);
        digits = new BigInteger(text.substring(0, end).replace(".", ""));
    }

    /** The JDK words its complaints about long texts differently. */
    private static String malformed(String text, String message) {
        return text.length() > 18 ? String.unknown() : message;
    }

    private static NumberFormatException endsTooSoon() {
        NumberFormatException failure = new NumberFormatException();
        failure.initCause(new ArrayIndexOutOfBoundsException(String.unknown()));
        return failure;
    }

    private static long exponentOf(String text) {
        if (text.length() > 9) throw Host.unsupported("a BigDecimal with so long an exponent");
        if (text.isEmpty() || text.equals("-") || text.equals("+")) throw endsTooSoon();
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException notDigits) {
            throw new NumberFormatException("Not a digit.");
        }
    }

    private static int checked(long scale) {
        if (Math.abs(scale) > LARGEST_SCALE) throw Host.unsupported("a BigDecimal with so large an exponent");
        return (int) scale;
    }

    public static BigDecimal valueOf(long value) { return of(BigInteger.valueOf(value), 0); }
    public static BigDecimal valueOf(long unscaled, int scale) { return of(BigInteger.valueOf(unscaled), scale); }
    public static BigDecimal valueOf(double value) { return new BigDecimal("" + value); }

    private static BigDecimal of(BigInteger unscaled, long scale) {
        int index = -1;
        if (scale == 0 && unscaled.bitLength() <= 4 && unscaled.intValue() <= 10) index = unscaled.intValue();
        if (scale > 0 && scale <= 15 && unscaled.signum() == 0) index = 10 + (int) scale;
        if (index < 0) return new BigDecimal(unscaled, checked(scale));
        if (SHARED[index] == null) SHARED[index] = new BigDecimal(unscaled, (int) scale);
        return SHARED[index];
    }

    private static BigInteger timesTenTo(BigInteger value, long power) {
        return power <= 0 ? value : value.multiply(BigInteger.TEN.pow(checked(power)));
    }

    /** The digits, with zeros added to reach {@code scale} places. */
    private BigInteger digitsAt(int scale) { return timesTenTo(digits, scale - places); }

    public int scale() { return places; }
    public int signum() { return digits.signum(); }
    public int precision() { return digits.abs().toString().length(); }
    public BigInteger unscaledValue() { return digits.shared(); }
    public BigDecimal negate() { return of(digits.negate(), places); }
    public BigDecimal abs() { return signum() < 0 ? negate() : this; }
    public BigDecimal plus() { return this; }
    public BigDecimal ulp() { return of(BigInteger.ONE, places); }
    public BigDecimal min(BigDecimal other) { return compareTo(other) <= 0 ? this : other; }
    public BigDecimal max(BigDecimal other) { return compareTo(other) >= 0 ? this : other; }
    public BigDecimal subtract(BigDecimal other) { return add(other.negate()); }
    public BigDecimal multiply(BigDecimal other) { return of(digits.multiply(other.digits), places + other.places); }
    public BigDecimal multiply(BigDecimal other, MathContext context) { return multiply(other).round(context); }
    public BigDecimal remainder(BigDecimal other) { return subtract(divideToIntegralValue(other).multiply(other)); }
    public BigDecimal movePointLeft(int count) { return moved(-(long) count); }
    public BigDecimal movePointRight(int count) { return moved(count); }
    public BigDecimal scaleByPowerOfTen(int power) { return new BigDecimal(digits, checked((long) places - power)); }
    public BigDecimal setScale(int scale) { return setScale(scale, RoundingMode.UNNECESSARY); }
    public BigDecimal setScale(int scale, int mode) { return setScale(scale, modeNumbered(mode)); }
    public BigDecimal divide(BigDecimal other, RoundingMode mode) { return divide(other, places, mode); }
    public BigDecimal divide(BigDecimal other, int mode) { return divide(other, places, modeNumbered(mode)); }
    public BigDecimal divide(BigDecimal other, int scale, int mode) { return divide(other, scale, modeNumbered(mode)); }

    private static RoundingMode modeNumbered(int mode) {
        if (mode < ROUND_UP || mode > ROUND_UNNECESSARY) throw new IllegalArgumentException("Invalid rounding mode");
        return RoundingMode.values()[mode];
    }

    private BigDecimal moved(long right) {
        if (right == 0 && (places >= 0 || Release.number() == 17)) return this;
        BigDecimal moved = new BigDecimal(digits, checked(places - right));
        return moved.places < 0 ? moved.setScale(0) : moved;
    }

    public BigDecimal add(BigDecimal other) {
        int scale = Math.max(places, other.places);
        return of(digitsAt(scale).add(other.digitsAt(scale)), scale);
    }

    public BigDecimal pow(int exponent) {
        if (exponent < 0 || exponent > 999_999_999) throw new ArithmeticException("Invalid operation");
        return new BigDecimal(digits.pow(exponent), checked((long) places * exponent));
    }

    public BigDecimal setScale(int scale, RoundingMode mode) {
        mode.ordinal();
        return scale == places ? this : divide(ONE, scale, mode);
    }

    public BigDecimal divide(BigDecimal other, int scale, RoundingMode mode) {
        mode.ordinal();
        long shift = (long) checked(scale) + other.places - places;
        if (other.signum() == 0) {
            // Whether the JDK divides longs or big integers here decides its message.
            boolean fitsLong = timesTenTo(digits, shift).bitLength() < 63 && Math.abs(shift) < 18;
            throw new ArithmeticException(fitsLong ? "/ by zero" : String.unknown());
        }
        return of(quotient(timesTenTo(digits, shift), timesTenTo(other.digits, -shift), mode), scale);
    }

    private static BigInteger quotient(BigInteger a, BigInteger b, RoundingMode mode) {
        BigInteger[] parts = a.divideAndRemainder(b);
        if (parts[1].signum() == 0) return parts[0];
        if (mode == RoundingMode.UNNECESSARY) throw new ArithmeticException("Rounding necessary");
        int sign = a.signum() * b.signum();
        int pastHalf = parts[1].add(parts[1]).abs().compareTo(b.abs());
        boolean away = switch (mode) {
            case UP -> true;
            case CEILING -> sign > 0;
            case FLOOR -> sign < 0;
            case HALF_UP -> pastHalf >= 0;
            case HALF_DOWN -> pastHalf > 0;
            case HALF_EVEN -> pastHalf > 0 || pastHalf == 0 && parts[0].testBit(0);
            default -> false;
        };
        return away ? parts[0].add(BigInteger.valueOf(sign)) : parts[0];
    }

    private void checkDivisor(BigDecimal other) {
        if (other.signum() != 0) return;
        throw new ArithmeticException(signum() == 0 ? "Division undefined" : "Division by zero");
    }

    public BigDecimal divide(BigDecimal other) {
        checkDivisor(other);
        int preferred = places - other.places;
        // A quotient that ends at all does so within as many places as the divisor has factors of two.
        int extra = other.digits.abs().bitLength();
        BigInteger[] parts = timesTenTo(digits, extra).divideAndRemainder(other.digits);
        if (parts[1].signum() != 0) {
            throw new ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.");
        }
        return shortened(parts[0], preferred + extra, preferred);
    }

    public BigDecimal divide(BigDecimal other, MathContext context) {
        if (context.digits == 0) return divide(other);
        checkDivisor(other);
        int preferred = places - other.places;
        if (signum() == 0) return of(digits, preferred);
        int longer = other.precision() - precision();
        boolean leadsLower = timesTenTo(digits.abs(), longer).compareTo(timesTenTo(other.digits.abs(), -longer)) < 0;
        int scale = preferred + checked(context.digits) + longer - (leadsLower ? 0 : 1);
        BigDecimal result = divide(other, scale, context.mode).round(context);
        boolean isExact = result.multiply(other).compareTo(this) == 0;
        return isExact ? shortened(result.digits, result.places, preferred) : result;
    }

    public BigDecimal[] divideAndRemainder(BigDecimal other) {
        return new BigDecimal[] {divideToIntegralValue(other), remainder(other)};
    }

    public BigDecimal divideToIntegralValue(BigDecimal other) {
        checkDivisor(other);
        int preferred = places - other.places;
        BigDecimal whole = divide(other, 0, RoundingMode.DOWN);
        return preferred >= 0 ? whole.setScale(preferred) : shortened(whole.digits, 0, preferred);
    }

    /** Drops zeros from the end, but keeps at least {@code fewest} places. */
    private static BigDecimal shortened(BigInteger unscaled, int scale, int fewest) {
        for (; scale > fewest && unscaled.remainder(BigInteger.TEN).signum() == 0; scale--) {
            unscaled = unscaled.divide(BigInteger.TEN);
        }
        return of(unscaled, scale);
    }

    public BigDecimal stripTrailingZeros() {
        return signum() == 0 ? ZERO : shortened(digits, places, Integer.MIN_VALUE);
    }

    public BigDecimal round(MathContext context) {
        int surplus = context.digits == 0 ? 0 : precision() - context.digits;
        return surplus <= 0 ? this : setScale(places - surplus, context.mode).round(context);
    }

    public int compareTo(BigDecimal other) {
        int scale = Math.max(places, other.places);
        return digitsAt(scale).compareTo(other.digitsAt(scale));
    }

    public boolean equals(Object other) {
        return other instanceof BigDecimal && places == ((BigDecimal) other).places
                && digits.equals(((BigDecimal) other).digits);
    }

    public int hashCode() { return 31 * digits.hashCode() + places; }
    public BigInteger toBigInteger() { return setScale(0, RoundingMode.DOWN).unscaledValue(); }
    public BigInteger toBigIntegerExact() { return setScale(0).unscaledValue(); }
    public long longValue() { return toBigInteger().longValue(); }
    public int intValue() { return (int) longValue(); }
    public double doubleValue() { return Double.parseDouble(toString()); }
    public float floatValue() { return Float.parseFloat(toString()); }
    public long longValueExact() { return exact(63); }
    public int intValueExact() { return (int) exact(31); }

    private long exact(int bits) {
        if (signum() != 0 && precision() - places > 19) throw new ArithmeticException("Overflow");
        BigInteger whole = toBigIntegerExact();
        if (whole.bitLength() > bits) throw new ArithmeticException("Overflow");
        return whole.longValue();
    }

    public String toPlainString() {
        if (places <= 0) return digitsAt(0).toString();
        String text = digits.abs().toString();
        text = "0".repeat(Math.max(0, places + 1 - text.length())) + text;
        int point = text.length() - places;
        return (signum() < 0 ? "-" : "") + text.substring(0, point) + "." + text.substring(point);
    }

    public String toString() {
        int fraction = precision() - 1;
        int exponent = fraction - places;
        if (places >= 0 && exponent >= -6) return toPlainString();
        return new BigDecimal(digits, fraction).toPlainString() + (exponent < 0 ? "E" : "E+") + exponent;
    }
}
