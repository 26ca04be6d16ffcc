package java.math;

import howwrong.Host;

/**
 * Arithmetic on natural numbers, as arrays of 30-bit limbs, lowest first, with no zero on top. At that width a product
 * and its carries fit in a signed {@code long}.
 */
final class Limbs {
    static final int BITS = 30;
    static final int MASK = (1 << BITS) - 1;

    private Limbs() {}

    /** {@code value} is taken as unsigned. */
    static int[] of(long value) {
        return trimmed(new int[] {(int) value & MASK, (int) (value >>> BITS) & MASK, (int) (value >>> 2 * BITS)});
    }

    static int[] trimmed(int[] a) {
        int length = a.length;
        while (length > 0 && a[length - 1] == 0) length--;
        return length == a.length ? a : (int[]) Host.slice(a, 0, length);
    }

    static int at(int[] a, int index) { return index < a.length ? a[index] : 0; }
    static long low64(int[] a) { return at(a, 0) | (long) at(a, 1) << BITS | (long) at(a, 2) << 2 * BITS; }

    static int bitLength(int[] a) {
        return a.length == 0 ? 0 : BITS * (a.length - 1) + 32 - Integer.numberOfLeadingZeros(a[a.length - 1]);
    }

    static int compare(int[] a, int[] b) {
        if (a.length != b.length) return a.length < b.length ? -1 : 1;
        for (int i = a.length - 1; i >= 0; i--) {
            if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
        }
        return 0;
    }

    /** {@code a + sign * b}, which must not be negative. */
    static int[] add(int[] a, int sign, int[] b) {
        int[] sum = (int[]) Host.slice(a, 0, Math.max(a.length, b.length) + 1);
        int carry = 0;
        for (int i = 0; i < b.length || carry != 0; i++) {
            carry += i < b.length ? sum[i] + sign * b[i] : sum[i];
            sum[i] = carry & MASK;
            carry >>= BITS;
        }
        return trimmed(sum);
    }

    static int[] multiply(int[] a, int[] b) {
        if (a.length > b.length) return multiply(b, a);
        int[] product = new int[a.length + b.length];
        for (int i = 0; i < a.length; i++) product[i + b.length] = (int) addMultiple(product, i, b, a[i]);
        return trimmed(product);
    }

    /** Adds {@code factor * b} to the limbs of {@code target} from {@code offset} on, and returns the carry. */
    private static long addMultiple(int[] target, int offset, int[] b, long factor) {
        long carry = 0;
        for (int limb : b) {
            carry += target[offset] + factor * limb;
            target[offset++] = (int) carry & MASK;
            carry >>= BITS;
        }
        return carry;
    }

    /** Divides the first {@code length} limbs in place, and returns the remainder. */
    static int divideInPlace(int[] a, int length, int divisor) {
        long rest = 0;
        for (int i = length - 1; i >= 0; i--) {
            rest = rest << BITS | a[i];
            a[i] = (int) (rest / divisor);
            rest %= divisor;
        }
        return (int) rest;
    }

    /** The quotient and the remainder, by long division. */
    static int[][] divide(int[] a, int[] b) {
        if (a.length < b.length) return new int[][] {new int[0], a};
        if (b.length == 1) {
            int[] quotient = a.clone();
            int rest = divideInPlace(quotient, a.length, b[0]);
            return new int[][] {trimmed(quotient), of(rest)};
        }
        // With the divisor's top bit set, a digit guessed from the top limbs is at most two too large.
        int shift = BITS * b.length - bitLength(b);
        int[] divisor = shiftLeft(b, shift);
        int[] rest = (int[]) Host.slice(shiftLeft(a, shift), 0, a.length + 1);
        int[] quotient = new int[a.length - b.length + 1];
        for (int i = quotient.length - 1; i >= 0; i--) {
            long top = rest[i + b.length];
            long digit = Math.min(MASK, (top << BITS | rest[i + b.length - 1]) / divisor[b.length - 1]);
            top += addMultiple(rest, i, divisor, -digit);
            for (; top < 0; digit--) top += addMultiple(rest, i, divisor, 1);
            rest[i + b.length] = 0;
            quotient[i] = (int) digit;
        }
        return new int[][] {trimmed(quotient), shiftRight(rest, shift)};
    }

    static int[] shiftLeft(int[] a, int count) {
        int[] shifted = new int[a.length + count / BITS + 1];
        shifted[shifted.length - 1] = (int) addMultiple(shifted, count / BITS, a, 1 << count % BITS);
        return trimmed(shifted);
    }

    static int[] shiftRight(int[] a, int count) {
        int skipped = Math.min(a.length, count / BITS);
        int[] shifted = (int[]) Host.slice(a, skipped, a.length - skipped);
        divideInPlace(shifted, shifted.length, 1 << count % BITS);
        return trimmed(shifted);
    }

    /** The two's complement in {@code length} limbs. It is its own inverse. */
    static int[] negated(int[] a, int length) {
        int[] result = new int[length];
        int carry = 0;
        for (int i = 0; i < length; i++) {
            carry -= at(a, i);
            result[i] = carry & MASK;
            carry >>= BITS;
        }
        return result;
    }

    static String toString(int[] a, int radix) {
        int chunk = radix;
        int chunkDigits = 1;
        for (; chunk <= MASK / radix; chunk *= radix) chunkDigits++;
        int[] rest = a.clone();
        char[] digits = new char[2 * a.length * chunkDigits + chunkDigits];
        int start = digits.length;
        for (int length = a.length; length > 0; ) {
            int part = divideInPlace(rest, length, chunk);
            if (rest[length - 1] == 0) length--;
            for (int i = 0; i < chunkDigits; i++, part /= radix) {
                int digit = part % radix;
                digits[--start] = (char) (digit < 10 ? '0' + digit : 'a' - 10 + digit);
            }
        }
        while (digits[start] == '0') start++;
        return new String(digits, start, digits.length - start);
    }
}
