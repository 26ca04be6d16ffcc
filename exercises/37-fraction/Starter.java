public class Fraction {
    // Your fields go here.

    public Fraction(int numerator, int denominator) {
    }

    public int getNumerator() {
        return 0;
    }

    public int getDenominator() {
        return 1;
    }

    public Fraction plus(Fraction other) {
        return this;
    }
}
