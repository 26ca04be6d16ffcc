public class Fraction {
    private int num;
    private int den;

    public Fraction(int numerator, int denominator) {
        num = denominator < 0 ? -numerator : numerator;
        den = Math.abs(denominator);
        for (int i = den; i > 1; i--) {
            if (num % i == 0 && den % i == 0) {
                num /= i;
                den /= i;
            }
        }
    }

    public int getNumerator() {
        return num;
    }

    public int getDenominator() {
        return den;
    }

    public Fraction plus(Fraction other) {
        return new Fraction(num * other.den + other.num * den, den * other.den);
    }
}
