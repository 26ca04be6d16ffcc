public class Solution {
    public static boolean isPrime(int n) {
        for (int i = 2; i < n; i++) {
            if (n % i == 0) {
                return false;
            } else {
                return true;
            }
        }
        return n == 2;
    }
}
