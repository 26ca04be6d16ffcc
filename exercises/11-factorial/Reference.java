public class Reference {
    public static long factorial(int n) {
        long product = 1;
        for (int factor = 2; factor <= n; factor++) {
            product *= factor;
        }
        return product;
    }
}
