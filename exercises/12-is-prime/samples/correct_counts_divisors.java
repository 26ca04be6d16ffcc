public class Solution {
    public static boolean isPrime(int n) {
        int divisors = 0;
        for (int i = 1; i <= n; i++) {
            if (n % i == 0) divisors++;
        }
        return divisors == 2;
    }
}
