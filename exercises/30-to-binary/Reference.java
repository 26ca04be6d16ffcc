public class Reference {
    public static String binary(int n) {
        if (n < 2) {
            return "" + n;
        }
        return binary(n / 2) + n % 2;
    }
}
