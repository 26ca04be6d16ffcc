public class Solution {
    public static int gcd(int a, int b) {
        // Your code goes here.
        return 0;
    }
}
