public class Solution {
    // Your fields go here.

    public Solution(int numerator, int denominator) {
    }

    public int getNumerator() {
        return 0;
    }

    public int getDenominator() {
        return 1;
    }

    public Solution plus(Solution other) {
        return this;
    }
}
