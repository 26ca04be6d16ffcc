public class Solution {
    private final int top;
    private final int bottom;

    public Solution(int numerator, int denominator) {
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

    public Solution plus(Solution other) {
        return new Solution(top * other.bottom + other.top * bottom, bottom * other.bottom);
    }
}
