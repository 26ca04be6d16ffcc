public class Solution {
    public static long power(int base, int exponent) {
        // Your code goes here.
        return 0;
    }
}
