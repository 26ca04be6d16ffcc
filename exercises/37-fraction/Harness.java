public class Harness {
    static void check(int a, int b, int c, int d) {
        Submission first = new Submission(a, b);
        Reference expected = new Reference(a, b);
        assert same(first, expected) : "a/b has the wrong numerator or denominator";
        Submission sum = first.plus(new Submission(c, d));
        assert same(sum, expected.plus(new Reference(c, d))) : "the sum is wrong";
        assert same(first, expected) : "plus has changed the fraction that it was called on";
    }

    private static boolean same(Submission actual, Reference expected) {
        return actual.getNumerator() == expected.getNumerator() && actual.getDenominator() == expected.getDenominator();
    }
}
