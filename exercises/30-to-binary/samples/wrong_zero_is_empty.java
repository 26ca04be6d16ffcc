public class Solution {
    public static String binary(int n) {
        if (n == 0) return "";
        return binary(n / 2) + n % 2;
    }
}
