package java.lang;

import howwrong.Host;

public final class Math {
    public static final double E = 2.718281828459045;
    public static final double PI = 3.141592653589793;
    public static final double TAU = 2 * PI;

    private Math() {}

    public static native int abs(int a);

    public static native long abs(long a);

    public static native float abs(float a);

    public static native double abs(double a);

    public static native int min(int a, int b);

    public static native long min(long a, long b);

    public static native float min(float a, float b);

    public static native double min(double a, double b);

    public static native int max(int a, int b);

    public static native long max(long a, long b);

    public static native float max(float a, float b);

    public static native double max(double a, double b);

    public static native int round(float a);

    public static native long round(double a);

    public static native double floor(double a);

    public static native double ceil(double a);

    public static native double rint(double a);

    public static native double sqrt(double a);

    public static native double cbrt(double a);

    public static native double sin(double a);

    public static native double cos(double a);

    public static native double tan(double a);

    public static native double asin(double a);

    public static native double acos(double a);

    public static native double atan(double a);

    public static native double sinh(double a);

    public static native double cosh(double a);

    public static native double tanh(double a);

    public static native double exp(double a);

    public static native double expm1(double a);

    public static native double log(double a);

    public static native double log10(double a);

    public static native double log1p(double a);

    public static native double pow(double a, double b);

    public static native double atan2(double a, double b);

    public static native double hypot(double a, double b);

    public static native double IEEEremainder(double a, double b);

    public static double random() {
        return howwrong.Draws.fraction();
    }

    public static double toRadians(double a) {
        return a * (PI / 180);
    }

    public static double toDegrees(double a) {
        return a * (180 / PI);
    }

    public static float signum(float a) {
        return a > 0 ? 1 : a < 0 ? -1 : a;
    }

    public static float copySign(float a, float b) {
        return Float.floatToRawIntBits(b) < 0 ? -abs(a) : abs(a);
    }

    public static float nextUp(float a) {
        if (!(a < Float.POSITIVE_INFINITY)) return a;
        if (a == 0) return Float.MIN_VALUE;
        return Float.intBitsToFloat(Float.floatToIntBits(a) + (a > 0 ? 1 : -1));
    }

    public static float nextDown(float a) {
        return -nextUp(-a);
    }

    public static float ulp(float a) {
        float size = abs(a);
        if (!(size <= Float.MAX_VALUE)) return size;
        return size == Float.MAX_VALUE ? size - nextDown(size) : nextUp(size) - size;
    }

    public static double signum(double a) {
        return a > 0 ? 1 : a < 0 ? -1 : a;
    }

    public static double copySign(double a, double b) {
        return Double.doubleToRawLongBits(b) < 0 ? -abs(a) : abs(a);
    }

    public static double nextUp(double a) {
        if (!(a < Double.POSITIVE_INFINITY)) return a;
        if (a == 0) return Double.MIN_VALUE;
        return Double.longBitsToDouble(Double.doubleToLongBits(a) + (a > 0 ? 1 : -1));
    }

    public static double nextDown(double a) {
        return -nextUp(-a);
    }

    public static double ulp(double a) {
        double size = abs(a);
        if (!(size <= Double.MAX_VALUE)) return size;
        return size == Double.MAX_VALUE ? size - nextDown(size) : nextUp(size) - size;
    }

    public static int floorDiv(int a, int b) {
        return a % b != 0 & (a < 0) != (b < 0) ? a / b - 1 : a / b;
    }

    public static int floorMod(int a, int b) {
        int rest = a % b;
        return (b > 0 ? rest < 0 : rest > 0) ? rest + b : rest;
    }

    public static long floorDiv(long a, long b) {
        return a % b != 0 & (a < 0) != (b < 0) ? a / b - 1 : a / b;
    }

    public static long floorMod(long a, long b) {
        long rest = a % b;
        return (b > 0 ? rest < 0 : rest > 0) ? rest + b : rest;
    }

    public static long floorDiv(long a, int b) {
        return floorDiv(a, (long) b);
    }

    public static int floorMod(long a, int b) {
        return (int) floorMod(a, (long) b);
    }

    public static int toIntExact(long a) {
        if (a < Integer.MIN_VALUE | a > Integer.MAX_VALUE) throw new ArithmeticException("integer overflow");
        return (int) a;
    }

    public static int addExact(int a, int b) {
        return toIntExact((long) a + b);
    }

    public static int subtractExact(int a, int b) {
        return toIntExact((long) a - b);
    }

    public static int multiplyExact(int a, int b) {
        return toIntExact((long) a * b);
    }

    public static long addExact(long a, long b) {
        if ((a + b < a) != (b < 0)) throw new ArithmeticException("long overflow");
        return a + b;
    }

    public static long subtractExact(long a, long b) {
        if ((a - b > a) != (b < 0)) throw new ArithmeticException("long overflow");
        return a - b;
    }

    public static long multiplyExact(long a, long b) {
        long product = a * b;
        if (a == -1 ? b == Long.MIN_VALUE : a != 0 && product / a != b) throw new ArithmeticException("long overflow");
        return product;
    }

    public static long multiplyExact(long a, int b) {
        return multiplyExact(a, (long) b);
    }

    public static long multiplyFull(int a, int b) {
        return (long) a * b;
    }

    public static int incrementExact(int a) {
        return addExact(a, 1);
    }

    public static int decrementExact(int a) {
        return subtractExact(a, 1);
    }

    public static int negateExact(int a) {
        return subtractExact(0, a);
    }

    public static int absExact(int a) {
        if (a != Integer.MIN_VALUE) return abs(a);
        throw new ArithmeticException("Overflow to represent absolute value of Integer.MIN_VALUE");
    }

    public static long incrementExact(long a) {
        return addExact(a, 1);
    }

    public static long decrementExact(long a) {
        return subtractExact(a, 1);
    }

    public static long negateExact(long a) {
        return subtractExact(0, a);
    }

    public static long absExact(long a) {
        if (a != Long.MIN_VALUE) return abs(a);
        throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
    }

    public static int ceilDiv(int a, int b) {
        return a % b != 0 & (a < 0) == (b < 0) ? a / b + 1 : a / b;
    }

    public static int ceilMod(int a, int b) {
        int rest = a % b;
        return (b > 0 ? rest > 0 : rest < 0) ? rest - b : rest;
    }

    public static int divideExact(int a, int b) {
        return b == -1 ? negateExact(a) : a / b;
    }

    public static int floorDivExact(int a, int b) {
        return b == -1 ? negateExact(a) : floorDiv(a, b);
    }

    public static int ceilDivExact(int a, int b) {
        return b == -1 ? negateExact(a) : ceilDiv(a, b);
    }

    public static int powExact(int base, int exponent) {
        if (exponent < 0) throw new ArithmeticException("negative exponent");
        int power = 1;
        for (int left = exponent; left > 0; left >>= 1) {
            if ((left & 1) != 0) power = multiplyExact(power, base);
            if (left > 1) base = multiplyExact(base, base);
        }
        return power;
    }

    public static int clamp(long value, int least, int most) {
        if (least > most) throw new IllegalArgumentException(least + " > " + most);
        return (int) min(most, max(value, least));
    }

    public static long ceilDiv(long a, long b) {
        return a % b != 0 & (a < 0) == (b < 0) ? a / b + 1 : a / b;
    }

    public static long ceilMod(long a, long b) {
        long rest = a % b;
        return (b > 0 ? rest > 0 : rest < 0) ? rest - b : rest;
    }

    public static long divideExact(long a, long b) {
        return b == -1 ? negateExact(a) : a / b;
    }

    public static long floorDivExact(long a, long b) {
        return b == -1 ? negateExact(a) : floorDiv(a, b);
    }

    public static long ceilDivExact(long a, long b) {
        return b == -1 ? negateExact(a) : ceilDiv(a, b);
    }

    public static long powExact(long base, int exponent) {
        if (exponent < 0) throw new ArithmeticException("negative exponent");
        long power = 1;
        for (int left = exponent; left > 0; left >>= 1) {
            if ((left & 1) != 0) power = multiplyExact(power, base);
            if (left > 1) base = multiplyExact(base, base);
        }
        return power;
    }

    public static long clamp(long value, long least, long most) {
        if (least > most) throw new IllegalArgumentException(least + " > " + most);
        return min(most, max(value, least));
    }

    public static float clamp(float value, float least, float most) {
        if (least != least) throw new IllegalArgumentException("min is NaN");
        if (most != most) throw new IllegalArgumentException("max is NaN");
        if (!(least < most) && Float.compare(least, most) > 0) throw new IllegalArgumentException(least + " > " + most);
        return min(most, max(value, least));
    }

    public static int getExponent(float a) {
        return (Float.floatToIntBits(a) >> 23 & 0xff) - 127;
    }

    public static float nextAfter(float a, double direction) {
        return direction > a ? nextUp(a) : direction < a ? nextDown(a) : a != a ? a : (float) direction;
    }

    public static double clamp(double value, double least, double most) {
        if (least != least) throw new IllegalArgumentException("min is NaN");
        if (most != most) throw new IllegalArgumentException("max is NaN");
        if (!(least < most) && Double.compare(least, most) > 0) throw new IllegalArgumentException(least + " > " + most);
        return min(most, max(value, least));
    }

    public static int getExponent(double a) {
        return ((int) (Double.doubleToLongBits(a) >> 52) & 0x7ff) - 1023;
    }

    public static double nextAfter(double a, double direction) {
        return direction > a ? nextUp(a) : direction < a ? nextDown(a) : a != a ? a : direction;
    }

    public static long ceilDiv(long a, int b) {
        return ceilDiv(a, (long) b);
    }

    public static int ceilMod(long a, int b) {
        return (int) ceilMod(a, (long) b);
    }

    public static long multiplyHigh(long a, long b) {
        long middle = (a >> 32) * (b & 0xffffffffL) + ((a & 0xffffffffL) * (b & 0xffffffffL) >>> 32);
        long carried = (a & 0xffffffffL) * (b >> 32) + (middle & 0xffffffffL);
        return (a >> 32) * (b >> 32) + (middle >> 32) + (carried >> 32);
    }
}
