public class Solution {
    public static String binary(int n) {
        if (n < 2) {
            return "" + n;
        }
        return n % 2 + binary(n / 2);
    }
}
