public class Fraction {
    private final int top;
    private final int bottom;

    public Fraction(int numerator, int denominator) {
        int divisor = gcd(Math.abs(numerator), Math.abs(denominator));
        top = numerator / divisor;
        bottom = denominator / divisor;
    }

    private static int gcd(int a, int b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    public int getNumerator() {
        return top;
    }

    public int getDenominator() {
        return bottom;
    }

    public Fraction plus(Fraction other) {
        return new Fraction(top * other.bottom + other.top * bottom, bottom * other.bottom);
    }
}
