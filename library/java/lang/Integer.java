package java.lang;

import howwrong.Numerals;

public final class Integer extends Number implements Comparable<Integer> {
    public static final int MIN_VALUE = 0x80000000;
    public static final int MAX_VALUE = 0x7fffffff;
    public static final int SIZE = 32;
    public static final int BYTES = 4;

    private final int value;
    private boolean shared;

    public Integer(int value) {
        this.value = value;
    }

    public Integer(String text) {
        value = parseInt(text);
    }

    public static Integer valueOf(int value) {
        Integer box = new Integer(value);
        box.shared = value >= -128 & value <= 127;
        return box;
    }

    public static Integer valueOf(String text) {
        return valueOf(parseInt(text));
    }

    public static Integer valueOf(String text, int radix) {
        return valueOf(parseInt(text, radix));
    }

    public static int parseInt(String text) {
        return Numerals.parseInt(text, 10);
    }

    public static int parseInt(String text, int radix) {
        return Numerals.parseInt(text, radix);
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
        return value;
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

    public static String toString(int value) {
        return "" + value;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Integer && ((Integer) other).value == value;
    }

    @Override
    public int hashCode() {
        return value;
    }

    public static int hashCode(int value) {
        return value;
    }

    @Override
    public int compareTo(Integer other) {
        return value < other.value ? -1 : value == other.value ? 0 : 1;
    }

    public static int compare(int a, int b) {
        return a < b ? -1 : a == b ? 0 : 1;
    }

    public static int sum(int a, int b) {
        return a + b;
    }

    public static int min(int a, int b) {
        return Math.min(a, b);
    }

    public static int max(int a, int b) {
        return Math.max(a, b);
    }

    public static String toString(int value, int radix) {
        return Numerals.signed(value, radix);
    }

    public static String toBinaryString(int value) {
        return Numerals.unsigned(value & 0xffffffffL, 1);
    }

    public static String toOctalString(int value) {
        return Numerals.unsigned(value & 0xffffffffL, 3);
    }

    public static String toHexString(int value) {
        return Numerals.unsigned(value & 0xffffffffL, 4);
    }

    public static int signum(int value) {
        return value < 0 ? -1 : value == 0 ? 0 : 1;
    }

    public static int bitCount(int value) {
        int pairs = (value & 0x55555555) + (value >>> 1 & 0x55555555);
        int nibbles = (pairs & 0x33333333) + (pairs >>> 2 & 0x33333333);
        int bytes = (nibbles + (nibbles >>> 4)) & 0x0f0f0f0f;
        for (int shift = 8; shift < SIZE; shift *= 2) bytes += bytes >>> shift;
        return bytes & 0x3f;
    }

    public static int highestOneBit(int value) {
        for (int shift = 1; shift < SIZE; shift *= 2) value |= value >>> shift;
        return value ^ value >>> 1;
    }

    public static int lowestOneBit(int value) {
        return value & -value;
    }

    public static int numberOfLeadingZeros(int value) {
        for (int shift = 1; shift < SIZE; shift *= 2) value |= value >>> shift;
        return bitCount(~value);
    }

    public static int numberOfTrailingZeros(int value) {
        return bitCount(~value & value - 1);
    }

    public static int rotateLeft(int value, int distance) {
        return value << distance | value >>> -distance;
    }

    public static int rotateRight(int value, int distance) {
        return value >>> distance | value << -distance;
    }

    public static int reverse(int value) {
        int reversed = 0;
        for (int i = 0; i < SIZE; i++) reversed = reversed << 1 | value >>> i & 1;
        return reversed;
    }

    public static int reverseBytes(int value) {
        int reversed = 0;
        for (int i = 0; i < SIZE; i += 8) reversed = reversed << 8 | value >>> i & 0xff;
        return reversed;
    }

    public static int compareUnsigned(int a, int b) {
        return compare(a ^ MIN_VALUE, b ^ MIN_VALUE);
    }

    public static long toUnsignedLong(int value) {
        return value & 0xffffffffL;
    }

    public static String toUnsignedString(int value) {
        return "" + toUnsignedLong(value);
    }

    public static int divideUnsigned(int a, int b) {
        return (int) (toUnsignedLong(a) / toUnsignedLong(b));
    }

    public static int remainderUnsigned(int a, int b) {
        return (int) (toUnsignedLong(a) % toUnsignedLong(b));
    }
}
