public class Solution {
    public static int gcd(int a, int b) {
        int best = 1;
        for (int i = 2; i <= Math.max(a, b); i++) {
            if (a % i == 0 && b % i == 0) best = i;
        }
        return best;
    }
}
