public class Solution {
    public static String binary(int n) {
        return n == 0 ? "0" : digits(n);
    }

    private static String digits(int n) {
        if (n == 0) return "";
        return digits(n / 2) + (n % 2 == 0 ? "0" : "1");
    }
}
