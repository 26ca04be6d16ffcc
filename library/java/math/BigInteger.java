package java.math;

import howwrong.Host;

/**
 * An integer of any size. One of up to 62 bits is just a {@code long}.
 *
 * <p>Beginners write {@code x == BigInteger.ZERO}, so each operation returns a constant, an operand or a new object
 * just where the JDK's does.
 */
@SuppressWarnings("serial")
public class BigInteger extends Number implements Comparable<BigInteger> {
    private static final int LARGEST_SHARED = 16;
    private static final int SMALL_BITS = 62;
    private static final BigInteger[] SHARED = new BigInteger[2 * LARGEST_SHARED + 1];

    public static final BigInteger ZERO = valueOf(0);
    public static final BigInteger ONE = valueOf(1);
    public static final BigInteger TWO = valueOf(2);
    public static final BigInteger TEN = valueOf(10);

    /** The value if {@code large} is null. Otherwise just its sign. */
    private long small;
    /** The magnitude, where it has more than {@code SMALL_BITS} bits. */
    private int[] large;

    private BigInteger(long value) {
        if (value > -(1L << SMALL_BITS) && value < 1L << SMALL_BITS) small = value;
        else become(value < 0 ? -1 : 1, Limbs.of(Math.abs(value)));
    }

    private BigInteger(int sign, int[] magnitude) { become(sign, magnitude); }

    private void become(int sign, int[] magnitude) {
        if (magnitude.length > 3 || magnitude.length == 3 && Limbs.bitLength(magnitude) > SMALL_BITS) {
            small = sign;
            large = magnitude;
        } else {
            small = sign * Limbs.low64(magnitude);
        }
    }

    public BigInteger(String text) { this(text, 10); }

    public BigInteger(String text, int radix) {
        int length = text.length();
        if (radix < 2 || radix > 36) throw new NumberFormatException("Radix out of range");
        if (length == 0) throw new NumberFormatException("Zero length BigInteger");
        int start = text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0;
        if (text.indexOf('-', start) >= 0 || text.indexOf('+', start) >= 0) {
            throw new NumberFormatException("Illegal embedded sign character");
        }
        if (start == length) throw new NumberFormatException("Zero length BigInteger");
        while (start < length && Character.digit(text.charAt(start), radix) == 0) start++;
        // The digits are read in groups that fit an int, and a bad group is named in the message.
        int groupDigits = 1;
        long groupBase = radix;
        for (; groupBase * radix <= Integer.MAX_VALUE; groupBase *= radix) groupDigits++;
        BigInteger base = new BigInteger(groupBase);
        BigInteger sum = ZERO;
        while (start < length) {
            int end = start + (length - start - 1) % groupDigits + 1;
            sum = sum.times(base).plus(1, new BigInteger(Integer.parseInt(text.substring(start, end), radix)));
            start = end;
        }
        small = text.charAt(0) == '-' ? -sum.small : sum.small;
        large = sum.large;
    }

    public static BigInteger valueOf(long value) {
        if (value < -LARGEST_SHARED || value > LARGEST_SHARED) return new BigInteger(value);
        int index = (int) value + LARGEST_SHARED;
        if (SHARED[index] == null) SHARED[index] = new BigInteger(value);
        return SHARED[index];
    }

    private int[] magnitude() { return large == null ? Limbs.of(Math.abs(small)) : large; }
    private BigInteger orZero() { return small == 0 ? ZERO : this; }
    final BigInteger shared() { return large == null ? valueOf(small) : this; }
    private BigInteger fresh() { return withSign(1); }

    private BigInteger withSign(int factor) {
        BigInteger copy = new BigInteger(small * factor);
        copy.large = large;
        return copy;
    }

    public int signum() { return small < 0 ? -1 : small > 0 ? 1 : 0; }
    public BigInteger negate() { return withSign(-1); }
    public BigInteger abs() { return small < 0 ? withSign(-1) : this; }
    public BigInteger min(BigInteger other) { return compareTo(other) < 0 ? this : other; }
    public BigInteger max(BigInteger other) { return compareTo(other) > 0 ? this : other; }
    public BigInteger add(BigInteger other) { return other.small == 0 ? this : small == 0 ? other : plus(1, other); }
    public BigInteger subtract(BigInteger other) { return other.small == 0 ? this : plus(-1, other); }
    public BigInteger multiply(BigInteger other) { return other.small == 0 || small == 0 ? ZERO : times(other); }
    public BigInteger divide(BigInteger other) { return divided(other, 0); }
    public BigInteger remainder(BigInteger other) { return divided(other, 1); }

    private BigInteger plus(int sign, BigInteger other) {
        if (large == null && other.large == null) {
            long sum = small + sign * other.small;
            return sum == 0 ? ZERO : new BigInteger(sum);
        }
        int[] a = magnitude();
        int[] b = other.magnitude();
        sign *= other.signum();
        if (sign == signum()) return new BigInteger(sign, Limbs.add(a, 1, b));
        if (Limbs.compare(a, b) < 0) return new BigInteger(sign, Limbs.add(b, -1, a));
        return new BigInteger(signum(), Limbs.add(a, -1, b)).orZero();
    }

    private BigInteger times(BigInteger other) {
        if (large == null && other.large == null && Math.abs((double) small * other.small) < 1L << SMALL_BITS) {
            return new BigInteger(small * other.small);
        }
        return new BigInteger(signum() * other.signum(), Limbs.multiply(magnitude(), other.magnitude()));
    }

    /** Part 0 is the quotient, and 1 the remainder. */
    private BigInteger divided(BigInteger other, int part) {
        if (other.small == 0) throw new ArithmeticException("BigInteger divide by zero");
        if (large == null && other.large == null) {
            long result = part == 0 ? small / other.small : small % other.small;
            return result == 0 ? ZERO : new BigInteger(result);
        }
        int sign = part == 0 ? signum() * other.signum() : signum();
        return new BigInteger(sign, Limbs.divide(magnitude(), other.magnitude())[part]).orZero();
    }

    public BigInteger[] divideAndRemainder(BigInteger other) {
        return new BigInteger[] {divided(other, 0), divided(other, 1)};
    }

    public BigInteger mod(BigInteger modulus) {
        checkModulus(modulus);
        BigInteger rest = divided(modulus, 1);
        return rest.small < 0 ? rest.plus(1, modulus) : rest;
    }

    private static void checkModulus(BigInteger modulus) {
        if (modulus.small <= 0) throw new ArithmeticException("BigInteger: modulus not positive");
    }

    public BigInteger pow(int exponent) {
        if (exponent < 0) throw new ArithmeticException("Negative exponent");
        if (exponent == 0) return ONE;
        if (small == 0 || exponent == 1) return this;
        int bits = Limbs.bitLength(magnitude());
        if (bits > 1) checkSize((long) bits * exponent);
        BigInteger power = ONE;
        for (int bit = Integer.highestOneBit(exponent); bit > 0; bit >>= 1) {
            power = power.times(power);
            if ((exponent & bit) != 0) power = power.times(this);
        }
        boolean isShifted = exponent > 0 && bits > 1 && getLowestSetBit() == bits - 1;
        return isShifted ? power : power.shared();
    }

    private static void checkSize(long bits) {
        if (bits > 1 << 24) throw Host.unsupported("a BigInteger with millions of digits");
    }

    public BigInteger gcd(BigInteger other) {
        if (other.small == 0) return abs();
        if (small == 0) return other.abs();
        BigInteger a = this;
        while (other.small != 0) {
            BigInteger rest = a.divided(other, 1);
            a = other;
            other = rest;
        }
        return a.withSign(a.signum());
    }

    public BigInteger[] sqrtAndRemainder() {
        BigInteger root = sqrt();
        return new BigInteger[] {root, subtract(root.multiply(root))};
    }

    public BigInteger sqrt() {
        if (small < 0) throw new ArithmeticException("Negative BigInteger");
        if (small == 0) return ZERO;
        BigInteger root = ONE.shiftLeft((bitLength() + 1) / 2);
        while (true) {
            BigInteger better = root.plus(1, divided(root, 0)).shiftRight(1);
            if (better.compareTo(root) >= 0) return root.fresh();
            root = better;
        }
    }

    public BigInteger modPow(BigInteger exponent, BigInteger modulus) {
        checkModulus(modulus);
        if (exponent.small == 0 || equals(ONE) || modulus.equals(ONE)) return modulus.equals(ONE) ? ZERO : ONE;
        if (small == 0 && exponent.small > 0) return ZERO;
        if (large == null && small == -1 && !exponent.testBit(0)) return ONE;
        BigInteger base = mod(modulus);
        if (exponent.equals(ONE) && modulus.testBit(0)) return small >= 0 && compareTo(modulus) < 0 ? this : base;
        BigInteger times = exponent.abs();
        BigInteger power = ONE;
        for (int bit = times.bitLength() - 1; bit >= 0; bit--) {
            power = power.times(power).divided(modulus, 1);
            if (times.testBit(bit)) power = power.times(base).divided(modulus, 1);
        }
        return exponent.small < 0 ? power.modInverse(modulus) : power;
    }

    public BigInteger modInverse(BigInteger modulus) {
        checkModulus(modulus);
        if (modulus.equals(ONE)) return ZERO;
        BigInteger rest = mod(modulus);
        if (rest.equals(ONE)) return ONE;
        BigInteger earlierRest = modulus;
        BigInteger factor = ONE;
        BigInteger earlierFactor = ZERO;
        while (rest.small != 0) {
            BigInteger[] step = earlierRest.divideAndRemainder(rest);
            BigInteger nextFactor = earlierFactor.subtract(step[0].times(factor));
            earlierRest = rest;
            rest = step[1];
            earlierFactor = factor;
            factor = nextFactor;
        }
        if (!earlierRest.equals(ONE)) throw new ArithmeticException("BigInteger not invertible.");
        return earlierFactor.mod(modulus);
    }

    /** Exact below 2^64 or so. A JVM may call a composite prime, by chance, where the certainty asked for is low. */
    public boolean isProbablePrime(int certainty) {
        if (certainty <= 0) return true;
        BigInteger n = abs();
        if (n.equals(TWO)) return true;
        if (n.equals(ONE) || !n.testBit(0)) return false;
        BigInteger last = n.subtract(ONE);
        int twos = last.getLowestSetBit();
        for (int witness : new int[] {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41}) {
            if (n.equals(valueOf(witness))) return true;
            BigInteger power = valueOf(witness).modPow(last.shiftRight(twos), n);
            if (power.equals(ONE)) continue;
            for (int i = 1; i < twos && !power.equals(last); i++) power = power.times(power).divided(n, 1);
            if (power.equals(last)) continue;
            if (certainty < 10) throw Host.unsupported("isProbablePrime with a certainty under 10, which is random");
            return false;
        }
        return true;
    }

    public BigInteger nextProbablePrime() {
        if (small < 0) throw new ArithmeticException("start < 0: " + this);
        if (compareTo(TWO) < 0) return TWO;
        BigInteger candidate = add(ONE);
        while (!candidate.isProbablePrime(100)) candidate = candidate.add(ONE);
        return candidate;
    }

    public BigInteger shiftLeft(int count) { return shifted(count); }
    public BigInteger shiftRight(int count) { return shifted(-(long) count); }

    private BigInteger shifted(long left) {
        if (small == 0) return ZERO;
        if (left == 0) return this;
        if (left > 0) {
            checkSize(left);
            return new BigInteger(signum(), Limbs.shiftLeft(magnitude(), (int) left));
        }
        if (-left / 32 >= (Limbs.bitLength(magnitude()) + 31) / 32) return valueOf(small < 0 ? -1 : 0);
        if (large == null) return new BigInteger(small >> Math.min(63, -left));
        if (small > 0) return new BigInteger(1, Limbs.shiftRight(large, (int) -left));
        return not().shifted(left).not();
    }

    public BigInteger not() { return withSign(-1).plus(-1, ONE).fresh(); }
    public BigInteger and(BigInteger other) { return bitwise(other, '&'); }
    public BigInteger or(BigInteger other) { return bitwise(other, '|'); }
    public BigInteger xor(BigInteger other) { return bitwise(other, '^'); }
    public BigInteger andNot(BigInteger other) { return bitwise(other.not(), '&'); }
    public BigInteger setBit(int index) { return bitwise(bit(index), '|'); }
    public BigInteger clearBit(int index) { return andNot(bit(index)); }
    public BigInteger flipBit(int index) { return bitwise(bit(index), '^'); }
    public boolean testBit(int index) { return (shifted(-checkedBit(index)).intValue() & 1) != 0; }

    private static BigInteger bit(int index) { return ONE.shifted(checkedBit(index)); }

    private static int checkedBit(int index) {
        if (index < 0) throw new ArithmeticException("Negative bit address");
        return index;
    }

    private BigInteger bitwise(BigInteger other, char operator) {
        int length = Math.max(magnitude().length, other.magnitude().length) + 1;
        int[] a = twosComplement(length);
        int[] b = other.twosComplement(length);
        for (int i = 0; i < length; i++) {
            a[i] = operator == '&' ? a[i] & b[i] : operator == '|' ? a[i] | b[i] : a[i] ^ b[i];
        }
        boolean negative = a[length - 1] != 0;
        return new BigInteger(negative ? -1 : 1, Limbs.trimmed(negative ? Limbs.negated(a, length) : a));
    }

    private int[] twosComplement(int length) {
        return small < 0 ? Limbs.negated(magnitude(), length) : (int[]) Host.slice(magnitude(), 0, length);
    }

    public int bitLength() { return Limbs.bitLength((small < 0 ? not() : this).magnitude()); }

    public int bitCount() {
        int count = 0;
        for (int limb : (small < 0 ? not() : this).magnitude()) count += Integer.bitCount(limb);
        return count;
    }

    public int getLowestSetBit() {
        int[] limbs = magnitude();
        for (int i = 0; i < limbs.length; i++) {
            if (limbs[i] != 0) return Limbs.BITS * i + Integer.numberOfTrailingZeros(limbs[i]);
        }
        return -1;
    }

    public int compareTo(BigInteger other) {
        if (large == null && other.large == null) return small < other.small ? -1 : small > other.small ? 1 : 0;
        if (signum() != other.signum()) return signum() < other.signum() ? -1 : 1;
        return signum() * Limbs.compare(magnitude(), other.magnitude());
    }

    public boolean equals(Object other) { return other instanceof BigInteger && compareTo((BigInteger) other) == 0; }

    /** A polynomial in the magnitude's 32-bit words, which decides the order of a {@code HashSet}. */
    public int hashCode() {
        int hash = 0;
        int weight = 1;
        for (int[] rest = magnitude(); rest.length > 0; rest = Limbs.shiftRight(rest, 32), weight *= 31) {
            hash += weight * (int) Limbs.low64(rest);
        }
        return hash * signum();
    }

    public long longValue() { return large == null ? small : small * Limbs.low64(large); }
    public int intValue() { return (int) longValue(); }
    public double doubleValue() { return large == null ? (double) small : Double.parseDouble(toString()); }
    public float floatValue() { return large == null ? (float) small : Float.parseFloat(toString()); }
    public long longValueExact() { return exact(63, "long"); }
    public int intValueExact() { return (int) exact(31, "int"); }
    public short shortValueExact() { return (short) exact(15, "short"); }
    public byte byteValueExact() { return (byte) exact(7, "byte"); }

    private long exact(int bits, String type) {
        if (bitLength() > bits) throw new ArithmeticException("BigInteger out of " + type + " range");
        return longValue();
    }

    public String toString() { return large == null ? "" + small : toString(10); }

    public String toString(int radix) {
        if (radix < 2 || radix > 36) radix = 10;
        return large == null ? Long.toString(small, radix) : (small < 0 ? "-" : "") + Limbs.toString(large, radix);
    }
}
