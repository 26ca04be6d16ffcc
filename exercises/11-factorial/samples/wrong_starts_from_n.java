public class Solution {
    public static long factorial(int n) {
        long result = n;
        for (int i = n - 1; i > 1; i--) {
            result *= i;
        }
        return result;
    }
}
