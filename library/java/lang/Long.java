package java.lang;

import howwrong.Numerals;

public final class Long extends Number implements Comparable<Long> {
    public static final long MIN_VALUE = 0x8000000000000000L;
    public static final long MAX_VALUE = 0x7fffffffffffffffL;
    public static final int SIZE = 64;
    public static final int BYTES = 8;

    private final long value;
    private boolean shared;

    public Long(long value) {
        this.value = value;
    }

    public Long(String text) {
        value = parseLong(text);
    }

    public static Long valueOf(long value) {
        Long box = new Long(value);
        box.shared = value >= -128 & value <= 127;
        return box;
    }

    public static Long valueOf(String text) {
        return valueOf(parseLong(text));
    }

    public static Long valueOf(String text, int radix) {
        return valueOf(parseLong(text, radix));
    }

    public static long parseLong(String text) {
        return Numerals.parseLong(text, 10);
    }

    public static long parseLong(String text, int radix) {
        return Numerals.parseLong(text, radix);
    }

    @Override
    public byte byteValue() {
        return (byte) value;
    }

    @Override
    public short shortValue() {
        return (short) value;
    }

    @Override
    public int intValue() {
        return (int) value;
    }

    @Override
    public long longValue() {
        return value;
    }

    @Override
    public float floatValue() {
        return value;
    }

    @Override
    public double doubleValue() {
        return value;
    }

    @Override
    public String toString() {
        return "" + value;
    }

    public static String toString(long value) {
        return "" + value;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Long && ((Long) other).value == value;
    }

    @Override
    public int hashCode() {
        return (int) (value ^ value >>> 32);
    }

    public static int hashCode(long value) {
        return (int) (value ^ value >>> 32);
    }

    @Override
    public int compareTo(Long other) {
        return value < other.value ? -1 : value == other.value ? 0 : 1;
    }

    public static int compare(long a, long b) {
        return a < b ? -1 : a == b ? 0 : 1;
    }

    public static long sum(long a, long b) {
        return a + b;
    }

    public static long min(long a, long b) {
        return Math.min(a, b);
    }

    public static long max(long a, long b) {
        return Math.max(a, b);
    }

    public static String toString(long value, int radix) {
        return Numerals.signed(value, radix);
    }

    public static String toBinaryString(long value) {
        return Numerals.unsigned(value, 1);
    }

    public static String toOctalString(long value) {
        return Numerals.unsigned(value, 3);
    }

    public static String toHexString(long value) {
        return Numerals.unsigned(value, 4);
    }

    public static int signum(long value) {
        return value < 0 ? -1 : value == 0 ? 0 : 1;
    }

    public static int bitCount(long value) {
        long pairs = (value & 0x5555555555555555L) + (value >>> 1 & 0x5555555555555555L);
        long nibbles = (pairs & 0x3333333333333333L) + (pairs >>> 2 & 0x3333333333333333L);
        long bytes = (nibbles + (nibbles >>> 4)) & 0x0f0f0f0f0f0f0f0fL;
        for (int shift = 8; shift < SIZE; shift *= 2) bytes += bytes >>> shift;
        return (int) bytes & 0x7f;
    }

    public static long highestOneBit(long value) {
        for (int shift = 1; shift < SIZE; shift *= 2) value |= value >>> shift;
        return value ^ value >>> 1;
    }

    public static long lowestOneBit(long value) {
        return value & -value;
    }

    public static int numberOfLeadingZeros(long value) {
        for (int shift = 1; shift < SIZE; shift *= 2) value |= value >>> shift;
        return bitCount(~value);
    }

    public static int numberOfTrailingZeros(long value) {
        return bitCount(~value & value - 1);
    }

    public static long rotateLeft(long value, int distance) {
        return value << distance | value >>> -distance;
    }

    public static long rotateRight(long value, int distance) {
        return value >>> distance | value << -distance;
    }

    public static long reverse(long value) {
        long reversed = 0;
        for (int i = 0; i < SIZE; i++) reversed = reversed << 1 | value >>> i & 1;
        return reversed;
    }

    public static long reverseBytes(long value) {
        long reversed = 0;
        for (int i = 0; i < SIZE; i += 8) reversed = reversed << 8 | value >>> i & 0xff;
        return reversed;
    }

    public static int compareUnsigned(long a, long b) {
        return compare(a ^ MIN_VALUE, b ^ MIN_VALUE);
    }

    public static String toUnsignedString(long value) {
        if (value >= 0) return "" + value;
        long tens = (value >>> 1) / 5;
        return "" + tens + (value - tens * 10);
    }
}
